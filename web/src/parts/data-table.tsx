/** A table of any length, of which only the rows in sight exist. */
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { PageProps } from "../view";

export interface Column<Row> {
  title: string;
  /** In pixels. Columns without one share the rest. */
  width?: number;
  isNumber?: boolean;
  /** What it sorts by, and shows unless it has `show`. */
  value(row: Row): string | number | null;
  show?(row: Row): ComponentChildren;
}

/** The route has its order, under a key made of its label. */
interface DataTableProps<Row> extends Pick<PageProps, "route" | "edit"> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  /** Until the user sorts: a column's title, after "-" to descend. */
  usualSort?: string;
  shownRows?: number;
}

const ROW_HEIGHT = 32;
const SPARE_ROWS = 6;
const FLEXIBLE_WIDTH = 180;

const collator = new Intl.Collator("en-US", { numeric: true });

function compare(left: string | number, right: string | number): number {
  return typeof left === "number" ? left - Number(right) : collator.compare(left, String(right));
}

/** Numbers inside texts sort as numbers. Rows with no value come last either way. */
function sorted<Row>(rows: Row[], column: Column<Row> | undefined, descends: boolean): Row[] {
  if (!column) {
    return rows;
  }
  const sign = descends ? -1 : 1;
  return rows
    .map((row) => ({ row, key: column.value(row) }))
    .sort(({ key: left }, { key: right }) =>
      left === null || right === null
        ? Number(left === null) - Number(right === null)
        : sign * compare(left, right),
    )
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
  const sortKey = `sort-${label.toLowerCase().replaceAll(" ", "-")}`;
  const [topRow, setTopRow] = useState(0);
  const sort = props.route[sortKey] ?? props.usualSort;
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
                onSort={(chosen) => props.edit({ [sortKey]: chosen })}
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
                  <div>{show(row) ?? "–"}</div>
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
