/** The page's inputs, and the ways to add one. */
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Chooser, download } from "../parts/files";
import { counted } from "../words";
import { arrivals } from "./arrivals";
import type { Input } from "./input";
import { shelf, type Workspace } from "./shelf";
import { filesOf } from "./uploads";

const ROCMLIR_URL =
  "https://raw.githubusercontent.com/ROCm/rocMLIR/develop/mlir/include/mlir/Dialect/Rock/Tuning/QuickTuningPerfconfigs.inc";
const MOST_CHIPS = 8;

export function FetchRocmlir({ onClick }: { onClick?(): void }): JSX.Element {
  function fetchTable(): void {
    onClick?.();
    arrivals.addUrl(ROCMLIR_URL);
  }
  return (
    <button type="button" title={ROCMLIR_URL} onClick={fetchTable}>
      Fetch rocMLIR's current table
    </button>
  );
}

function UrlDialog(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => dialog.current?.close();
  return (
    <>
      <button type="button" onClick={() => dialog.current?.showModal()}>
        Add URL
      </button>
      <dialog ref={dialog} aria-label="Add a file from a URL">
        <form
          method="dialog"
          class="stack"
          onSubmit={(event) =>
            arrivals.addUrl(String(new FormData(event.currentTarget).get("url")).trim())
          }
        >
          <label class="field">
            Address of tables, a log or any other file that this page takes
            <input name="url" type="url" required placeholder="https://" />
          </label>
          <div class="actions">
            <button type="submit" class="primary">
              Fetch
            </button>
            <FetchRocmlir onClick={close} />
            <button type="button" onClick={close}>
              Close
            </button>
          </div>
        </form>
      </dialog>
    </>
  );
}

export function AddButtons(): JSX.Element {
  return (
    <div class="actions add-buttons">
      <Chooser label="Add files" />
      <Chooser label="Add folder" isFolder />
      <UrlDialog />
    </div>
  );
}

function Chip({ input }: { input: Input }): JSX.Element {
  const { name, summary, warnings, origin, uploads, isAlsoTables } = input;
  return (
    <li class={warnings.length > 0 ? "doubtful" : undefined}>
      <span class="chip-name" title={name}>
        {name}
      </span>
      <span class="chip-note">
        {summary}
        {warnings.length > 0 && `, ${counted(warnings.length, "warning")}`}
      </span>
      {origin === "page" && (
        <button type="button" class="link" onClick={() => filesOf(uploads).forEach(download)}>
          Save
        </button>
      )}
      {isAlsoTables && (
        <button type="button" class="link" onClick={() => arrivals.takeAsTables(input)}>
          Use as tables
        </button>
      )}
      <button type="button" aria-label={`Remove ${name}`} onClick={() => shelf.remove(input)}>
        ×
      </button>
    </li>
  );
}

export function InputBar({
  workspace: { inputs, sources, leftOut },
}: {
  workspace: Workspace;
}): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const ordered = [...new Set([...sources, ...inputs])];
  const shown = showsAll ? ordered : ordered.slice(0, MOST_CHIPS);
  return (
    <section class="chips input-bar" aria-label="Files">
      <ul aria-label="Loaded files">
        {shown.map((input) => (
          <Chip key={input.id} input={input} />
        ))}
      </ul>
      {inputs.length > MOST_CHIPS && (
        <button type="button" class="link" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `Show ${inputs.length - MOST_CHIPS} more`}
        </button>
      )}
      {leftOut.map((input) => (
        <button key={input.id} type="button" class="link" onClick={() => shelf.putBack(input)}>
          Put back {input.name}
        </button>
      ))}
      {inputs.some(({ isStored }) => isStored) && (
        <button
          type="button"
          class="link"
          title="This browser keeps the tables that you add, so that they survive a reload."
          onClick={() => shelf.forgetStored()}
        >
          Forget stored tables
        </button>
      )}
    </section>
  );
}
