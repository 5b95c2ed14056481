// The searches of one table, against upstream's own answers and against obvious ones.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { load } from "tunedb";
import { table } from "../support/logic.js";
import { hierarchical, leastDistance, nearestCells, squaredDistance } from "../support/matcher.js";
import {
  corpus,
  groupBy,
  NATIVE,
  needsCorpus,
  picks,
  readTsv,
  scratch,
} from "../support/programs.js";
import { seeded } from "../support/tables.js";

const tunedb = await load();
const asTable = (sizes) => `m n batch k\n${sizes.map((size) => size.join(" ")).join("\n")}`;
const indicesOf = ({ candidates }) => candidates.map(({ index }) => index);

function search(database, sizes, top, kdTree, period) {
  const libraryOptions = { "table-only": true, "kd-tree": kdTree, "reject-every": period };
  return database.pickAll(asTable(sizes), { top, libraryOptions });
}

function checkVectors(lines, top, answers) {
  assert.equal(answers.length, lines.length);
  for (const [position, line] of lines.entries()) {
    const answer = answers[position];
    const isUndefined = answer.trail.some(({ step }) => step === "defect");
    const listed = indicesOf(answer).join() || (top === 1 ? "-1" : "-");
    assert.equal(isUndefined ? "undef" : listed, line[`top${top}`], JSON.stringify(line));
    if (top === 1 && !isUndefined) {
      assert.equal(answer.row?.index ?? -1, Number(line.row), JSON.stringify(line));
    }
  }
}

test("every line of upstream's vectors, in both builds", needsCorpus, () => {
  const all = readdirSync(corpus("hipblaslt/vectors")).flatMap((name) =>
    readTsv(corpus(`hipblaslt/vectors/${name}`)),
  );
  assert.equal(all.length, 14_400);
  for (const [file, ofFile] of groupBy(all, (line) => line.file)) {
    const database = tunedb.open([
      { name: "table.yaml", contents: readFileSync(corpus(`hipblaslt/${file}`)) },
    ]);
    const stored = join(scratch({ "table.tdb": database.bytes() }), "table.tdb");
    for (const lines of groupBy(ofFile, ({ path, reject }) => `${path} ${reject}`).values()) {
      const [{ path, reject }] = lines;
      const kdTree = path === "kd" ? "on" : "off";
      const sizes = lines.map(({ m, n, batch, k }) => [m, n, batch, k]);
      for (const top of [1, 5]) {
        const options = [
          "--table-only",
          `--kd-tree=${kdTree}`,
          `--reject-every=${reject}`,
          `--top=${top}`,
        ];
        checkVectors(
          lines,
          top,
          picks(NATIVE, ["--db", stored, ...options, "--problems=-"], { input: asTable(sizes) }),
        );
        checkVectors(lines, top, search(database, sizes, top, kdTree, reject));
      }
    }
    database.close();
  }
});

test("a file of the dict vintage switches its own kd-tree on", needsCorpus, () => {
  const lines = readTsv(corpus("hipblaslt/vectors/gfx1201.tsv")).filter(
    ({ path }) => path === "kd",
  );
  const input = asTable(lines.map(({ m, n, batch, k }) => [m, n, batch, k]));
  checkVectors(
    lines,
    5,
    picks(
      NATIVE,
      ["--db", corpus("hipblaslt/derived"), "--table-only", "--top=5", "--problems=-"],
      { input },
    ),
  );
});

function randomCase(random, kind, hasTwins) {
  const spread = random.choose([4, 40, 3000]);
  const side = () => random.choose([1 + random.below(spread), 1 << random.below(8)]);
  const batches = random.choose([[1], [1], [1, 1, 1, 4], [2, 8]]);
  const made = Array.from({ length: 1 + random.below(random.choose([6, 60, 700])) }, () => ({
    size: [side(), side(), random.choose(batches), 2 + 2 * random.below(6)],
    solution: random.below(24),
  }));
  const rows = hasTwins
    ? made
    : [...groupBy(made, ({ size }) => size.join()).values()].map(([row]) => row);
  const contents = table({ kind, rows: rows.map(({ size, solution }) => [size, solution]) });
  const sizes = Array.from({ length: 30 }, () => [
    side() + random.below(2),
    side() * random.choose([1, 1, 3]),
    random.choose([1, 1, 1, 3, 9]),
    1 + random.below(14),
  ]);
  const period = random.choose([0, 0, 2, 3]);
  const accepts = (solution) => period === 0 || solution % period !== 0;
  return {
    rows,
    sizes,
    period,
    accepts,
    database: tunedb.open([{ name: "table.yaml", contents }]),
  };
}

