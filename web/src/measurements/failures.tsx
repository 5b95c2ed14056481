import type { JSX } from "preact";
import type { FailedRun, Sheet } from "tunedb";
import { type Column, DataTable } from "../parts/data-table";
import { Tag } from "../parts/stats";
import type { PageProps } from "../view";
import { figure } from "../words";

const COLUMNS: Column<FailedRun>[] = [
  {
    title: "Status",
    width: 130,
    value: (row) => row.status,
    show: ({ status }) => <Tag tone={status === "invalid" ? "plain" : "bad"} text={status} />,
  },
  { title: "Problem", value: (row) => row.problem },
  { title: "Config", value: (row) => row.config, show: (row) => <code>{row.config}</code> },
  { title: "Note", value: (row) => row.note },
];

export function Failures(props: PageProps & { sheet: Sheet; rows: FailedRun[] }): JSX.Element {
  const { sheet } = props;
  const counts = Object.entries(sheet.statuses).filter(([, count]) => count > 0);
  const isCut = counts.some(
    ([status, count]) =>
      status !== "ok" &&
      count > sheet.failures.filter((failure) => failure.status === status).length,
  );
  return (
    <div class="card stack">
      <h3>
        {sheet.failures.length > 0 ? "Failures" : "No failures"}{" "}
        <span class="quiet">
          {counts.map(([status, count]) => `${figure(count)} ${status}`).join(", ")}
          {isCut && "; the first of each kind are listed"}
        </span>
      </h3>
      {sheet.failures.length > 0 && (
        <DataTable {...props} label="Failures" columns={COLUMNS} shownRows={6} />
      )}
    </div>
  );
}
