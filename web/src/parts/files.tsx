/** Choosing files, listing them, and handing them back. */
import type { JSX } from "preact";
import type { NamedBlob, Upload } from "../engine/blobs";
import { filesOf, uploadsOfChoice } from "../sources/uploads";
import type { FileSet } from "../view";

interface ChooserProps {
  label: string;
  isFolder?: boolean;
  isPrimary?: boolean;
  onChoose(uploads: Upload[]): void;
}

export function Chooser({ label, isFolder, isPrimary, onChoose }: ChooserProps): JSX.Element {
  function choose({ currentTarget }: JSX.TargetedEvent<HTMLInputElement>): void {
    onChoose(uploadsOfChoice([...(currentTarget.files ?? [])]));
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

export function Chip({
  name,
  note,
  onRemove,
}: {
  name: string;
  note?: string;
  onRemove(): void;
}): JSX.Element {
  return (
    <li>
      <span class="chip-name" title={name}>
        {name}
      </span>
      {note && <span class="quiet">{note}</span>}
      <button type="button" aria-label={`Remove ${name}`} onClick={onRemove}>
        ×
      </button>
    </li>
  );
}

/** A file takes the place of an earlier one of its name. */
export function addFiles(set: FileSet, uploads: Upload[]): void {
  const added = filesOf(uploads);
  const names = new Set(added.map(({ name }) => name));
  set.set([...set.files.filter(({ name }) => !names.has(name)), ...added]);
}

const MOST_CHIPS = 6;

export function FileChips({ set, noun }: { set: FileSet; noun: string }): JSX.Element {
  const { files } = set;
  return (
    <div class="chips">
      <ul aria-label={`Loaded ${noun}`}>
        {files.slice(-MOST_CHIPS).map((file) => (
          <Chip
            key={file.name}
            name={file.name}
            onRemove={() => set.set(files.filter((other) => other !== file))}
          />
        ))}
        {files.length > MOST_CHIPS && (
          <Chip
            name={`${files.length - MOST_CHIPS} more`}
            onRemove={() => set.set(files.slice(-MOST_CHIPS))}
          />
        )}
      </ul>
      <Chooser label={`Add ${noun}`} onChoose={(uploads) => addFiles(set, uploads)} />
    </div>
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
