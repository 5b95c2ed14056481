/** The rows and columns that the filters and the page leave. */
import type { CoverageRow, LibraryCoverage } from "tunedb";
import type { Catalogue } from "../engine/service";
import { groupBy } from "../groups";
import { type Route, SWITCHED_ON } from "../route";
import { passes } from "../words";

const COLUMNS_ON_A_PAGE = 40;

export interface Selection {
  rows: CoverageRow[];
  /** Positions among the coverage's. */
  columns: number[];
  page: number;
  pageCount: number;
}

/** The products that a row stands for. */
export function noteOf(row: CoverageRow, { products }: Catalogue): string {
  const scope = [row.product, row.cus && `${row.cus} CUs`].filter(Boolean);
  return (
    scope.length > 0
      ? scope
      : products.filter(({ arch }) => arch === row.arch).map(({ product }) => product)
  ).join(", ");
}

/** A group stays on one page, unless it is longer than one. */
function paginate(groups: number[][]): number[][] {
  const pages: number[][] = [];
  for (const group of groups) {
    for (const [position, column] of group.entries()) {
      const last = pages.at(-1);
      if (last && last.length + (position === 0 ? group.length : 1) <= COLUMNS_ON_A_PAGE) {
        last.push(column);
      } else {
        pages.push([column]);
      }
    }
  }
  return pages;
}

export function select(coverage: LibraryCoverage, route: Route, catalogue: Catalogue): Selection {
  const named = coverage.devices.filter(
    (row) =>
      (!route.family || row.family === route.family) &&
      passes(`${row.arch} ${noteOf(row, catalogue)}`, route.devices),
  );
  const kinds = [...coverage.columns.entries()]
    .filter(([, { group, label }]) => passes(`${group} ${label}`, route.kind))
    .map(([column]) => column);
  const counts = (row: CoverageRow, column: number): boolean => {
    const cell = row.cells[column];
    return (
      (route.holes !== SWITCHED_ON || cell?.state !== "own") &&
      (route.served !== SWITCHED_ON || cell?.state !== "missing")
    );
  };
  const rows = named.filter((row) => kinds.some((column) => counts(row, column)));
  const columns = kinds.filter((column) => rows.some((row) => counts(row, column)));
  const pages = paginate(
    groupBy(columns, (column) => coverage.columns[column]?.group ?? "").map(
      ([, members]) => members,
    ),
  );
  const linked = pages.findIndex((page) =>
    rows.some(({ cells }) => page.some((column) => cells[column]?.table === route.table)),
  );
  const page = Math.max(
    0,
    Math.min(pages.length - 1, Number(route.page) - 1 >= 0 ? Number(route.page) - 1 : linked),
  );
  return { rows, columns: pages[page] ?? [], page, pageCount: pages.length };
}
