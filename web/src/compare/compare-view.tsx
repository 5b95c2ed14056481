import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { TimedChange } from "tunedb";
import { Job } from "../engine/job";
import { useJob } from "../engine/outcomes";
import type { Answered } from "../engine/service";
import { ofKinds, operandOf } from "../inputs/input";
import { Command } from "../parts/command";
import { type Column, DataTable } from "../parts/data-table";
import { RoutedText } from "../parts/fields";
import { Chooser } from "../parts/files";
import { Empty, JobNotice, Warnings } from "../parts/notices";
import { chosenPair, PairChoice, type Pairing } from "../parts/pair-choice";
import { Stats, Tag } from "../parts/stats";
import type { PageProps } from "../view";
import { counted, duration, figure, filterOf } from "../words";
import { ReadingNotices } from "../workload/reading-notices";

type Row = TimedChange["problems"][number];

const comparing = new Job<Answered<"compare">>();

function nameOf({ problem, kernel }: Row): string {
  return problem ?? kernel ?? "";
}

function timeColumn(title: string, value: (row: Row) => number | null): Column<Row> {
  return {
    title,
    width: 110,
    isNumber: true,
    value,
    show: (row) => (value(row) === null ? null : duration(value(row) ?? 0)),
  };
}

const COLUMNS: Column<Row>[] = [
  timeColumn("Saved", (row) => (row.speedup === null ? null : row.saved_us)),
  {
    title: "Speedup",
    width: 90,
    isNumber: true,
    value: (row) => row.speedup,
    show: ({ speedup }) => speedup && `${speedup.toFixed(2)}×`,
  },
  timeColumn("A call before", (row) => row.before?.call_us ?? null),
  timeColumn("A call after", (row) => row.after?.call_us ?? null),
  {
    title: "Calls",
    width: 80,
    isNumber: true,
    value: (row) => (row.after ?? row.before)?.calls ?? null,
    show: (row) => figure((row.after ?? row.before)?.calls ?? 0),
  },
  {
    title: "Kernel",
    width: 100,
    value: (row) => (row.kernel_changed ? `${row.before?.ran}, then ${row.after?.ran}` : null),
    show: (row) => (row.kernel_changed ? <Tag tone="good" text="changed" /> : null),
  },
  { title: "Problem", value: nameOf },
];

function Results(props: PageProps & { change: TimedChange }): JSX.Element {
  const { change, route, edit } = props;
  const { by, speedup, before, after } = change;
  const rows = useMemo(() => {
    const passes = filterOf(route.timed);
    return change.problems.filter((row) => passes(nameOf(row)));
  }, [change, route.timed]);
  const shared = counted(change.problems.filter((row) => row.speedup !== null).length, by);
  return (
    <>
      <h2>
        {speedup === null ? `No ${by} is timed in both` : `${speedup.toFixed(2)} times as fast`}{" "}
        {speedup !== null && <span class="quiet">on the {shared} that both have</span>}
      </h2>
      <ReadingNotices reading={before} side="before" />
      <ReadingNotices reading={after} side="after" />
      <Stats
        stats={[
          { name: "before", value: duration(before.time_us) },
          { name: "after", value: duration(after.time_us) },
          { name: "in what only ran before", value: duration(before.unmatched_us) },
          { name: "in what only ran after", value: duration(after.unmatched_us) },
        ]}
      />
      <div class="toolbar">
        <RoutedText
          route={route}
          edit={edit}
          name="timed"
          label={`Find ${by}s`}
          placeholder="bf16 k=4096"
        />
      </div>
      <DataTable {...props} label="Times" columns={COLUMNS} rows={rows} shownRows={16} />
    </>
  );
}

export function CompareView(props: PageProps): JSX.Element {
  const inputs = ofKinds(props.workspace.inputs, "trace", "log");
  const pairing: Pairing = { ...props, inputs, labels: ["Before", "After"] };
  const {
    value: change,
    warnings,
    query,
  } = useJob(
    comparing,
    inputs.length < 2
      ? undefined
      : { command: "compare", options: {}, operands: chosenPair(pairing).map(operandOf) },
  );
  if (inputs.length < 2) {
    return (
      <Empty title="Did tuning help? Drop two traces here">
        <p>
          Give a PyTorch trace from before a change and one from after it, to see what became of
          each problem's time. Logs with times work too.
        </p>
        <Chooser label="Choose traces" isPrimary />
      </Empty>
    );
  }
  return (
    <section class="stack" aria-label="Compare">
      <div class="toolbar">
        <PairChoice {...pairing} />
      </div>
      <JobNotice job={comparing} doing="Comparing" />
      <Warnings texts={warnings} />
      {change && <Results {...props} change={change} />}
      <Command query={query} />
    </section>
  );
}
