import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import type { EvaluatedTable, Scores } from "tunedb";
import { Chart } from "../parts/chart";
import { Choice } from "../parts/fields";
import type { PageProps } from "../view";

const USUAL_CAP = 5;
const STYLES = [
  { colour: "#d9822b", dashes: "6 3" },
  { colour: "#2fa39b", dashes: "2 3" },
  { colour: "#a07be8", dashes: "9 3 2 3" },
  { colour: "#3b82f6", dashes: "none" },
];
const FOLDS = [
  { value: "problem", text: "problems" },
  { value: "m", text: "whole values of M" },
];

function chartOf(methods: [string, Scores][], cap: number): Plot.PlotOptions {
  return {
    height: 250,
    marginLeft: 36,
    x: {
      label: "Configs in the list",
      domain: [1, 30],
      type: "log",
      ticks: [1, 2, 3, 5, 10, 20, 30],
      tickFormat: "d",
    },
    y: { label: "Mean speed lost, %", grid: true, zero: true, nice: true },
    marks: [
      Plot.ruleY([0], { strokeOpacity: 0.4 }),
      Plot.ruleX([cap], { strokeOpacity: 0.5 }),
      ...methods.flatMap(([, { regret }], position) => [
        Plot.line(
          regret.map((loss, rank) => [rank + 1, loss]),
          {
            stroke: STYLES[position]?.colour,
            strokeDasharray: STYLES[position]?.dashes,
            strokeWidth: 2,
          },
        ),
        Plot.dot([[cap, regret[cap - 1]]], { fill: STYLES[position]?.colour, r: 4 }),
      ]),
    ],
  };
}

function ScoreTable({ methods, cap }: { methods: [string, Scores][]; cap: number }): JSX.Element {
  return (
    <table class="figures">
      <thead>
        <tr>
          <th scope="col">Method</th>
          {[`Lost at ${cap}`, "Covered", "Within 1% from"].map((title) => (
            <th key={title} scope="col" class="number">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {methods.map(([name, { regret, coverage, shortest }], position) => (
          <tr key={name}>
            <th scope="row">
              <svg width="26" height="8" aria-hidden="true">
                <path
                  d="M0 4H26"
                  stroke={STYLES[position]?.colour}
                  stroke-dasharray={STYLES[position]?.dashes}
                  stroke-width="2"
                />
              </svg>{" "}
              {name}
            </th>
            <td class="number">{regret[cap - 1]?.toFixed(2)}%</td>
            <td class="number">{coverage[cap - 1]?.toFixed(1)}%</td>
            <td class="number">{shortest ?? `over ${regret.length}`}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Curves({ route, edit, table }: PageProps & { table: EvaluatedTable }): JSX.Element {
  const folds = route.folds === "m" ? "m" : "problem";
  const methods = Object.entries(table.folds[folds].methods);
  const longest = methods[0]?.[1].regret.length ?? 1;
  const cap = Math.max(1, Math.min(longest, Math.floor(Number(route.cap)) || USUAL_CAP));
  return (
    <>
      <div class="toolbar">
        <Choice
          label="Held out"
          value={folds}
          options={FOLDS}
          onChange={(chosen) => edit({ folds: chosen })}
        />
        <label class="slider">
          Cap
          <input
            type="range"
            aria-label="Cap"
            min={1}
            max={longest}
            value={cap}
            onInput={(event) => edit({ cap: event.currentTarget.value })}
          />
          <output>{cap}</output>
        </label>
      </div>
      {methods.length === 0 ? (
        <p class="quiet">
          All problems fall into one fold, so none can be scored. Measure more of them.
        </p>
      ) : (
        <>
          <Chart
            label="Speed lost against the length of the list, for each method"
            options={() => chartOf(methods, cap)}
            inputs={[table, folds, cap]}
          />
          <ScoreTable methods={methods} cap={cap} />
        </>
      )}
    </>
  );
}
