import type { JSX } from "preact";
import { addFiles } from "../parts/files";
import { Empty, JobNotice } from "../parts/notices";
import { linkTo } from "../route";
import type { FileSet, PageProps } from "../view";
import { FetchRocmlir } from "./source-bar";
import { linkedSources, linkNameOf } from "./use-sources";

/** A log or a file of results that was taken for tables can go where it belongs. */
function OtherUses({ route, sources, logs, measurements }: PageProps): JSX.Element {
  function openIn(view: string, set: FileSet): void {
    addFiles(set, sources.offered);
    sources.reading.reset();
    location.hash = linkTo({ ...route, view });
  }
  return (
    <span class="actions">
      {sources.offered.some((upload) => "blob" in upload) && (
        <>
          <button type="button" onClick={() => openIn("workload", logs)}>
            Open as a log
          </button>
          <button type="button" onClick={() => openIn("measurements", measurements)}>
            Open as measurements
          </button>
        </>
      )}
      <button type="button" onClick={() => sources.reading.reset()}>
        Dismiss
      </button>
    </span>
  );
}

/** A link's URL is never fetched unasked. */
function Absent({ route, edit, sources }: PageProps): JSX.Element {
  const loaded = sources.workspace.sources.map(linkNameOf);
  const linked = linkedSources(route);
  return (
    <>
      {linked
        .filter((name) => !loaded.includes(name))
        .map((name) => (
          <div key={name} class="notice">
            <span>
              This address was made with <code>{name}</code>, which is not loaded.
              {!name.includes("://") && " Drop it here again."}
            </span>
            <span class="actions">
              {name.includes("://") && (
                <button type="button" onClick={() => sources.addUrl(name)}>
                  Fetch it
                </button>
              )}
              <button
                type="button"
                onClick={() =>
                  edit({
                    sources: linked.filter((other) => other !== name).join("\n") || undefined,
                  })
                }
              >
                Go on without it
              </button>
            </span>
          </div>
        ))}
    </>
  );
}

export function SourceNotices(props: PageProps & { showsTables: boolean }): JSX.Element {
  const { sources, showsTables } = props;
  const warnings = sources.workspace.sources.flatMap((source) => source.warnings);
  return (
    <>
      <JobNotice job={sources.reading} doing="Reading tables">
        <OtherUses {...props} />
      </JobNotice>
      <Absent {...props} />
      {showsTables && sources.workspace.sources.some(({ origin }) => origin === "bundled") && (
        <div class="notice hint">
          <span>
            These tables are for tunedb's own kernels. For AMD's, drop a checkout of rocMLIR,
            hipBLASLt or rocPRIM anywhere on this page. Nothing is uploaded.
          </span>
          <FetchRocmlir sources={sources} />
        </div>
      )}
      {showsTables && warnings.length > 0 && (
        <details class="warnings">
          <summary>Warnings from the sources ({warnings.length})</summary>
          <pre>{warnings.join("\n")}</pre>
        </details>
      )}
    </>
  );
}

export function NoTables({ sources }: PageProps): JSX.Element {
  return (
    <Empty title="Drop tuning tables here">
      <p>
        A checkout of rocMLIR, hipBLASLt or rocPRIM, one of their tuning files, or a{" "}
        <code>.tdb</code> file. They are read in this page, and nothing is uploaded.
      </p>
      <FetchRocmlir sources={sources} />
    </Empty>
  );
}
