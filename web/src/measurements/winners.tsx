import type { JSX } from "preact";
import type { SheetRow } from "tunedb";
import { type Column, DataTable } from "../parts/data-table";
import type { PageProps } from "../view";

export function Winners(props: PageProps & { rows: SheetRow[]; unit: string }): JSX.Element {
  const columns: Column<SheetRow>[] = [
    { title: "Problem", value: (row) => row.problem },
    {
      title: "Winner",
      value: (row) => row.winner,
      show: (row) => row.winner && <code>{row.winner}</code>,
    },
    {
      title: props.unit,
      width: 100,
      isNumber: true,
      value: (row) => (row.winner === null ? null : row.speed),
      show: (row) => row.winner && row.speed.toPrecision(4),
    },
    { title: "Failed", width: 80, isNumber: true, value: (row) => row.failed },
  ];
  return <DataTable {...props} label="Winners" columns={columns} shownRows={8} />;
}
