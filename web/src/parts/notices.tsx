/** What the page says about work under way, failures, and having nothing to show. */
import type { ComponentChildren, JSX } from "preact";
import { type Job, useJobState } from "../engine/job";

export function Failure({
  text,
  children,
}: {
  text: string | undefined;
  children?: ComponentChildren;
}): JSX.Element | null {
  return text === undefined ? null : (
    <div class="notice failure" role="alert">
      <span>{text}</span>
      {children}
    </div>
  );
}

interface JobNoticeProps<Value> {
  job: Job<Value>;
  /** "Reading the log". */
  doing: string;
  /** What to offer after a failure. */
  children?: ComponentChildren;
}

export function JobNotice<Value>({
  job,
  doing,
  children,
}: JobNoticeProps<Value>): JSX.Element | null {
  const { phase, progress, failure } = useJobState(job);
  if (phase === "running") {
    return (
      <div class="notice working">
        <progress aria-label={doing} />
        <output>{progress || `${doing}…`}</output>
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
      </div>
    );
  }
  return <Failure text={failure}>{children}</Failure>;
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
