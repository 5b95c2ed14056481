import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Chip, Chooser } from "../parts/files";
import { counted } from "../words";
import type { Sources } from "./use-sources";

const ROCMLIR_URL =
  "https://raw.githubusercontent.com/ROCm/rocMLIR/develop/mlir/include/mlir/Dialect/Rock/Tuning/QuickTuningPerfconfigs.inc";

export function FetchRocmlir({
  sources,
  onClick,
}: {
  sources: Sources;
  onClick?(): void;
}): JSX.Element {
  function fetchTable(): void {
    onClick?.();
    sources.addUrl(ROCMLIR_URL);
  }
  return (
    <button type="button" title={ROCMLIR_URL} onClick={fetchTable}>
      Fetch rocMLIR's current table
    </button>
  );
}

function UrlDialog({ sources }: { sources: Sources }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => dialog.current?.close();
  return (
    <>
      <button type="button" onClick={() => dialog.current?.showModal()}>
        Add URL
      </button>
      <dialog ref={dialog} aria-label="Add tables from a URL">
        <form
          method="dialog"
          class="stack"
          onSubmit={(event) =>
            sources.addUrl(String(new FormData(event.currentTarget).get("url")).trim())
          }
        >
          <label class="field">
            Address of a .tdb file, or of a library's own file
            <input name="url" type="url" required placeholder="https://" />
          </label>
          <div class="actions">
            <button type="submit" class="primary">
              Fetch
            </button>
            <FetchRocmlir sources={sources} onClick={close} />
            <button type="button" onClick={close}>
              Close
            </button>
          </div>
        </form>
      </dialog>
    </>
  );
}

export function SourceBar({ sources }: { sources: Sources }): JSX.Element {
  return (
    <section class="chips source-bar" aria-label="Tables">
      <ul aria-label="Loaded sources">
        {sources.workspace.sources.map((source) => (
          <Chip
            key={source.name}
            name={source.name}
            note={counted(source.tableCount, "table")}
            onRemove={() => sources.remove(source)}
          />
        ))}
      </ul>
      <div class="actions">
        <Chooser label="Add files" onChoose={sources.add} />
        <Chooser label="Add folder" isFolder onChoose={sources.add} />
        <UrlDialog sources={sources} />
      </div>
    </section>
  );
}
