/** Choosing files, and handing them back. */
import type { JSX } from "preact";
import type { SavedFile } from "tunedb";
import { blobOfBytes, type NamedBlob } from "../engine/blobs";
import { arrivals } from "../inputs/arrivals";
import { uploadsOfChoice } from "../inputs/uploads";

interface ChooserProps {
  label: string;
  isFolder?: boolean;
  isPrimary?: boolean;
}

export function Chooser({ label, isFolder, isPrimary }: ChooserProps): JSX.Element {
  function choose({ currentTarget }: JSX.TargetedEvent<HTMLInputElement>): void {
    arrivals.add(uploadsOfChoice([...(currentTarget.files ?? [])]));
    currentTarget.value = "";
  }
  return (
    <label class={isPrimary ? "button primary" : "button"}>
      {label}
      <input
        class="unseen"
        type="file"
        multiple
        {...{ webkitdirectory: isFolder ?? false }}
        onChange={choose}
      />
    </label>
  );
}

const DOWNLOAD_START_MS = 60_000;

export function download({ name, blob }: NamedBlob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name.split("/").at(-1) ?? name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_START_MS);
}

export function Downloads({ files }: { files: SavedFile[] }): JSX.Element {
  return (
    <div class="actions">
      {files.map(({ name, contents }) => (
        <button
          key={name}
          type="button"
          onClick={() => download({ name, blob: blobOfBytes(contents) })}
        >
          Download {name}
        </button>
      ))}
    </div>
  );
}
