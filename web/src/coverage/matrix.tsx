import type { JSX } from "preact";
import type { CellState, CoverageCell, CoverageRow, LibraryCoverage } from "tunedb";
import { linkTo } from "../route";
import type { ViewProps } from "../view";

export const MARKS: Record<CellState, string> = { own: "●", borrowed: "←", missing: "×" };

export const LISTED_MARK = "◐";

export interface Pointed {
  row: CoverageRow;
  kind: string;
  cell: CoverageCell;
}

interface MatrixProps extends ViewProps {
  coverage: LibraryCoverage;
  pointed: Pointed | undefined;
  onPoint(pointed: Pointed): void;
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): [string, Item[]][] {
  const keys = [...new Set(items.map(keyOf))];
  return keys.map((key) => [key, items.filter((item) => keyOf(item) === key)]);
}

function startsGroup({ columns }: LibraryCoverage, column: number): boolean {
  return columns[column - 1]?.group !== columns[column]?.group;
}

function Cell(props: MatrixProps & Omit<Pointed, "kind"> & { column: number }): JSX.Element {
  const { route, catalogue, coverage, row, cell, column, pointed, onPoint } = props;
  const known = catalogue.products.find(
    ({ product, arch }) => product === row.product && arch === row.arch,
  );
  const sharesTable = cell.table !== null && cell.table === pointed?.cell.table;
  const isUnmeasured = cell.state === "own" && cell.evidence === "unmeasured";
  const origin = cell.state === "borrowed" ? ` from ${cell.table}` : "";
  const kind = `${coverage.columns[column]?.group} ${coverage.columns[column]?.label}`;
  const isListedOnly = cell.reach === "listed";
  const ownMark = isListedOnly ? LISTED_MARK : MARKS[cell.state];
  const query = {
    view: "pick",
    device: known?.product ?? row.arch,
    cus: row.cus?.toString(),
    problem: coverage.columns[column]?.problem,
  };
  return (
    <td class={startsGroup(coverage, column) ? "first" : undefined}>
      <a
        class={`cell ${cell.state}${isListedOnly ? " listed" : ""}${sharesTable ? " related" : ""}`}
        href={linkTo({ ...route, ...query })}
        aria-label={`${row.arch} ${kind}: ${cell.state}${isUnmeasured ? ", unmeasured" : origin}${isListedOnly ? ", listed sizes only" : ""}`}
        onMouseEnter={() => onPoint({ row, kind, cell })}
        onFocus={() => onPoint({ row, kind, cell })}
      >
        {cell.lender ?? (isUnmeasured ? "unmeasured" : ownMark)}
      </a>
    </td>
  );
}

function Row(props: MatrixProps & { row: CoverageRow }): JSX.Element {
  const { row, catalogue } = props;
  const products = catalogue.products
    .filter(({ arch }) => arch === row.arch)
    .map(({ product }) => product);
  const scope = [row.product, row.cus && `${row.cus} CUs`].filter(Boolean);
  const note = (scope.length > 0 ? scope : products).join(", ");
  return (
    <tr>
      <th scope="row">
        <div class="device" title={note}>
          <code>{row.arch}</code> <span class="quiet">{note}</span>
        </div>
      </th>
      {row.cells.map((cell, column) => (
        <Cell
          key={props.coverage.columns[column]?.problem}
          {...props}
          cell={cell}
          column={column}
        />
      ))}
    </tr>
  );
}

export function Matrix(props: MatrixProps): JSX.Element {
  const { coverage } = props;
  const { columns, devices } = coverage;
  return (
    <div class="scroll">
      <table class="matrix">
        <thead>
          <tr>
            <td rowSpan={2} />
            {groupBy(columns, ({ group }) => group).map(([group, members]) => (
              <th key={group} scope="colgroup" colSpan={members.length} class="first">
                {group}
              </th>
            ))}
          </tr>
          <tr>
            {columns.map(({ problem, label }, column) => (
              <th
                key={problem}
                scope="col"
                class={startsGroup(coverage, column) ? "first" : undefined}
              >
                {label}
              </th>
            ))}
          </tr>
        </thead>
        {groupBy(devices, ({ family }) => family).map(([family, rows]) => (
          <tbody key={family}>
            <tr>
              <th scope="rowgroup" colSpan={columns.length + 1}>
                {family}
              </th>
            </tr>
            {rows.map((row) => (
              <Row key={`${row.arch} ${row.cus} ${row.product}`} {...props} row={row} />
            ))}
          </tbody>
        ))}
      </table>
    </div>
  );
}
