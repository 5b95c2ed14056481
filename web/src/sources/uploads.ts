/** From what the browser hands over to uploads. No file is read here. */
import type { NamedBlob, Upload } from "../engine/service";

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) {
      return entries;
    }
    entries.push(...batch);
  }
}

async function filesBelow(folder: FileSystemDirectoryEntry, prefix: string): Promise<NamedBlob[]> {
  const found = (await entriesOf(folder)).map(async (entry): Promise<NamedBlob[]> => {
    const name = prefix + entry.name;
    if (entry.isDirectory) {
      return filesBelow(entry as FileSystemDirectoryEntry, `${name}/`);
    }
    // A checkout can hold broken links, which are no reason to refuse it.
    return new Promise((resolve) =>
      (entry as FileSystemFileEntry).file(
        (blob) => resolve([{ name, blob }]),
        () => resolve([]),
      ),
    );
  });
  return (await Promise.all(found)).flat();
}

async function uploadOf(entry: FileSystemEntry | null, file: File): Promise<Upload> {
  return entry?.isDirectory
    ? { name: entry.name, files: await filesBelow(entry as FileSystemDirectoryEntry, "") }
    : { name: file.name, blob: file };
}

/** Must be called during the drop event, after which the browser empties the transfer. */
export function uploadsOfDrop(transfer: DataTransfer): Promise<Upload[]> {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  return Promise.all(
    items.map((item) => uploadOf(item.webkitGetAsEntry(), item.getAsFile() as File)),
  );
}

export function uploadsOfChoice(files: File[]): Upload[] {
  const folder = files[0]?.webkitRelativePath.split("/")[0];
  if (!folder) {
    return files.map((blob) => ({ name: blob.name, blob }));
  }
  return [
    {
      name: folder,
      files: files.map((blob) => ({
        name: blob.webkitRelativePath.slice(folder.length + 1),
        blob,
      })),
    },
  ];
}
