/** A canvas of cells, with a cursor that the pointer and the arrow keys move. */
import type { JSX } from "preact";
import { type Inputs, useLayoutEffect, useRef } from "preact/hooks";

/** Rows count from the top. */
export interface GridCell {
  column: number;
  row: number;
}

interface GridCanvasProps {
  label: string;
  columns: number;
  rows: number;
  width: number;
  height: number;
  /** In CSS pixels. */
  draw(context: CanvasRenderingContext2D): void;
  inputs: Inputs;
  cursor: GridCell | undefined;
  onPoint(cell: GridCell): void;
  onOpen?(cell: GridCell): void;
}

export const ARROWS: Record<string, GridCell> = {
  ArrowLeft: { column: -1, row: 0 },
  ArrowRight: { column: 1, row: 0 },
  ArrowUp: { column: 0, row: -1 },
  ArrowDown: { column: 0, row: 1 },
};

const LONG_STEP = 8;

export function GridCanvas(props: GridCanvasProps): JSX.Element {
  const { label, columns, rows, width, height, cursor, onPoint, onOpen } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (context) {
      context.canvas.width = Math.round(width * devicePixelRatio);
      context.canvas.height = Math.round(height * devicePixelRatio);
      context.scale(devicePixelRatio, devicePixelRatio);
      props.draw(context);
    }
  }, [width, height, ...props.inputs]);

  const inside = (column: number, row: number): GridCell => ({
    column: Math.max(0, Math.min(columns - 1, Math.floor(column))),
    row: Math.max(0, Math.min(rows - 1, Math.floor(row))),
  });
  const cellAt = ({ offsetX, offsetY }: MouseEvent): GridCell =>
    inside((offsetX / width) * columns, (offsetY / height) * rows);
  const current = cursor ?? inside(columns / 2, rows / 2);

  function press(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    const step = event.shiftKey ? LONG_STEP : 1;
    if (arrow) {
      event.preventDefault();
      onPoint(inside(current.column + step * arrow.column, current.row + step * arrow.row));
    } else if (event.key === "Enter") {
      onOpen?.(current);
    }
  }

  return (
    <div class="grid-canvas" style={{ width, height }}>
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label={`${label}. The arrow keys move a cursor${onOpen ? ", and Enter opens its pick" : ""}.`}
        onPointerMove={(event) => onPoint(cellAt(event))}
        onClick={(event) => onOpen?.(cellAt(event))}
        onFocus={() => onPoint(current)}
        onKeyDown={press}
      />
      {cursor && (
        <span
          class="cursor"
          style={{
            left: ((cursor.column + 0.5) * width) / columns,
            top: ((cursor.row + 0.5) * height) / rows,
          }}
        />
      )}
    </div>
  );
}
