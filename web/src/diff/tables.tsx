/** The three tables of a diff. */
import type { JSX } from "preact";
import type { AffectedDevice, Diff, PickChange, SideAnswer, TableChange } from "tunedb";
import { linkToPick, linkToTable } from "../asking";
import type { Query } from "../engine/query";
import { type Column, DataTable } from "../parts/data-table";
import { Tag } from "../parts/stats";
import { joined } from "../route";
import type { ViewProps } from "../view";
import { deviceName, figure } from "../words";

export function signedPercent(ratio: number | null): string | null {
  return ratio === null
    ? null
    : (ratio - 1).toLocaleString("en-US", {
        style: "percent",
        signDisplay: "exceptZero",
        minimumFractionDigits: 1,
      });
}

function count<Row>(title: string, value: (row: Row) => number | null): Column<Row> {
  return {
    title,
    width: 28 + 7 * title.length,
    isNumber: true,
    value,
    show: (row) => (value(row) ? figure(value(row) ?? 0) : null),
  };
}

export function TableChanges(props: ViewProps & { diff: Diff }): JSX.Element {
  const tones = { added: "good", removed: "bad", changed: "plain" } as const;
  const columns: Column<TableChange>[] = [
    {
      title: "Change",
      width: 96,
      value: (row) => row.change,
      show: ({ change }) => <Tag tone={tones[change]} text={change} />,
    },
    {
      title: "Table",
      value: (row) => row.name,
      show: ({ name, library, change }) =>
        change === "removed" ? name : <a href={linkToTable(props, library, name)}>{name}</a>,
    },
    count("Old configs", (row) => row.old_configs),
    count("New configs", (row) => row.new_configs),
  ];
  return (
    <DataTable
      {...props}
      label="Tables that change"
      columns={columns}
      rows={props.diff.tables}
      shownRows={8}
    />
  );
}

export function DeviceChanges(props: ViewProps & { diff: Diff }): JSX.Element {
  const columns: Column<AffectedDevice>[] = [
    { title: "Device", value: deviceName },
    {
      title: "Affected",
      width: 130,
      value: (row) => String(row.only_through_fallback),
      show: (row) =>
        row.only_through_fallback ? <Tag tone="doubtful" text="by fallback only" /> : "directly",
    },
    count("Changed", (row) => row.changed),
    count("Lost", (row) => row.coverage_lost),
    count("Gained", (row) => row.coverage_gained),
    {
      title: "Speed",
      width: 80,
      isNumber: true,
      value: (row) => row.speed.ratio,
      show: (row) => signedPercent(row.speed.ratio),
    },
  ];
  return (
    <DataTable
      {...props}
      label="Affected devices"
      usualSort="Speed"
      columns={columns}
      rows={props.diff.devices}
      shownRows={8}
    />
  );
}

function labelOf({ label, match }: SideAnswer): string {
  return label ?? (match === "none" ? "no kernel" : match);
}

function sideColumn(title: string, sideOf: (change: PickChange) => SideAnswer): Column<PickChange> {
  const origin = ({ match, borrowed, table, candidate_count }: SideAnswer): string =>
    `${match}${borrowed ? ", borrowed" : ""}${table ? `, ${candidate_count} of ${table}` : ""}`;
  return {
    title,
    value: (row) => `${labelOf(sideOf(row))} (${origin(sideOf(row))})`,
    show: (row) =>
      row.change === "pick" ? <code>{labelOf(sideOf(row))}</code> : origin(sideOf(row)),
  };
}

/** Puts the question to the old and the new side, each as the diff had it. */
function linkToBoth(props: ViewProps & { query: Query<"diff"> }, change: PickChange): string {
  const names = (props.query.operands ?? []).map(({ name }) => name);
  const policy = change.old.policy ?? undefined;
  return linkToPick(props, change, {
    tables: names[0],
    "other-tables": joined(props.query.options.overlay ? names : names.slice(1)),
    policy,
    "other-policy": change.new.policy === policy ? undefined : (change.new.policy ?? undefined),
  });
}

export function PickChanges(
  props: ViewProps & { changes: PickChange[]; query: Query<"diff"> },
): JSX.Element {
  const columns: Column<PickChange>[] = [
    { title: "Device", width: 130, value: deviceName },
    {
      title: "Problem",
      value: (row) => row.problem,
      show: (row) => <a href={linkToBoth(props, row)}>{row.problem}</a>,
    },
    { title: "Change", width: 92, value: (row) => row.change },
    {
      title: "Parameters",
      value: (row) =>
        row.parameters
          .map((each) => `${each.name} ${each.old ?? "unset"} → ${each.new ?? "unset"}`)
          .join(", "),
    },
    {
      title: "Coverage",
      width: 90,
      value: (row) => row.coverage,
      show: ({ coverage }) =>
        coverage && <Tag tone={coverage === "lost" ? "bad" : "good"} text={coverage} />,
    },
    sideColumn("Old", (row) => row.old),
    sideColumn("New", (row) => row.new),
    {
      title: "Speed",
      width: 80,
      isNumber: true,
      value: (row) => row.ratio,
      show: (row) => signedPercent(row.ratio),
    },
  ];
  return (
    <DataTable
      {...props}
      usualSort="Speed"
      label="Answers that change"
      columns={columns}
      rows={props.changes}
    />
  );
}
