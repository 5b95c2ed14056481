// `tunedb logic`, in both builds.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { dictLogic, GRID, listLogic, NAME } from "../support/logic.js";
import { BUILDS, corpus, needsCorpus, run, scratch, succeed } from "../support/programs.js";

const HOLED = [...GRID, [256, 64, 4, 32], [256, 64, 2, 32]];
const CC = "gfx942_Cijk_AlikC_BjlkC_ZB.yaml";
const read = (...path) => readFileSync(join(...path), "utf8");
const asCc = (text) =>
  text
    .replaceAll("_Alik_Bjlk_", "_AlikC_BjlkC_")
    .replace(/(ComplexConjugate.): false/g, "$1: true");

for (const [name, build] of BUILDS) {
  const logic = (cwd, ...words) => run(build, ["logic", ...words], { cwd });
  const json = (cwd, ...words) =>
    JSON.parse(succeed(build, ["logic", ...words, "--json"], { cwd }));
  const scope = (text, ...options) =>
    logic(scratch({ [NAME]: text }), "scope", NAME, "-o", "-", ...options);

  describe(name, () => {
    test("scope edits a file in place", () => {
      const cwd = scratch({ [NAME]: listLogic() });
      succeed(build, ["logic", "scope", NAME, "--cus", "80", "-o", NAME], { cwd });
      assert.match(read(cwd, NAME), /CUCount: 80/);
    });

    test("scan counts cells and batches, and goes on past a file that it cannot read", () => {
      const cwd = scratch({
        "t/a/grid.yaml": listLogic({
          sizes: HOLED,
          header: "{Architecture: gfx942, CUCount: 80, UseKdTree: yes}",
        }),
        "t/b.yaml": "- [",
        "t/classic.yaml": listLogic({ kind: null }),
        "t/dict.yaml": `\uFEFF${dictLogic({ header: "CUCount:\n" }).replaceAll("\n", "\r\n")}`,
        "t/EXPERIMENTAL/skipped.yaml": "]",
        "t/quoted.yaml": listLogic({ header: "'{Architecture: gfx942, CUCount: 80}'" }),
      });
      const { status, stdout, stderr } = logic(cwd, "scan", "t", "--json");
      const { tables } = JSON.parse(stdout);
      assert.equal(status, 2);
      assert.deepEqual(
        tables.map((each) =>
          [each.vintage, each.arch, each.cus, each.kind, each.rows, each.cells, each.batches].join(
            " ",
          ),
        ),
        [
          "list gfx942 80 GridBased 5 3 1,2,4,8",
          "classic gfx942  Euclidean 3 2 1,8",
          "dict gfx942  GridBased 3 2 1,8",
          "list gfx942  GridBased 3 2 1,8",
        ],
      );
      assert.deepEqual(tables[0].cells_without_batch_1, [{ m: 256, n: 64, line: 20 }]);
      assert.match(
        stderr,
        /grid.yaml:20: the kd-tree is on.*b.yaml:\d: this is not valid YAML.*quoted string.*1 of 5 files/s,
      );
    });

    test("a bad file is refused with its line and cause", () => {
      const good = listLogic();
      for (const [text, message] of [
        ["", /the file is empty/],
        ["a: 1\n", /not a logic file/],
        [good.slice(0, good.indexOf("- null")), /8 of a logic file's 9 or more items/],
        [good.replace("[0, 1.5]", "[1, 1.5]"), /:15: the row names solution 1, but .* there are 1/],
        [good.replace("64, 1, 32", "64, 1"), /:14: a row must be \[\[4 whole numbers/],
        [listLogic({ kind: "Grid" }), /:23: LibraryType must be/],
        [listLogic({ header: "{Architecture: gfx942, CUCount: many}" }), /:3: CUCount must be/],
        [`${good}---\n${good}`, /:24: a second YAML document/],
        [`${"[".repeat(100000)}`, /nested deeper than the limit of 64/],
        ["- &a [*a]\n", /:1: the alias has no whole anchor/],
        [
          Buffer.from("# a\n# \xff\n- a", "latin1"),
          /:2: this is not valid YAML: invalid leading UTF-8/,
        ],
      ]) {
        const { status, stderr } = logic(scratch({ "x.yaml": text }), "scan", "x.yaml");
        assert.equal(status, 2);
        assert.match(stderr, message);
      }
    });

    test("scope changes the header and no other byte", () => {
      const both = "{Architecture: gfx942, CUCount: 228, UseKdTree: true}";
      const on = ["--cus", "228", "--kd-tree", "on"];
      for (const header of [
        "gfx942",
        "'{Architecture: gfx942, CUCount: 80}'",
        both.replace("228", "20").replace("true", "no"),
      ]) {
        assert.equal(scope(listLogic({ header }), ...on).stdout, listLogic({ header: both }));
      }
      const scoped = dictLogic({ header: "CUCount: 228\nUseKdTree: true\n" });
      assert.equal(scope(dictLogic(), ...on).stdout, scoped);
      assert.equal(scope(dictLogic({ header: "CUCount:\n" }), ...on).stdout, scoped);
      const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
      assert.equal(scope(windows(dictLogic()), ...on).stdout, windows(scoped));
      assert.equal(scope(scoped, "--cus", "any").stdout, scoped.replace("228", "null"));
      const mapped = listLogic({
        solutions: [8, 4, -1].map((WorkGroupMappingXCC) => ({ WorkGroupMappingXCC })),
      });
      assert.match(scope(mapped, "--cus", "228").stderr, /will reject 1 solution,/);
    });

    test("scope refuses a kd-tree that would crash", () => {
      const cwd = scratch({ [NAME]: listLogic({ sizes: HOLED }) });
      const { status, stderr } = logic(cwd, "scope", NAME, "--kd-tree", "on", "-o", "out.yaml");
      assert.deepEqual([status, existsSync(join(cwd, "out.yaml"))], [2, false]);
      assert.match(stderr, /:20: the kd-tree would crash on 1 cell .* M=256 N=64/);
      assert.match(
        scope(listLogic({ kind: "Equality" }), "--kd-tree", "on").stderr,
        /only a GridBased/,
      );
    });

    test("derive writes the five conjugate files, each in its source's vintage", () => {
      const cwd = scratch({
        [NAME]: dictLogic(),
        "x_Ailk_Bjlk_Z.yaml": listLogic({ type: { TransposeA: false } }),
        "x_Alik_Bljk_Z.yaml": listLogic({ type: { TransposeB: false } }),
        "x_Ailk_Bljk_Z.yaml": listLogic({ type: { TransposeA: false, TransposeB: false } }),
      });
      assert.equal(json(cwd, "derive", ...readdirSync(cwd), "-o", "out").files.length, 5);
      assert.deepEqual(
        readdirSync(join(cwd, "out")).map((file) => file.match(/A.*_B[a-zC]+/)[0]),
        ["AlikC_BjlkC", "AlikC_Bjlk", "Alik_BjlkC", "Ailk_BjlkC", "AlikC_Bljk"],
      );
      const added = "  ComplexConjugateA: true\n  ComplexConjugateB: true\n  DataType";
      assert.equal(read(cwd, "out", CC), asCc(dictLogic()).replace("  DataType", added));
      const real = scratch({ [NAME]: listLogic({ type: { DataType: 4 } }) });
      assert.match(logic(real, "derive", NAME, "-o", "out").stderr, /:7: DataType is not complex/);
    });

    test("the CC file takes its overrides from the reference, across vintages", () => {
      const solution = (DepthU, ClusterLocalRead, more) => ({ ClusterLocalRead, DepthU, ...more });
      const own = (solutions) =>
        dictLogic({ defaults: { ClusterLocalRead: 1, Wide: true }, solutions });
      const reference = (solutions) =>
        listLogic({ solutions: solutions.map((each) => ({ ...each, Wide: "yes" })) });
      const cwd = scratch({
        [NAME]: own([{ DepthU: 8 }, { DepthU: 16 }, { DepthU: 32 }, solution(8, 0)]),
        "tt.yaml": reference([solution(16, 1), solution(8, 0), solution(8, 1)]),
        "cc.yaml": asCc(
          reference([solution(16, 1), solution(8, 0), solution(8, 0, { UseSgprForGRO: 0 })]),
        ),
      });
      const references = ["--reference-tt", "tt.yaml", "--reference-cc", "cc.yaml"];
      const { files } = json(cwd, "derive", NAME, "-o", "out", ...references);
      assert.deepEqual(files.at(-1), { file: `out/${CC}`, overridden: 1, unmatched: [2] });
      assert.match(
        read(cwd, "out", CC),
        /Solutions:\n- ClusterLocalRead: 0\n {2}DepthU: 8\n {2}SolutionIndex: 0\n {2}UseSgprForGRO: 0\n.*\n- DepthU: 16\n/,
      );
      assert.doesNotMatch(read(cwd, files[0].file), /UseSgprForGRO/);
      references[3] = "tt.yaml";
      assert.match(logic(cwd, "derive", NAME, "-o", "out", ...references).stderr, /not a CC file/);
    });

    test("rocBLAS's real CT, TC and CC files are derived byte for byte", needsCorpus, () => {
      const folder = corpus("hipblaslt/rocblas/asm_full/aquavanjaram");
      const cwd = scratch();
      json(cwd, "derive", join(folder, "aquavanjaram_Cijk_Alik_Bjlk_ZB.yaml"), "-o", ".");
      assert.equal(readdirSync(cwd).length, 3);
      for (const file of readdirSync(cwd)) {
        assert.ok(read(cwd, file) === read(folder, file), file);
      }
    });

    test("every real logic file is read", needsCorpus, () => {
      const { tables } = json(scratch(), "scan", corpus("hipblaslt"));
      const holed = tables.filter(
        (each) => each.kind === "GridBased" && each.cells_without_batch_1.length > 0,
      );
      assert.equal(tables.length, 24);
      assert.equal(tables.find(({ arch }) => arch === "gfx1100").rows, 4224);
      assert.ok(holed.length === 2 && holed.every(({ file }) => file.includes("Alik_Bjlk")));
    });
  });
}
