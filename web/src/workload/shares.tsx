import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import type { Audit, BriefAnswer, Grade } from "tunedb";
import { Chart } from "../parts/chart";
import { figure, share } from "../words";
import { GRADES } from "./grades";

type Report = Audit<BriefAnswer>;

const BAR_HEIGHT = 34;

function chartOf(audit: Report, grades: Grade[], width: number): Plot.PlotOptions {
  const bars = audit.libraries.flatMap(({ title, shares }) =>
    grades.map((grade) => ({
      grade,
      title,
      share: (100 * shares[grade].time_us) / (audit.time_us || 1),
    })),
  );
  type Bar = (typeof bars)[number];
  return {
    height: 26 + BAR_HEIGHT * audit.libraries.length,
    marginLeft: 12 + 6 * Math.max(...audit.libraries.map(({ title }) => title.length)),
    marginTop: 0,
    marginBottom: 24,
    x: { domain: [0, 100], label: null, tickFormat: (tick: number) => `${tick}%`, ticks: 5 },
    y: { domain: audit.libraries.map(({ title }) => title), label: null, tickSize: 0 },
    marks: [
      Plot.barX(bars, {
        x: "share",
        y: "title",
        fill: ({ grade }: Bar) => GRADES[grade].colour,
        stroke: "var(--card)",
      }),
      Plot.textX(
        bars,
        Plot.stackX({
          x: "share",
          y: "title",
          fill: "#111",
          text: (bar: Bar) => (bar.share * width > 10000 ? GRADES[bar.grade].words : ""),
        }),
      ),
    ],
  };
}

/** Shares are worked out from the amounts, so that they are rounded only once. */
export function Shares({ audit }: { audit: Report }): JSX.Element {
  const { shares, time_us, flops, calls } = audit;
  const grades = (Object.keys(GRADES) as Grade[]).filter((grade) => shares[grade].problems > 0);
  const libraries = audit.libraries.length > 1 ? audit.libraries : [];
  const titles = [
    "Time",
    ...libraries.map(({ title }) => `in ${title}`),
    "FLOPs",
    "Calls",
    "Problems",
  ];
  const figuresOf = (grade: Grade): string[] => [
    share(shares[grade].time_us, time_us),
    ...libraries.map((own) => share(own.shares[grade].time_us, time_us)),
    share(shares[grade].flops, flops),
    share(shares[grade].calls, calls),
    figure(shares[grade].problems),
  ];
  return (
    <div class="card stack">
      <h3>Time by library and grade</h3>
      <Chart
        label="The times of the table below, as bars"
        options={(width) => chartOf(audit, grades, width)}
        inputs={[audit]}
      />
      <section class="scroll" aria-label="Shares" tabIndex={0}>
        <table class="figures">
          <thead>
            <tr>
              <th scope="col">Grade</th>
              {titles.map((title) => (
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
                {figuresOf(grade).map((text, column) => (
                  <td key={column} class="number">
                    {text}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </div>
  );
}
