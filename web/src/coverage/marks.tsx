/** Each kind of cell has a shape of its own, and not only a colour. */
import type { JSX } from "preact";
import type { CoverageCell, LibraryCoverage } from "tunedb";
import { figure } from "../words";

export const MARKS = {
  measured: { glyph: "◆", words: "measured" },
  imported: { glyph: "●", words: "imported" },
  listed_only: { glyph: "◐", words: "listed sizes only" },
  unmeasured: { glyph: "○", words: "unmeasured" },
  copied: { glyph: "=", words: "copied" },
  borrowed: { glyph: "←", words: "borrowed" },
  missing: { glyph: "×", words: "missing" },
} as const;

type Mark = keyof typeof MARKS;

export function markOf({ state, reach, evidence, copy_of }: CoverageCell): Mark {
  if (state !== "own") {
    return state;
  }
  if (copy_of !== undefined) {
    return "copied";
  }
  return reach === "listed" ? "listed_only" : (evidence ?? "imported");
}

export function Legend({ coverage }: { coverage: LibraryCoverage }): JSX.Element {
  const marks = (Object.keys(MARKS) as Mark[]).filter(
    (mark) => (mark !== "listed_only" && mark !== "copied") || coverage[mark] > 0,
  );
  return (
    <ul class="legend">
      {marks.map((mark) => (
        <li key={mark}>
          <span class={`cell ${mark}`} aria-hidden="true">
            {MARKS[mark].glyph}
          </span>
          <strong>{figure(coverage[mark])}</strong> {mark === "listed_only" && "of them for "}
          {mark === "copied" && "of them "}
          {MARKS[mark].words}
        </li>
      ))}
      {coverage.devices[0]?.cells[0]?.shapes !== undefined && (
        <li>A number counts tuned shapes.</li>
      )}
    </ul>
  );
}
