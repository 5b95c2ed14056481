import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Audit, BriefAnswer } from "tunedb";
import { blobOfBytes } from "../engine/blobs";
import { Job, useJob } from "../engine/job";
import { Choice, RoutedFlag, RoutedText } from "../parts/fields";
import { addFiles, Chooser, download, FileChips } from "../parts/files";
import { Empty, JobNotice } from "../parts/notices";
import { DeviceControls } from "../parts/query-controls";
import { Prose } from "../parts/text";
import { chosenDevice, deviceOptions } from "../query";
import { SWITCHED_ON } from "../route";
import { databaseOf } from "../sources/workspace";
import type { ViewProps } from "../view";
import { counted, passes, percent } from "../words";
import { GRADES } from "./grades";
import { Offenders } from "./offenders";
import { ProblemTable } from "./problem-table";
import { Shares } from "./shares";
import { Sizes } from "./sizes";

type Report = Audit<BriefAnswer>;

const WORST_SHOWN = 3;

const auditing = new Job<Report>();

function NextStep({ audit }: { audit: Report }): JSX.Element {
  if (audit.untuned === 0) {
    return (
      <p>
        {audit.problems.length === 0
          ? "No problem could be audited."
          : "None of these problems is left to tune."}
      </p>
    );
  }
  return (
    <div class="stack">
      <div>
        <button
          type="button"
          class="primary"
          onClick={() => download({ name: "untuned.txt", blob: blobOfBytes(audit.untuned_file) })}
        >
          Download {counted(audit.untuned, "untuned problem")}
        </button>
      </div>
      {audit.next_steps.map((step) => (
        <p key={step}>
          <Prose text={step} />
        </p>
      ))}
    </div>
  );
}

function Skipped({ audit }: { audit: Report }): JSX.Element | null {
  return audit.skipped === 0 ? null : (
    <details class="warnings">
      <summary>{counted(audit.skipped, "record")} skipped</summary>
      {audit.skipped_examples.map(({ count, reason, file, line, text }) => (
        <p key={reason}>
          {count}: {reason} {file && line && `(${file}:${line})`}
          <br />
          <code>{text}</code>
        </p>
      ))}
    </details>
  );
}

function Notes({ audit }: { audit: Report }): JSX.Element | null {
  return audit.notes.length === 0 ? null : (
    <details class="warnings" open>
      <summary>Assumed or ignored</summary>
      {audit.notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </details>
  );
}

function kindOfTime({ problems }: Report): string {
  const estimated = problems.filter((row) => row.time_source === "estimate").length;
  if (estimated === 0) {
    return "measured";
  }
  return estimated === problems.length ? "estimated" : "partly estimated";
}

function noticesOf(audit: Report): string[] {
  const announced = `The log also announces ${counted(audit.announced_misses, "untuned layer")}, not counted here.`;
  return [
    ...(audit.what_if === null ? [] : [audit.what_if]),
    ...(audit.announced_misses === 0 ? [] : [announced]),
    ...audit.warnings,
  ];
}

function Results(props: ViewProps & { audit: Report }): JSX.Element {
  const { audit, route, edit } = props;
  const problems = useMemo(
    () =>
      audit.problems.filter(
        (row) =>
          (!route.grade || row.grade === route.grade) &&
          (!route.find || passes(row.problem, route.find)),
      ),
    [audit, route.grade, route.find],
  );
  const heaviest = problems.find(({ x }) => x !== undefined);
  const grades = Object.entries(GRADES).map(([value, { words }]) => ({ value, text: words }));
  return (
    <>
      <h2>
        {percent(audit.shares.exact.time_percent)} of the {kindOfTime(audit)} time is tuned{" "}
        <span class="quiet">
          in {counted(audit.calls, "call")} of {counted(audit.problems.length, "problem")}
          {audit.gpu_time_percent !== null &&
            `, which are ${percent(audit.gpu_time_percent)} of the GPU's time`}
        </span>
      </h2>
      {noticesOf(audit).map((warning) => (
        <p key={warning} class="notice">
          {warning}
        </p>
      ))}
      <Notes audit={audit} />
      <Skipped audit={audit} />
      <div class="beside-map">
        <div class="card stack">
          <Shares shares={audit.shares} />
          <Offenders {...props} />
          <NextStep audit={audit} />
        </div>
        {heaviest && <Sizes {...props} problems={problems} heaviest={heaviest} />}
      </div>
      <div class="toolbar">
        <RoutedText
          route={route}
          edit={edit}
          name="find"
          label="Find problems"
          placeholder="bf16 k=4096"
        />
        <Choice
          label="Grade"
          value={route.grade ?? ""}
          options={[{ value: "", text: "any" }, ...grades]}
          onChange={(grade) => edit({ grade: grade || undefined })}
        />
        <span class="quiet count">{counted(problems.length, "problem")}</span>
      </div>
      <ProblemTable {...props} problems={problems} />
    </>
  );
}

export function WorkloadView(props: ViewProps): JSX.Element {
  const { route, edit, logs, sources, catalogue } = props;
  const options = {
    ...deviceOptions(chosenDevice(props), catalogue),
    overrideDevice: route.override === SWITCHED_ON,
    worst: WORST_SHOWN,
    by: "time" as const,
  };
  const { value: audit } = useJob(
    auditing,
    [logs.files, sources.workspace, JSON.stringify(options)],
    logs.files.length === 0
      ? undefined
      : async (engine) => {
          await engine.call("load", sources.workspace.sources.map(databaseOf));
          return engine.call("audit", logs.files, options);
        },
  );
  return (
    <section class="stack" aria-label="Workload">
      <div class="toolbar">
        <DeviceControls {...props} />
        <RoutedFlag
          route={route}
          edit={edit}
          name="override"
          label="Even where a file names its GPU"
        />
        {logs.files.length > 0 && <FileChips set={logs} noun="logs" />}
      </div>
      <JobNotice job={auditing} doing="Auditing" />
      {audit && <Results {...props} audit={audit} />}
      {logs.files.length === 0 && (
        <Empty title="Drop a log of your model here">
          <p>
            See how much of it runs tuned kernels. PyTorch's traces, bench and driver lines,
            TunableOp's and MIGraphX's files, and tables of shapes all work, gzipped or not.
          </p>
          <pre>HIPBLASLT_LOG_MASK=32 python serve.py 2&gt; model.log</pre>
          <Chooser label="Choose logs" isPrimary onChoose={(uploads) => addFiles(logs, uploads)} />
        </Empty>
      )}
    </section>
  );
}
