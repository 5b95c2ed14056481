import type { JSX } from "preact";
import { uploadsOfChoice } from "./uploads";
import type { Sources } from "./use-sources";

interface SourcesProps {
  sources: Sources;
}

function Chooser({ sources, folder }: SourcesProps & { folder: boolean }): JSX.Element {
  function choose({ currentTarget }: JSX.TargetedEvent<HTMLInputElement>): void {
    sources.add(uploadsOfChoice([...(currentTarget.files ?? [])]));
    currentTarget.value = "";
  }
  return (
    <label class="button">
      {folder ? "Add folder" : "Add files"}
      <input
        class="unseen"
        type="file"
        multiple
        {...{ webkitdirectory: folder }}
        onChange={choose}
      />
    </label>
  );
}

export function SourceBar({ sources }: SourcesProps): JSX.Element {
  return (
    <div class="sources">
      <ul aria-label="Loaded sources">
        {sources.workspace.sources.map(({ id, name, tableCount }) => (
          <li key={id}>
            <span class="source-name">{name}</span>
            <span class="quiet">
              {tableCount} {tableCount === 1 ? "table" : "tables"}
            </span>
            <button type="button" aria-label={`Remove ${name}`} onClick={() => sources.remove(id)}>
              ×
            </button>
          </li>
        ))}
      </ul>
      <Chooser sources={sources} folder={false} />
      <Chooser sources={sources} folder={true} />
    </div>
  );
}

export function SourceNotices({ sources }: SourcesProps): JSX.Element {
  const warnings = sources.workspace.sources.flatMap((source) => source.warnings);
  return (
    <>
      {sources.workspace.sources.some(({ isBundled }) => isBundled) && (
        <p class="notice">
          <span>
            These tables are for tunedb's own kernels. For AMD's, drop a rocMLIR checkout here, or
            run <code>tunedb import --git rocmlir -o rocmlir.tdb</code> and drop that file.
          </span>
        </p>
      )}
      {sources.isLoading && <output class="notice">Reading…</output>}
      {sources.failure && (
        <div class="notice failure" role="alert">
          <span>{sources.failure}</span>
          <button type="button" class="button" onClick={sources.dismissFailure}>
            Dismiss
          </button>
        </div>
      )}
      {warnings.length > 0 && (
        <details class="notice">
          <summary>Warnings from the sources ({warnings.length})</summary>
          <pre>{warnings.join("\n")}</pre>
        </details>
      )}
    </>
  );
}

export function Welcome(): JSX.Element {
  return (
    <section class="welcome">
      <h2>Drop tuning tables here</h2>
      <p>
        A checkout of rocMLIR or hipBLASLt, one of their tuning files, or a <code>.tdb</code> file.
        They are read in this page, and nothing is uploaded.
      </p>
      <p>To get AMD's current tables without a checkout:</p>
      <pre>tunedb import --git rocmlir -o rocmlir.tdb</pre>
    </section>
  );
}
