/** From what the browser hands over to uploads. No file is read here. */
import type { NamedBlob, Upload } from "../engine/blobs";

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

async function filesBelowHandle(
  folder: FileSystemDirectoryHandle,
  prefix: string,
): Promise<NamedBlob[]> {
  const found: Promise<NamedBlob[]>[] = [];
  for await (const handle of folder.values()) {
    const name = prefix + handle.name;
    found.push(
      handle instanceof FileSystemDirectoryHandle
        ? filesBelowHandle(handle, `${name}/`)
        : (handle as FileSystemFileHandle).getFile().then(
            (blob) => [{ name, blob }],
            () => [],
          ),
    );
  }
  return (await Promise.all(found)).flat();
}

interface DroppedItem extends DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemDirectoryHandle>;
}

async function uploadOf(item: DroppedItem): Promise<Upload> {
  const entry = item.webkitGetAsEntry();
  if (!entry?.isDirectory) {
    const blob = item.getAsFile() as File;
    return { name: blob.name, blob };
  }
  // Chromium cannot list entries for a page on file://, and only Chromium has handles.
  const files = item.getAsFileSystemHandle
    ? filesBelowHandle(await item.getAsFileSystemHandle(), "")
    : filesBelow(entry as FileSystemDirectoryEntry, "");
  return { name: entry.name, files: await files };
}

/** Must be called during the drop event, after which the browser empties the transfer. */
export function uploadsOfDrop(transfer: DataTransfer): Promise<Upload[]> {
  return Promise.all([...transfer.items].filter(({ kind }) => kind === "file").map(uploadOf));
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

/** A folder counts as its files. */
export function filesOf(uploads: Upload[]): NamedBlob[] {
  return uploads.flatMap((upload) =>
    "files" in upload
      ? upload.files.map(({ name, blob }) => ({ name: `${upload.name}/${name}`, blob }))
      : [upload],
  );
}

const MOST_SILENT_SECONDS = 30;

async function fetched(address: string, signal: AbortSignal, onBytes: () => void): Promise<Blob> {
  const request = { signal, credentials: "omit", referrerPolicy: "no-referrer" } as const;
  const response = await fetch(address, request).catch(() => {
    throw new Error(
      "it cannot be reached, or its server lets no page read it. Download it, and drop it here",
    );
  });
  if (!response.ok) {
    throw new Error(`the server answered ${response.status} ${response.statusText}`);
  }
  const watcher = new TransformStream({
    transform: (chunk, output) => {
      onBytes();
      output.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(watcher)).blob().catch(() => {
    throw new Error("the connection broke before the end of the file");
  });
}

export async function uploadOfUrl(address: string, signal: AbortSignal): Promise<Upload> {
  if (!/^https?:\/\/./i.test(address)) {
    throw new Error("an address must start with https:// or http://");
  }
  const silence = new AbortController();
  let timer: number | undefined;
  function wait(): void {
    clearTimeout(timer);
    timer = window.setTimeout(() => silence.abort(), MOST_SILENT_SECONDS * 1000);
  }
  wait();
  try {
    const blob = await fetched(address, AbortSignal.any([signal, silence.signal]), wait);
    const { pathname, host } = new URL(address);
    return { name: pathname.split("/").at(-1) || host, blob };
  } catch (error) {
    throw silence.signal.aborted
      ? new Error(`the server sent nothing for ${MOST_SILENT_SECONDS} seconds`)
      : error;
  } finally {
    clearTimeout(timer);
  }
}
