/** A table of any length, of which only the rows in sight exist. */
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

export interface Column<Row> {
  title: string;
  /** In pixels. Columns without one share the rest. */
  width?: number;
  isNumber?: boolean;
  /** What it sorts by, and shows unless it has `show`. */
  value(row: Row): string | number | null;
  show?(row: Row): ComponentChildren;
}

interface DataTableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  /** A column's title, after "-" to descend. Without `onSort` the table keeps it itself. */
  sort?: string;
  onSort?(sort: string): void;
  shownRows?: number;
}

const ROW_HEIGHT = 28;
const SPARE_ROWS = 6;
const FLEXIBLE_WIDTH = 230;

function sorted<Row>(rows: Row[], column: Column<Row> | undefined, descends: boolean): Row[] {
  if (!column) {
    return rows;
  }
  const blank = column.isNumber ? -Infinity : "";
  const sign = descends ? -1 : 1;
  return rows
    .map((row) => ({ row, key: column.value(row) ?? blank }))
    .sort((left, right) => sign * (Number(left.key > right.key) - Number(left.key < right.key)))
    .map(({ row }) => row);
}

function Heading<Row>({
  column,
  sort,
  onSort,
}: {
  column: Column<Row>;
  sort: string | undefined;
  onSort(sort: string): void;
}): JSX.Element {
  const { title, width, isNumber } = column;
  const order = ({ [title]: "ascending", [`-${title}`]: "descending" } as const)[sort ?? ""];
  const descendsNext = order ? order === "ascending" : isNumber;
  return (
    <th scope="col" style={{ width }} class={isNumber ? "number" : undefined} aria-sort={order}>
      <button type="button" onClick={() => onSort(descendsNext ? `-${title}` : title)}>
        {title}
      </button>
    </th>
  );
}

export function DataTable<Row>(props: DataTableProps<Row>): JSX.Element {
  const { label, columns, shownRows = 12 } = props;
  const [ownSort, setOwnSort] = useState<string>();
  const [topRow, setTopRow] = useState(0);
  const sort = props.sort ?? ownSort;
  const rows = useMemo(
    () =>
      sorted(
        props.rows,
        columns.find(({ title }) => title === sort?.replace(/^-/, "")),
        sort?.startsWith("-") ?? false,
      ),
    [props.rows, sort],
  );
  const first = Math.max(0, Math.min(topRow, rows.length - shownRows) - SPARE_ROWS);
  const shown = rows.slice(first, first + shownRows + 2 * SPARE_ROWS);
  const spacer = (count: number): JSX.Element | false =>
    count > 0 && <tr style={{ height: count * ROW_HEIGHT }} />;
  return (
    <section
      class="data-table"
      aria-label={label}
      tabIndex={0}
      style={{ maxHeight: (shownRows + 1.5) * ROW_HEIGHT }}
      onScroll={(event) => setTopRow(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT))}
    >
      <table
        aria-rowcount={rows.length + 1}
        style={{ minWidth: columns.reduce((sum, { width }) => sum + (width ?? FLEXIBLE_WIDTH), 0) }}
      >
        <thead>
          <tr>
            {columns.map((column) => (
              <Heading
                key={column.title}
                column={column}
                sort={sort}
                onSort={props.onSort ?? setOwnSort}
              />
            ))}
          </tr>
        </thead>
        <tbody>
          {spacer(first)}
          {shown.map((row, position) => (
            <tr
              key={first + position}
              aria-rowindex={first + position + 2}
              style={{ height: ROW_HEIGHT }}
            >
              {columns.map(({ title, isNumber, value, show = value }) => (
                <td
                  key={title}
                  class={isNumber ? "number" : undefined}
                  title={isNumber ? undefined : String(value(row) ?? "")}
                >
                  {show(row) ?? "–"}
                </td>
              ))}
            </tr>
          ))}
          {spacer(rows.length - first - shown.length)}
        </tbody>
      </table>
    </section>
  );
}
