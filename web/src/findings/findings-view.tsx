import type { JSX } from "preact";
import type { Finding, Findings } from "tunedb";
import { linkToPick, linkToTable } from "../asking";
import { Job } from "../engine/job";
import { useJob } from "../engine/outcomes";
import type { Answered } from "../engine/service";
import { groupBy } from "../groups";
import { filesOperand, ofKinds, operandOf } from "../inputs/input";
import { Command } from "../parts/command";
import { RoutedChoice, RoutedText } from "../parts/fields";
import { Empty, JobNotice, Warnings } from "../parts/notices";
import { Tag } from "../parts/stats";
import { Prose } from "../parts/text";
import type { ViewProps } from "../view";
import { counted, figure, filterOf } from "../words";

const TONES = { error: "bad", warning: "doubtful", note: "plain" } as const;
const SEVERITIES = Object.keys(TONES) as Finding["severity"][];
const FIRST_SHOWN = 5;
const MORE_SHOWN = 100;

const checking = new Job<Answered<"check">>();

function Item(props: ViewProps & { finding: Finding }): JSX.Element {
  const { file, line, message, library, table, example, example_is_row } = props.finding;
  const place = line === null ? file : `${file}:${line}`;
  const question = example && { ...example, library: library ?? props.library.name };
  return (
    <li>
      <div>
        <p>
          <Prose text={message} />
        </p>
        <code class="quiet">{place}</code>
      </div>
      <span class="actions">
        {library && table && <a href={linkToTable(props, library, table)}>Coverage</a>}
        {question && (
          <a href={linkToPick(props, question)} title={question.problem}>
            {example_is_row ? "Pick this row" : "Pick an example"}
          </a>
        )}
      </span>
    </li>
  );
}

function Group(props: ViewProps & { findings: Finding[] }): JSX.Element {
  const { findings } = props;
  const { code, severity, remedy } = findings[0] as Finding;
  const shown = Number(props.route[`shown-${code}`]) || FIRST_SHOWN;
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
        <button
          type="button"
          onClick={() => props.edit({ [`shown-${code}`]: String(shown + MORE_SHOWN) })}
        >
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
  const passes = filterOf(route.findings);
  const shown = SEVERITIES.filter((severity) => (route.severity ?? severity) === severity).flatMap(
    (severity) =>
      findings.filter(
        (finding) =>
          finding.severity === severity &&
          passes(`${finding.code} ${finding.file} ${finding.message}`),
      ),
  );
  return (
    <>
      <h2>
        {SEVERITIES.map((severity) => counted(totals[severity], severity)).join(", ")}{" "}
        <span class="quiet">in {counted(props.report.counts.files ?? 0, "file")}</span>
      </h2>
      <div class="toolbar">
        <RoutedChoice
          route={route}
          edit={edit}
          name="severity"
          label="Severity"
          unset="any"
          options={SEVERITIES}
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
  const { sources, inputs } = props.workspace;
  const {
    value: report,
    warnings,
    query,
  } = useJob(checking, {
    command: "check",
    named: { measurements: ofKinds(inputs, "measurements").map(operandOf) },
    options: {},
    operands: sources.map(filesOperand),
  });
  const unchecked = sources.filter(
    ({ uploads, origin }) => uploads.length === 0 && origin !== "bundled",
  );
  const isPartial = unchecked.length > 0;
  const hasDoubts = isPartial || (warnings?.length ?? 0) > 0;
  return (
    <section class="stack" aria-label="Findings">
      <JobNotice job={checking} doing="Checking" />
      {isPartial && (
        <p class="notice partial">
          <span>
            The page has only the tables of {unchecked.map(({ name }) => name).join(", ")}, and not
            the files, so it cannot check them line by line. Drop the files here, or run the command
            below.
          </span>
        </p>
      )}
      <Warnings texts={warnings} />
      {report &&
        (report.findings.length > 0 ? (
          <Results {...props} report={report} />
        ) : (
          <Empty title={hasDoubts ? "No findings in what could be checked" : "No findings"}>
            <p>
              {hasDoubts ? "See above for what was not." : "Every check of these sources passes."}
            </p>
          </Empty>
        ))}
      <Command query={query} />
    </section>
  );
}
