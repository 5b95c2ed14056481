import * as Plot from "@observablehq/plot";
import type { JSX, RefObject } from "preact";
import { type Inputs, useLayoutEffect, useRef, useState } from "preact/hooks";

/** An element's width, as it changes. */
export function useWidth<Target extends HTMLElement>(): [RefObject<Target>, number] {
  const element = useRef<Target>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const target = element.current as Target;
    const measure = (): void => setWidth(target.clientWidth);
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(target);
    measure();
    return () => observer.disconnect();
  }, []);
  return [element, width];
}

interface ChartProps {
  /** What the chart shows, for those who cannot see it. */
  label: string;
  options(width: number): Plot.PlotOptions;
  inputs: Inputs;
}

export function Chart({ label, options, inputs }: ChartProps): JSX.Element {
  const [frame, width] = useWidth<HTMLDivElement>();
  useLayoutEffect(() => {
    if (width > 0) {
      const chart = Plot.plot({ width, style: { fontSize: "11px" }, ...options(width) });
      chart.setAttribute("aria-hidden", "true");
      frame.current?.replaceChildren(chart);
    }
  }, [width, ...inputs]);
  return <div ref={frame} class="chart" role="img" aria-label={label} />;
}
