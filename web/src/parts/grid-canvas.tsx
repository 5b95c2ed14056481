/** A canvas of cells, with a cursor that the pointer and the arrow keys move. */
import type { JSX } from "preact";
import { type Inputs, useLayoutEffect, useRef } from "preact/hooks";

/** From 0 to 1, from the top left. */
export interface Position {
  across: number;
  down: number;
  isPointer?: boolean;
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
  cursor: Position | undefined;
  onPoint(position: Position): void;
  /** Opens what the cursor stands for. A click's own place is rounded, and may be in another cell. */
  onOpen?(): void;
}

export const ARROWS: Record<string, { column: number; row: number }> = {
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

  const inside = (place: number, count: number): number =>
    (Math.max(0, Math.min(count - 1, Math.floor(place))) + 0.5) / count;
  const moved = (right: number, lower: number): Position => ({
    across: inside((cursor?.across ?? 0.5) * columns + right, columns),
    down: inside((cursor?.down ?? 0.5) * rows + lower, rows),
  });

  function point({ offsetX, offsetY }: PointerEvent): void {
    onPoint({ across: offsetX / width, down: offsetY / height, isPointer: true });
  }

  function press(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    const step = event.shiftKey ? LONG_STEP : 1;
    if (arrow) {
      event.preventDefault();
      onPoint(moved(step * arrow.column, step * arrow.row));
    } else if (event.key === "Enter") {
      onOpen?.();
    }
  }

  return (
    <div class="grid-canvas" style={{ width, height }}>
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label={`${label}. The arrow keys move a cursor${onOpen ? ", and Enter opens its pick" : ""}.`}
        onPointerMove={point}
        onPointerDown={point}
        onClick={onOpen}
        onFocus={() => cursor ?? onPoint(moved(0, 0))}
        onKeyDown={press}
      />
      {cursor && (
        <span
          class="cursor"
          style={{
            left: cursor.across * width,
            top: cursor.down * height,
          }}
        />
      )}
    </div>
  );
}
