/** The rows and columns that the filters and the page leave. */
import type { CoverageRow, LibraryCoverage } from "tunedb";
import type { Catalogue } from "../engine/service";
import { groupBy } from "../groups";
import { type Route, SWITCHED_ON } from "../route";
import { filterOf } from "../words";

const COLUMNS_ON_A_PAGE = 40;

export interface Selection {
  rows: CoverageRow[];
  /** Positions among the coverage's. */
  columns: number[];
  page: number;
  pageCount: number;
  /** Whether rare types and epilogues are in. */
  hasRare: boolean;
}

/** The products that a row stands for: those that it fits, and that no closer row does. */
export function productsOf(
  row: CoverageRow,
  rows: CoverageRow[],
  { products }: Catalogue,
): string[] {
  if (row.product) {
    return [row.product];
  }
  const others = rows.filter((other) => other !== row && other.arch === row.arch);
  return products
    .filter(({ arch, cus }) => arch === row.arch && (row.cus ?? cus) === cus)
    .filter(({ cus, product }) =>
      others.every((other) => (other.product ? other.product !== product : other.cus !== cus)),
    )
    .map(({ product }) => product);
}

export function chosenFamily({ devices }: LibraryCoverage, route: Route): string | undefined {
  return devices.find(({ family }) => family === route.architecture)?.family;
}

/** A link to a table that serves only rare columns brings those in. */
function wantsRare({ columns, devices }: LibraryCoverage, route: Route): boolean {
  const serves = (column: number): boolean =>
    devices.some(({ cells }) => cells[column]?.table === route.table);
  const isHidden = (): boolean =>
    !columns.some(({ is_rare }, column) => !is_rare && serves(column));
  return route.rare === SWITCHED_ON || (route.table !== undefined && isHidden());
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
  const family = chosenFamily(coverage, route);
  const hasRare = wantsRare(coverage, route);
  const isDevice = filterOf(route.devices);
  const isKind = filterOf(route.kind);
  const named = coverage.devices.filter(
    (row) =>
      (family ?? row.family) === row.family &&
      isDevice([row.arch, row.cus, ...productsOf(row, coverage.devices, catalogue)].join(" ")),
  );
  const kinds = [...coverage.columns.entries()]
    .filter(([, { group, label, is_rare }]) => (hasRare || !is_rare) && isKind(`${group} ${label}`))
    .map(([column]) => column);
  const counts = (row: CoverageRow, column: number): boolean => {
    const cell = row.cells[column];
    return (
      (route.holes !== SWITCHED_ON || cell?.state !== "own" || cell.copy_of !== undefined) &&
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
  return { rows, columns: pages[page] ?? [], page, pageCount: pages.length, hasRare };
}
