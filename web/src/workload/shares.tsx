import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import type { Grade, Share } from "tunedb";
import { Chart } from "../parts/chart";
import { figure, percent } from "../words";
import { GRADES } from "./grades";

export function Shares({ shares }: { shares: Record<Grade, Share> }): JSX.Element {
  const grades = (Object.keys(GRADES) as Grade[]).filter((grade) => shares[grade].problems > 0);
  const bars = grades.flatMap((grade) => [
    { grade, weight: "Time", share: shares[grade].time_percent },
    { grade, weight: "FLOPs", share: shares[grade].flops_percent },
    { grade, weight: "Calls", share: shares[grade].calls_percent },
  ]);
  const options = (width: number): Plot.PlotOptions => ({
    height: 120,
    marginLeft: 44,
    marginTop: 0,
    marginBottom: 24,
    x: { domain: [0, 100], label: null, tickFormat: (tick: number) => `${tick}%`, ticks: 5 },
    y: { domain: ["Time", "FLOPs", "Calls"], label: null, tickSize: 0 },
    marks: [
      Plot.barX(bars, {
        x: "share",
        y: "weight",
        fill: ({ grade }: { grade: Grade }) => GRADES[grade].colour,
        stroke: "var(--card)",
      }),
      Plot.textX(
        bars,
        Plot.stackX({
          x: "share",
          y: "weight",
          fill: "#111",
          text: ({ grade, share }: (typeof bars)[number]) =>
            share * width > 8000 ? GRADES[grade].words : "",
        }),
      ),
    ],
  });
  return (
    <>
      <Chart label="The shares of the table below, as bars" options={options} inputs={[shares]} />
      <table class="figures">
        <thead>
          <tr>
            <th scope="col">Grade</th>
            {["Time", "FLOPs", "Calls", "Problems"].map((title) => (
              <th key={title} scope="col" class="number">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {grades.map((grade) => (
            <tr key={grade}>
              <th scope="row">
                <span class="swatch" style={{ background: GRADES[grade].colour }} />{" "}
                {GRADES[grade].words}
              </th>
              <td class="number">{percent(shares[grade].time_percent)}</td>
              <td class="number">{percent(shares[grade].flops_percent)}</td>
              <td class="number">{percent(shares[grade].calls_percent)}</td>
              <td class="number">{figure(shares[grade].problems)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
