// What each view shows, and the same as its command gives it natively.
import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT, run } from "./programs.js";

const figure = (number) => number.toLocaleString("en-US");
const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Runs in the page, so that all of it is of one moment. Null while an answer is on its way. */
export function snapshot() {
  const more = [...document.querySelectorAll(".input-bar button")].find(({ textContent }) =>
    /^Show \d/.test(textContent),
  );
  more?.click();
  if (
    more ||
    !document.querySelector("main") ||
    document.querySelector("progress, [aria-busy=true]")
  ) {
    return null;
  }
  const texts = (root, selector) =>
    [...root.querySelectorAll(selector)].map((each) => each.textContent);
  const chosen = (label) =>
    [...document.querySelectorAll("label")].find((each) => each.textContent === label)?.control
      .value;
  const commands = [...document.querySelectorAll(".command > div > code")];
  return {
    chips: texts(document, ".chip-name").map((name) => name.replace(/ \(\d\)$/, "")),
    gpu: chosen("GPU"),
    line: document.querySelector("textarea")?.value,
    hasFewerTables: Boolean(chosen("Tables") || chosen("Other tables")),
    isPartial: document.querySelector(".partial") !== null,
    results: commands.map((code) => {
      const isEvaluation = code.textContent.startsWith("tunedb eval");
      const root = code.closest(isEvaluation ? ".card" : ".result, section");
      const own = root.cloneNode(true);
      for (const part of own.querySelectorAll(
        ".stale, .result, section.card, :scope > .halves > .card:last-child",
      )) {
        part.remove();
      }
      return {
        command: code.textContent,
        text: own.textContent,
        hasFailed: own.querySelector("[role=alert]") !== null,
        isCancelled: own.textContent.includes("was cancelled"),
      };
    }),
  };
}

/** For each command, from the objects that it prints, the texts that its view must have. */
const EXPECTED = {
  pick(answers, text) {
    const answer = answers.find(({ problem, arch }) => text.includes(`${problem} on ${arch}`));
    return answer
      ? [answer.summary, answer.pick ?? "", `policy: ${answer.policy}`]
      : [answers[0].problem];
  },
  coverage: ([
    {
      libraries: [{ holes, own, borrowed }],
    },
  ]) => [
    `${counted(holes, "hole")} in ${figure(holes + own)} cells`,
    `${figure(borrowed)} borrowed`,
  ],
  map: ([{ picks, points, arch }]) => [
    counted(picks.filter(({ pick }) => pick).length, "config"),
    `on ${arch}`,
    counted(points.length, "tuned point"),
    picks.toSorted((left, right) => right.cell_count - left.cell_count)[0].title,
  ],
  audit: ([{ calls, problems, shares }]) =>
    problems.length === 0
      ? ["No problem could be audited"]
      : [
          `in ${counted(calls, "call")} of ${counted(problems.length, "problem")}`,
          ...Object.entries(shares)
            .filter(([, share]) => share.problems > 0)
            .map(([grade, share]) => {
              const tenths = [-0.006, 0.006].map((error) =>
                Math.abs(share.time_percent + error).toFixed(1),
              );
              return new RegExp(`${grade === "none" ? "no kernel" : grade}(${tenths.join("|")})%`);
            }),
        ],
  compare: ([{ speedup }]) => [
    speedup === null ? "is timed in both" : `${speedup.toFixed(2)} times`,
  ],
  diff: ([{ changed, compared }]) => [
    `${changed ? figure(changed) : "None"} of ${counted(compared, "answer")}`,
  ],
  check: ([{ findings, totals }]) => [
    findings.length === 0
      ? "No findings"
      : `${counted(totals.error, "error")}, ${counted(totals.warning, "warning")}`,
  ],
  timings: ([{ sheets }]) => sheets.map(({ title }) => title),
  eval([{ tables }], text) {
    const cap = text.match(/Lost at (\d+)/)?.[1];
    const losses = tables
      .flatMap(({ folds }) => Object.values(folds))
      .map(({ methods }) =>
        Object.entries(methods).map(
          ([name, { regret }]) => `${name}${regret[cap - 1]?.toFixed(2)}%`,
        ),
      );
    return cap
      ? (losses.find((each) => each.length > 0 && each.every((loss) => text.includes(loss))) ??
          losses[0])
      : [];
  },
  gen: ([{ tables }]) => tables.map(({ table, cover }) => `${table}: a list of ${cover.length}`),
};

/** Runs a shown command in a shell, and compares. */
export function assertTrue({ command, text, hasFailed }, cwd) {
  const env = { PATH: `${join(ROOT, "build/bin")}:${process.env.PATH}` };
  const [, name] = command.match(/(?:.* && )?tunedb (\w+)/s);
  const withJson = name === "export" ? command : command.replace(`tunedb ${name}`, "$& --json");
  const { status, stdout, stderr } = run(["sh"], ["-c", withJson], { cwd, env });
  assert.equal(status === 2, hasFailed, `${command}\n${stderr}\n${text}`);
  if (hasFailed || name === "export") {
    return;
  }
  for (const expected of EXPECTED[name](stdout.trimEnd().split("\n").map(JSON.parse), text)) {
    const isShown = expected instanceof RegExp ? expected.test(text) : text.includes(expected);
    assert.ok(isShown, `${command} gives "${expected}", but the page has: ${text}`);
  }
}
