import type { JSX } from "preact";
import type { Answer, Candidate } from "tunedb";
import { Listed } from "../parts/text";

function bySweep(left: Candidate, right: Candidate): number {
  return (left.sweep ?? Number.MAX_SAFE_INTEGER) - (right.sweep ?? Number.MAX_SAFE_INTEGER);
}

function Share({ percent }: { percent: number | undefined }): JSX.Element | null {
  return percent === undefined ? null : (
    <span class="share">
      <span class="track">
        <span style={{ width: `${percent}%` }} />
      </span>
      {percent.toFixed(1)}%
    </span>
  );
}

function speedOf({ tflops, expected }: Candidate): string | undefined {
  if (tflops !== undefined) {
    return `${tflops.toPrecision(4)} TFLOP/s measured`;
  }
  return expected === undefined
    ? undefined
    : `${(100 * expected).toFixed(1)}% of the best expected`;
}

function Row({ candidate, answer }: { candidate: Candidate; answer: Answer }): JSX.Element {
  const { sweep, index, tile, table, rejected, remark } = candidate;
  const isOfPickedTable = (table ?? answer.table) === answer.table;
  const isPicked = isOfPickedTable && index === answer.pick_index;
  const config = candidate.label ?? candidate.config;
  const notes = [
    isPicked && "picked",
    !isOfPickedTable && table,
    speedOf(candidate),
    rejected ? `rejected: ${remark}` : remark,
  ].filter(Boolean);
  const unpicked = remark ? "quiet" : undefined;
  return (
    <tr class={isPicked ? "picked" : unpicked}>
      <td class="number">{sweep ?? "–"}</td>
      <td class="number">{index}</td>
      <td>
        <code title={candidate.config}>
          <Listed text={config} />{" "}
        </code>
      </td>
      <td>{tile && `${tile.m} × ${tile.n} × ${tile.k}`}</td>
      <td class="number">
        <Share percent={candidate.padding_percent} />
      </td>
      <td class="note">{notes.join("; ")}</td>
    </tr>
  );
}

function orderOf({ suggestion, candidates }: Answer): string {
  if (suggestion) {
    return "in the order that tunedb suggests";
  }
  if (candidates.length === 1) {
    return "";
  }
  return candidates[0]?.table
    ? "in the order that the library lists them"
    : "in the order that quick tuning tries them";
}

export function Candidates({ answer }: { answer: Answer }): JSX.Element {
  return (
    <div class="card">
      <h3>
        Candidates <span class="quiet">{orderOf(answer)}</span>
      </h3>
      <section
        class="scroll"
        aria-label={`Candidates on ${answer.arch} under ${answer.policy}`}
        tabIndex={0}
      >
        <table class="candidates">
          <thead>
            <tr>
              <th class="number">Sweep</th>
              <th class="number">Entry</th>
              <th>Config</th>
              <th>Tile</th>
              <th class="number">Padding</th>
              <th>Note</th>
            </tr>
          </thead>
          <tbody>
            {answer.candidates.toSorted(bySweep).map((candidate, position) => (
              <Row key={position} candidate={candidate} answer={answer} />
            ))}
          </tbody>
        </table>
      </section>
    </div>
  );
}
