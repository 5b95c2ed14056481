/** What the page says about work under way, failures, warnings, and having nothing to show. */
import type { ComponentChildren, JSX } from "preact";
import type { Job } from "../engine/job";
import { useStore } from "../engine/store";
import { Prose } from "./text";

export function Failure({ text }: { text: string | undefined }): JSX.Element | null {
  return text === undefined ? null : (
    <div class="notice failure" role="alert">
      <span>
        <Prose text={text} />
      </span>
    </div>
  );
}

interface WarningsProps {
  title?: string;
  texts: string[] | undefined;
  isFolded?: boolean;
}

export function Warnings({
  title = "Warnings and notes",
  texts = [],
  isFolded,
}: WarningsProps): JSX.Element | null {
  const distinct = [...new Set(texts)];
  return distinct.length === 0 ? null : (
    <details class="warnings" open={!isFolded}>
      <summary>
        {title} ({distinct.length})
      </summary>
      <ul tabIndex={0} aria-label={title}>
        {distinct.map((text) => (
          <li key={text}>
            <Prose text={text.replace(/^tunedb: /, "")} />
          </li>
        ))}
      </ul>
    </details>
  );
}

interface JobNoticeProps<Value> {
  job: Job<Value>;
  /** "Reading the log". */
  doing: string;
  /** What else to offer after a cancel. */
  children?: ComponentChildren;
}

export function JobNotice<Value>({
  job,
  doing,
  children,
}: JobNoticeProps<Value>): JSX.Element | null {
  const { phase, progress, failure } = useStore(job);
  if (phase === "running") {
    return (
      <div class="notice working">
        <progress aria-label={doing} />
        <output>{progress ? `${doing}: ${progress}` : `${doing}…`}</output>
        <button type="button" onClick={() => job.cancel()}>
          Cancel
        </button>
      </div>
    );
  }
  if (phase === "cancelled") {
    return (
      <div class="notice working">
        <output>{doing} was cancelled.</output>
        <button type="button" onClick={() => job.retry()}>
          Start again
        </button>
        {children}
      </div>
    );
  }
  return <Failure text={failure} />;
}

export function Empty({
  title,
  children,
}: {
  title: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}