test("both searches of seeded grids equal the obvious ones", () => {
  const random = seeded(11);
  let byTree = 0;
  for (let round = 0; round < 240; round++) {
    const kdTree = round % 3 === 0 ? "on" : "off";
    const { rows, sizes, period, accepts, database } = randomCase(
      random,
      "GridBased",
      round % 3 === 1,
    );
    const top = random.choose([1, 1, 2, 7, 40]);
    for (const [position, answer] of search(database, sizes, top, kdTree, period).entries()) {
      const usesTree = kdTree === "on" && sizes[position][2] === 1;
      const expected = (usesTree ? nearestCells : hierarchical)(
        rows,
        sizes[position],
        top,
        accepts,
      );
      byTree += usesTree && expected !== undefined;
      if (expected !== undefined) {
        assert.deepEqual(indicesOf(answer), expected, `round ${round}, ${sizes[position]}`);
      }
    }
    database.close();
  }
  assert.ok(byTree > 500, `${byTree} by kd-tree`);
});

test("the Euclidean search finds a nearest accepted row, whatever the batch", () => {
  const random = seeded(12);
  for (let round = 0; round < 40; round++) {
    const { rows, sizes, period, accepts, database } = randomCase(random, "Euclidean", true);
    for (const [position, { row }] of search(database, sizes, 3, "off", period).entries()) {
      assert.equal(
        row && squaredDistance(rows[row.index].size, sizes[position]),
        leastDistance(rows, sizes[position], accepts),
      );
    }
    database.close();
  }
});

test("each kind of table has its own rule", () => {
  const pick = (kind, rows, size, period = 0) =>
    search(
      tunedb.open([{ name: "t.yaml", contents: table({ kind, rows }) }]),
      [size],
      5,
      "off",
      period,
    ).map((answer) => `${answer.match} ${indicesOf(answer)}`)[0];
  const twins = [
    [[8, 8, 1, 8], 1, 5],
    [[8, 8, 1, 8], 2, 9.5],
    [[90, 8, 1, 8], 0],
  ];
  assert.equal(pick("Equality", twins, [8, 8, 1, 8]), "exact 2");
  assert.equal(pick("Equality", twins, [8, 8, 1, 8], 2), "none ");
  assert.equal(pick("Equality", twins, [8, 8, 2, 8]), "none ");
  assert.equal(pick("Equality", twins, [99, 99, 1, 99]), "none ");
  assert.equal(pick("Euclidean", twins, [8, 9, 1, 8]), "nearest 2");
  // The scan stops where M alone is as far as the best, before it meets the faster twin.
  assert.equal(pick("Euclidean", twins, [9, 8, 1, 8]), "nearest 1");
  assert.equal(pick("Euclidean", twins, [40, 8, 1, 8], 2), "nearest 1");
  assert.equal(pick("Ratio", twins, [40, 8, 1, 8]), "nearest 0");
  const corners = [
    [[20, 20, 1, 10], 0],
    [[10, 27, 1, 10], 1],
  ];
  assert.equal(pick("Euclidean", corners, [10, 10, 1, 10]), "nearest 0");
  assert.equal(pick("Manhattan", corners, [10, 10, 1, 10]), "nearest 1");
  assert.equal(pick("JSD", corners, [10, 10, 1, 10]), "undetermined ");
  const ranges = [
    [[5, -1, 1, 8, 1, 1, 1, -1], 1],
    [[-1, 6, 1, 8, 1, 1, 1, -1], 2],
  ];
  assert.equal(pick("Range", ranges, [6, 8, 1, 99]), "exact 2");
  assert.equal(pick("Range", ranges, [6, 8, 1, 99], 2), "none ");
  assert.equal(pick("Range", ranges, [7, 1, 1, 1]), "exact 1");
  assert.equal(pick("Range", ranges, [7, 9, 1, 1]), "none ");
});
