import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Finding, Findings } from "tunedb";
import { Job, useJob } from "../engine/job";
import { groupBy } from "../groups";
import { Choice, RoutedText } from "../parts/fields";
import { Empty, JobNotice } from "../parts/notices";
import { Tag } from "../parts/stats";
import { Prose } from "../parts/text";
import { linkToPick, OF_ONE_LIBRARY } from "../query";
import { linkTo } from "../route";
import { databaseOf } from "../sources/workspace";
import type { ViewProps } from "../view";
import { counted, figure, passes } from "../words";

const TONES = { error: "bad", warning: "doubtful", note: "plain" } as const;
const SEVERITIES = Object.keys(TONES) as Finding["severity"][];
const FIRST_SHOWN = 5;
const MORE_SHOWN = 100;

const checking = new Job<Findings>();

function Item(props: ViewProps & { finding: Finding }): JSX.Element {
  const { file, line, message, library, table, example } = props.finding;
  const place = line === null ? file : `${file}:${line}`;
  const filters = { family: undefined, devices: undefined, holes: undefined, served: undefined };
  return (
    <li>
      <div>
        <p>
          <Prose text={message} />
        </p>
        <code class="quiet">{place}</code>
      </div>
      <span class="actions">
        {library && table && (
          <a
            href={linkTo({
              ...props.route,
              ...OF_ONE_LIBRARY,
              ...filters,
              view: "coverage",
              library,
              table,
            })}
          >
            Coverage
          </a>
        )}
        {example && <a href={linkToPick(props, example, library ?? undefined)}>Pick</a>}
      </span>
    </li>
  );
}

function Group(props: ViewProps & { findings: Finding[] }): JSX.Element {
  const { findings } = props;
  const { code, severity, remedy } = findings[0] as Finding;
  const [shown, setShown] = useState(FIRST_SHOWN);
  return (
    <div class="card findings">
      <h3>
        <Tag tone={TONES[severity]} text={severity} /> <code>{code}</code>{" "}
        <span class="quiet">{findings.length > 1 && `× ${figure(findings.length)}`}</span>
      </h3>
      <p class="quiet">
        <Prose text={remedy} />
      </p>
      <ul>
        {findings.slice(0, shown).map((finding, position) => (
          <Item key={position} {...props} finding={finding} />
        ))}
      </ul>
      {findings.length > shown && (
        <button type="button" onClick={() => setShown(shown + MORE_SHOWN)}>
          Show more ({figure(findings.length - shown)} left)
        </button>
      )}
    </div>
  );
}

function Results(props: ViewProps & { report: Findings }): JSX.Element {
  const {
    route,
    edit,
    report: { findings, totals },
  } = props;
  const shown = SEVERITIES.filter((severity) => (route.severity ?? severity) === severity).flatMap(
    (severity) =>
      findings.filter(
        (finding) =>
          finding.severity === severity &&
          passes(`${finding.code} ${finding.file} ${finding.message}`, route.findings),
      ),
  );
  return (
    <>
      <h2>
        {SEVERITIES.map((severity) => counted(totals[severity], severity)).join(", ")}{" "}
        <span class="quiet">in {counted(props.report.counts.files ?? 0, "file")}</span>
      </h2>
      <div class="toolbar">
        <Choice
          label="Severity"
          value={route.severity ?? ""}
          options={[{ value: "", text: "any" }, ...SEVERITIES]}
          onChange={(severity) => edit({ severity: severity || undefined })}
        />
        <RoutedText
          route={route}
          edit={edit}
          name="findings"
          label="Find"
          placeholder="a code, file or arch"
        />
      </div>
      {groupBy(shown, ({ code }) => code).map(([code, members]) => (
        <Group key={code} {...props} findings={members} />
      ))}
    </>
  );
}

export function FindingsView(props: ViewProps): JSX.Element {
  const {
    sources: { workspace },
    measurements,
  } = props;
  const uploads = workspace.sources.flatMap((source) =>
    source.uploads.length > 0 ? source.uploads : [databaseOf(source)],
  );
  const hasOnlyTables = workspace.sources.some(({ origin }) => origin === "embedded");
  const { value: report, phase } = useJob(checking, [workspace, measurements.files], (engine) =>
    engine.call("check", uploads, measurements.files),
  );
  return (
    <section class="stack" aria-label="Findings">
      <JobNotice job={checking} doing="Checking" />
      {hasOnlyTables && (
        <p class="notice hint">
          This page came with tables, and not with their files. Drop the files here, or run{" "}
          <code>tunedb check</code>, to have each checked line by line.
        </p>
      )}
      {report &&
        phase === "done" &&
        (report.findings.length > 0 ? (
          <Results {...props} report={report} />
        ) : (
          <Empty title="No findings">
            <p>
              {hasOnlyTables
                ? "The tables agree with one another."
                : "Every check of these sources passes."}
            </p>
          </Empty>
        ))}
    </section>
  );
}
