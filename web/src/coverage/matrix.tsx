import type { JSX } from "preact";
import type { CoverageCell, CoverageColumn, CoverageRow, LibraryCoverage } from "tunedb";
import { linkToPick, policyAmong } from "../asking";
import { groupBy } from "../groups";
import { ARROWS } from "../parts/grid-canvas";
import type { ViewProps } from "../view";
import { deviceName } from "../words";
import { MARKS, markOf } from "./marks";
import { productsOf, type Selection } from "./selection";

export interface Pointed {
  row: CoverageRow;
  column: CoverageColumn;
  cell: CoverageCell;
}

interface MatrixProps extends ViewProps {
  coverage: LibraryCoverage;
  selection: Selection;
  /** Numbers stand for names in selectors. */
  tableNumbers: Map<string | null, number>;
  onPoint(pointed: Pointed): void;
}

/** Past this, a borrowed cell has no room for its lender. */
const MOST_WIDE_COLUMNS = 24;
const SHORT_LABEL = 3;

export function cellName({ row, column, cell }: Pointed): string {
  const words = MARKS[markOf(cell)].words;
  const origin = cell.state === "borrowed" ? cell.lender : cell.copy_of;
  return `${deviceName(row)} ${column.group} ${column.label}: ${origin ? `${words} from ${origin}` : words}`;
}

function startsGroup({ coverage, selection }: MatrixProps, place: number): boolean {
  const groupAt = (at: number): string | undefined =>
    coverage.columns[selection.columns[at] ?? -1]?.group;
  return groupAt(place - 1) !== groupAt(place);
}

/** Only a mouse that moves points. One at rest also "enters" whatever is drawn under it. */
function cellsOf(props: MatrixProps, row: CoverageRow): JSX.Element[] {
  const { coverage, selection, tableNumbers, onPoint } = props;
  const line = selection.rows.indexOf(row);
  const { library } = coverage;
  const policy = policyAmong(props.route.policy, [props.library]);
  return selection.columns.map((position, place) => {
    const pointed = {
      row,
      column: coverage.columns[position],
      cell: row.cells[position],
    } as Pointed;
    const { cell, column } = pointed;
    const mark = markOf(cell);
    return (
      <td key={position} class={startsGroup(props, place) ? "first" : undefined}>
        <a
          class={`cell ${mark}`}
          href={linkToPick(props, {
            ...row,
            problem: cell.problem ?? column.problem,
            library,
            policy,
          })}
          aria-label={cellName(pointed)}
          tabIndex={line + place === 0 ? 0 : -1}
          data-place={`${line} ${place}`}
          data-table={cell.table === null ? undefined : tableNumbers.get(cell.table)}
          onMouseMove={() => onPoint(pointed)}
          onFocus={() => onPoint(pointed)}
        >
          {(selection.columns.length <= MOST_WIDE_COLUMNS && cell.lender) ||
            cell.shapes ||
            MARKS[mark].glyph}
        </a>
      </td>
    );
  });
}

/** The matrix is one stop for the Tab key, and the arrow keys move inside it. */
function moveFocus(event: JSX.TargetedKeyboardEvent<HTMLElement>): void {
  const arrow = ARROWS[event.key];
  const cell = event.target as HTMLElement;
  const [line = 0, place = 0] = (cell.dataset.place ?? "").split(" ").map(Number);
  const next =
    arrow &&
    event.currentTarget.querySelector<HTMLElement>(
      `[data-place="${line + arrow.row} ${place + arrow.column}"]`,
    );
  if (next) {
    event.preventDefault();
    next.focus();
  }
}

function DeviceName({ row, coverage, catalogue }: MatrixProps & { row: CoverageRow }): JSX.Element {
  const products = productsOf(row, coverage.devices, catalogue).join(", ");
  return (
    <div class="device">
      {products}{" "}
      <code class={products ? "quiet" : undefined}>
        {row.arch}
        {row.cus !== null && `, ${row.cus} CUs`}
      </code>
    </div>
  );
}

export function Matrix(props: MatrixProps): JSX.Element {
  const { coverage, selection } = props;
  const columns = selection.columns.map((position) => coverage.columns[position] as CoverageColumn);
  return (
    <section class="scroll" aria-label="Cells">
      <table
        class={columns.length > MOST_WIDE_COLUMNS ? "matrix dense" : "matrix"}
        style={{ "--columns": columns.length }}
        onKeyDown={moveFocus}
      >
        <thead>
          <tr>
            <td rowSpan={2} class="corner" />
            {groupBy(columns, ({ group }) => group).map(([group, members]) => (
              <th key={group} scope="colgroup" colSpan={members.length} class="first">
                {group}
              </th>
            ))}
          </tr>
          <tr>
            {columns.map(({ problem, label }, place) => (
              <th key={problem} scope="col" class={startsGroup(props, place) ? "first" : undefined}>
                <span class={label.length > SHORT_LABEL ? "upright" : undefined}>{label}</span>
              </th>
            ))}
          </tr>
        </thead>
        {groupBy(selection.rows, ({ family }) => family).map(([family, rows]) => (
          <tbody key={family}>
            <tr>
              <th scope="rowgroup" colSpan={columns.length + 1}>
                <span>{family}</span>
              </th>
            </tr>
            {rows.map((row) => (
              <tr key={deviceName(row)}>
                <th scope="row">
                  <DeviceName {...props} row={row} />
                </th>
                {cellsOf(props, row)}
              </tr>
            ))}
          </tbody>
        ))}
      </table>
    </section>
  );
}
