/** The three tables of a diff. */
import type { JSX } from "preact";
import type { AffectedDevice, Diff, PickChange, SideAnswer, TableChange } from "tunedb";
import { type Column, DataTable } from "../parts/data-table";
import { Tag } from "../parts/stats";
import { linkToPick, OF_ONE_LIBRARY } from "../query";
import { linkTo } from "../route";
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
    width: 30 + 7 * title.length,
    isNumber: true,
    value,
    show: (row) => (value(row) ? figure(value(row) ?? 0) : null),
  };
}

export function TableChanges({ route, diff }: ViewProps & { diff: Diff }): JSX.Element {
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
      show: ({ name, library }) => (
        <a href={linkTo({ ...route, ...OF_ONE_LIBRARY, view: "coverage", library, table: name })}>
          {name}
        </a>
      ),
    },
    count("Old configs", (row) => row.old_configs),
    count("New configs", (row) => row.new_configs),
  ];
  return (
    <DataTable label="Tables that change" columns={columns} rows={diff.tables} shownRows={8} />
  );
}

export function DeviceChanges({ diff }: { diff: Diff }): JSX.Element {
  const columns: Column<AffectedDevice>[] = [
    { title: "Device", width: 180, value: deviceName },
    {
      title: "Affected",
      width: 160,
      value: (row) => String(row.only_through_fallback),
      show: (row) =>
        row.only_through_fallback ? (
          <Tag tone="doubtful" text="only through fallback" />
        ) : (
          "directly"
        ),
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
  return <DataTable label="Affected devices" columns={columns} rows={diff.devices} shownRows={8} />;
}

function sideColumn(title: string, sideOf: (change: PickChange) => SideAnswer): Column<PickChange> {
  const origin = ({ match, borrowed, table, candidate_count }: SideAnswer): string =>
    `${match}${borrowed ? ", borrowed" : ""}${table ? `, ${candidate_count} of ${table}` : ""}`;
  return {
    title,
    value: (row) => `${sideOf(row).label ?? "no kernel"} (${origin(sideOf(row))})`,
    show: (row) =>
      row.change === "pick" ? <code>{sideOf(row).label ?? "no kernel"}</code> : origin(sideOf(row)),
  };
}

export function PickChanges(props: ViewProps & { changes: PickChange[] }): JSX.Element {
  const columns: Column<PickChange>[] = [
    { title: "Device", width: 180, value: deviceName },
    {
      title: "Problem",
      value: (row) => row.problem,
      show: (row) => <a href={linkToPick(props, row, row.library)}>{row.problem}</a>,
    },
    { title: "Change", width: 96, value: (row) => row.change },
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
  return <DataTable label="Answers that change" columns={columns} rows={props.changes} />;
}
