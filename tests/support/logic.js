// Small logic files of both vintages.
export const NAME = "gfx942_Cijk_Alik_Bjlk_ZB.yaml";
const TYPE = {
  ComplexConjugateA: false,
  ComplexConjugateB: false,
  DataType: 3,
  TransposeA: true,
  TransposeB: true,
};
export const GRID = [
  [64, 64, 1, 32],
  [64, 64, 8, 32],
  [128, 64, 1, 32],
];

const block = (entries, first, rest) =>
  Object.entries(entries)
    .map(([key, value], each) => `${each === 0 ? first : rest}${key}: ${value}\n`)
    .join("");

const solutionOf = (parameters, each) => ({
  ...parameters,
  SolutionIndex: each,
  SolutionNameMin: `Cijk_Alik_Bjlk_ZB_${each}`,
});

const rowsOf = (sizes, first, rest) =>
  sizes
    .map(
      (size, each) => `${each === 0 ? first : rest}- - [${size.join(", ")}]\n${rest}  - [0, 1.5]\n`,
    )
    .join("");

export function listLogic({
  header = "gfx942",
  type,
  solutions = [{ DepthU: 8 }],
  sizes = GRID,
  kind = "GridBased",
} = {}) {
  const written = solutions.map((each, position) =>
    block(solutionOf(each, position), position === 0 ? "- - " : "  - ", "    "),
  );
  return (
    `- {MinimumRequiredVersion: 4.33.0}\n- aquavanjaram\n- ${header}\n- [Device 0049]\n` +
    `${block({ ...TYPE, ...type }, "- ", "  ")}${written.join("")}- [2, 3, 0, 1]\n` +
    `${rowsOf(sizes, "- ", "  ")}- null\n- null\n- DeviceEfficiency\n${kind ? `- ${kind}\n` : ""}`
  );
}

export function dictLogic({
  header = "",
  defaults = { Unknown: "[1, 2]" },
  solutions = [{ DepthU: 8 }],
} = {}) {
  const written = solutions.map((each, position) => block(solutionOf(each, position), "- ", "  "));
  return (
    `# Größe\nMinimumRequiredVersion: 5.0.0\nArchitectureName: gfx942\n${header}DeviceNames: [Device 0049]\n` +
    `ProblemType:\n  DataType: 2\n  TransposeA: True\nDefaultSolution:\n${block(defaults, "  ", "  ")}` +
    `Solutions:\n${written.join("")}ExactLogic:\n${rowsOf(GRID, "", "")}LibraryType: GridBased\n`
  );
}

const HALF = {
  DataType: 4,
  ComputeDataType: 0,
  HighPrecisionAccumulate: true,
  TransposeA: false,
  TransposeB: false,
};
const TILE = {
  MacroTile0: 64,
  MacroTile1: 32,
  DepthU: 16,
  GlobalReadVectorWidthA: 1,
  GlobalReadVectorWidthB: 1,
};

/**
 * A file of the dict vintage for f16 NN, with a value on each line. A row is its size and then its
 * solution and speed. With no `solutions`, there are as many plain ones as the rows need.
 */
export function table({
  kind = "GridBased",
  rows = [[[64, 64, 1, 64], 0]],
  type,
  solutions,
  name = "k",
  ...header
} = {}) {
  const listed =
    solutions ??
    Array.from({ length: 1 + Math.max(0, ...rows.map(([, each]) => each)) }, () => ({}));
  const json = (entries) =>
    Object.fromEntries(
      Object.entries(entries)
        .filter(([, value]) => value !== undefined)
        .map(([key, value]) => [key, JSON.stringify(value)]),
    );
  return [
    block(
      json({
        MinimumRequiredVersion: "5.0.0",
        ScheduleName: "test",
        ArchitectureName: "gfx942",
        DeviceNames: ["Device 0049"],
        ...header,
      }),
      "",
      "",
    ),
    `ProblemType:\n${block(json({ ...HALF, ...type }), "  ", "  ")}Solutions:\n`,
    ...listed.map((each, position) =>
      block(
        json({ SolutionIndex: position, SolutionNameMin: `${name}${position}`, ...TILE, ...each }),
        "- ",
        "  ",
      ),
    ),
    "ExactLogic:\n",
    ...rows.map(
      ([size, solution, speed = 1]) => `- - [${size.join(", ")}]\n  - [${solution}, ${speed}]\n`,
    ),
    `LibraryType: ${kind}\n`,
  ].join("");
}

/** A file for installed bf16 solutions, made from their names, with a parameter that no name has. */
export function logicOfInstalled(ArchitectureName, candidates) {
  const solutions = candidates.map(({ config }, position) => {
    const numbers = (setting) => new RegExp(`_${setting}(\\d[\\dx_]*)`).exec(config)[1];
    const [MacroTile0, MacroTile1, DepthU] = numbers("MT").split(/[x_]/).map(Number);
    const WorkGroup = numbers("WG").split("_", 3).map(Number);
    const GlobalSplitU = Number.parseInt(numbers("GSU"), 10);
    const known = { MacroTile0, MacroTile1, DepthU, WorkGroup, GlobalSplitU };
    return { ...known, SolutionNameMin: config.replace("_AFC1", ""), OnlyInSource: position };
  });
  const type = { DataType: 7, TransposeA: true, UseBias: 1, UseScaleAlphaVec: 1 };
  return table({ ArchitectureName, type, solutions });
}

/** The line, from 1, of the last `needle`. */
export const lineOf = (text, needle) => text.slice(0, text.lastIndexOf(needle)).split("\n").length;
