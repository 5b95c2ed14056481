/** What is being read, what was refused, what is missing, and what the files' readers said. */
import type { JSX } from "preact";
import { useStore } from "../engine/store";
import { Chooser } from "../parts/files";
import { Empty, JobNotice, Warnings } from "../parts/notices";
import { Prose } from "../parts/text";
import { listIn } from "../route";
import type { PageProps } from "../view";
import { counted } from "../words";
import { type Arrival, arrivals, type Refusal } from "./arrivals";
import { FetchRocmlir } from "./input-bar";
import { linkNameOf, shelf } from "./shelf";

function Reading({ arrival }: { arrival: Arrival }): JSX.Element {
  useStore(arrival.job);
  return (
    <JobNotice job={arrival.job} doing={`Reading ${arrival.name}`}>
      <button type="button" onClick={() => arrivals.dismiss(arrival)}>
        Dismiss
      </button>
    </JobNotice>
  );
}

function Refused({ refusals }: { refusals: Refusal[] }): JSX.Element | null {
  return refusals.length === 0 ? null : (
    <div class="notice failure refusals" role="alert">
      <ul tabIndex={0} aria-label={`${counted(refusals.length, "file")} left out`}>
        {refusals.map(({ name, reason }, position) => (
          <li key={position}>
            <strong>{name}</strong> was left out: <Prose text={reason.replace(`${name}: `, "")} />
          </li>
        ))}
      </ul>
      <button type="button" onClick={() => arrivals.dismiss(...refusals)}>
        Dismiss
      </button>
    </div>
  );
}

/** A link's URL is never fetched unasked. */
function Absent({ route, edit, workspace }: PageProps): JSX.Element {
  const loaded = workspace.inputs.map(linkNameOf);
  const linked = listIn(route.sources);
  function goOn(name: string): void {
    shelf.removedNames.add(name);
    edit({});
  }
  return (
    <>
      {linked
        .filter((name) => !loaded.includes(name) && !shelf.removedNames.has(name))
        .map((name) => (
          <div key={name} class="notice">
            <span>
              This address was made with <code>{name}</code>, which is not loaded.
              {!name.includes("://") && " Drop it here again."}
            </span>
            <span class="actions">
              {name.includes("://") && (
                <button type="button" onClick={() => arrivals.addUrl(name)}>
                  Fetch it
                </button>
              )}
              <button type="button" onClick={() => goOn(name)}>
                Go on without it
              </button>
            </span>
          </div>
        ))}
    </>
  );
}

export function InputNotices(props: PageProps): JSX.Element {
  const state = useStore(arrivals);
  const warnings = props.workspace.inputs.flatMap((input) => input.warnings);
  return (
    <>
      {state.arrivals.map((arrival) => (
        <Reading key={arrival.job} arrival={arrival} />
      ))}
      <Refused refusals={state.refusals} />
      <Absent {...props} />
      <Warnings title="Warnings from reading the files" texts={warnings} isFolded />
    </>
  );
}

export function BundledHint({ workspace }: PageProps): JSX.Element | null {
  return workspace.sources[0]?.origin !== "bundled" ? null : (
    <div class="notice hint">
      <span>
        These tables are for tunedb's own kernels. For AMD's, drop an installed library's folder or
        a checkout anywhere on this page.
      </span>
      <FetchRocmlir />
    </div>
  );
}

export function NoTables(): JSX.Element {
  return (
    <Empty title="Drop tuning tables here">
      <p>
        Give an installed folder such as <code>/opt/rocm/lib/hipblaslt/library</code>, the configs
        of AITER, vLLM, SGLang or MIOpen, a checkout, or a <code>.tdb</code> file.
      </p>
      <div class="actions">
        <Chooser label="Choose a folder of tables" isFolder />
        <FetchRocmlir />
      </div>
    </Empty>
  );
}
