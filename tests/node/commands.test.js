// The command line as a user meets it, in both builds.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { BUILDS, picks, run, scratch, succeed } from "../support/programs.js";
import { LARGE, monolith, SMALL, shard } from "../support/tables.js";

const TUNING = "mlir/include/mlir/Dialect/Rock/Tuning";
const FILES = {
  "one.inc": shard("gfx942_gemm_f16", [LARGE, SMALL]),
  "newer.inc": shard("gfx942_gemm_f16", [SMALL]),
  "rdna.inc": shard("gfx1103_gemm_f16", [SMALL]),
  [`checkout/${TUNING}/QuickTuningPerfconfigs.inc`]: monolith({
    gfx90a_gemm_f16: [LARGE],
    gfx1100_gemm_f32: ["v3:64,32,32,8,2,2,1,1,2"],
  }),
  "checkout/external/llvm/Other.inc": "#ifdef GET_OP_LIST\n{1, 2},\n#endif\n",
  "checkout/old.tdb": "not a database",
  "checkout/.git/stale.inc": shard("gfx908_gemm_f16", [SMALL]),
};
const TINY = "gemm f16 m=1 n=1 k=1";

for (const [name, build] of BUILDS) {
  describe(name, () => {
    const cwd = scratch(FILES);
    const ask = (commandLine, options) => picks(build, commandLine, { cwd, ...options });

    test("a checkout is searched, and its layout gives the policy", () => {
      symlinkSync("..", join(cwd, "checkout/mlir/loop"));
      const [answer] = ask(["--db", "checkout", "--gpu", "MI300A", TINY]);
      assert.deepEqual(
        [answer.policy, answer.table, answer.borrowed, answer.cus],
        ["monolith", "gfx90a_gemm_f16", true, 228],
      );
    });

    test("a later source replaces a table, and fallback runs over the union", () => {
      const sources = ["--db", "one.inc", "--db", "rdna.inc", "--db", "newer.inc"];
      assert.equal(ask([...sources, "--arch", "gfx942", TINY])[0].candidates.length, 1);
      assert.equal(ask([...sources, "--arch", "gfx1102", TINY])[0].table, "gfx1103_gemm_f16");
    });

    test("the order of sources does not change the file", () => {
      succeed(build, ["import", "one.inc", "rdna.inc", "-o", "a.tdb"], { cwd });
      succeed(build, ["import", "rdna.inc", "one.inc", "-o", "b.tdb"], { cwd });
      assert.deepEqual(readFileSync(join(cwd, "a.tdb")), readFileSync(join(cwd, "b.tdb")));
    });

    test("the cap comes from the environment, as the compiler reads it", () => {
      const lengths = { 1: 1, 0: 0, "": 2, "+1": 2, " 1": 2, "0x1": 2, 4294967297: 2 };
      for (const [value, length] of Object.entries(lengths)) {
        const env = { ROCMLIR_QUICK_TUNING_LIST_MAX: value };
        assert.equal(
          ask(["--db", "one.inc", "--arch", "gfx942", TINY], { env })[0].candidates.length,
          length,
          value,
        );
      }
    });

    test("the sweep is by padding, without the invalid, the repeated and the implausible", () => {
      const eightWaves = "v4:64,32,8,16,16,16,8,1,1,2,0,0,1,1";
      const configs = [
        LARGE,
        "v4:16,16,8,16,16,16,8,1,1,2,0,0,0,1",
        SMALL,
        SMALL,
        eightWaves,
        "v7:1",
      ];
      const source = join(scratch({ "sweep.inc": shard("gfx942_gemm_f16", configs) }), "sweep.inc");
      const sweepOf = (...more) =>
        ask(["--db", source, "--arch", "gfx942", ...more])[0].candidates.map(({ sweep }) => sweep);
      assert.deepEqual(sweepOf(TINY), [1, null, 0, null, null, null]);
      assert.deepEqual(sweepOf("--fused-reduction", "gemm f16 m=64 n=64 k=64"), [
        null,
        null,
        0,
        null,
        1,
        null,
      ]);
    });

    test("configs are decoded into named fields", () => {
      const fieldsOf = (arch, config) =>
        ask(["--db", "one.inc", "--arch", arch, "--config", config, TINY])[0].fields;
      const shared = {
        mPerBlock: 256,
        nPerBlock: 128,
        kpackPerBlock: 8,
        kpack: 4,
        splitK: 3,
        schedule: 1,
        outputSwizzle: 2,
        wavesPerEU: 0,
        gridGroupSize: 0,
        forceUnroll: 1,
      };
      assert.deepEqual(fieldsOf("gfx942", "v2:256,128,8,32,32,4,3,1,1"), {
        ...shared,
        mPerWave: 64,
        nPerWave: 128,
        mnPerXdl: 32,
      });
      assert.deepEqual(fieldsOf("gfx1100", "v2:256,128,8,32,32,4,3,1,1"), {
        ...shared,
        mPerWave: 32,
        nPerWave: 32,
        mnPerXdl: 16,
      });
    });

    test("a configs line is an argument, and stands for all that it expands to", () => {
      const answers = ask([
        "--db",
        "one.inc",
        "--arch",
        "gfx942",
        "--data-type",
        "f16,bf16,fp8",
        "-transA false -g 1 -m 1 -n 2 -k 3",
      ]);
      assert.deepEqual(
        answers.map(({ problem }) => problem.split(" ")[1]),
        ["f16", "f16", "bf16", "bf16"],
      );
    });

    test("a table's rows are answered one for one, repeats included", () => {
      const answers = ask(["--db", "one.inc", "--arch", "gfx942", "--problems", "-"], {
        input: "m n batch k speed\n1 2 3 4 x\n1 2 3 4 y\n",
      });
      assert.deepEqual(
        answers.map(({ problem }) => problem),
        Array(2).fill("gemm f16 m=1 n=2 k=4 g=3"),
      );
    });

    test("coverage tells own from borrowed from missing", () => {
      const [{ devices }] = JSON.parse(
        succeed(build, ["coverage", "--db", "rdna.inc", "--json"], { cwd }),
      ).libraries;
      const cellOf = (arch) =>
        devices
          .find((row) => row.arch === arch)
          .cells.find((cell) => cell.operation === "gemm" && cell.type === "f16");
      assert.deepEqual(
        ["gfx1103", "gfx1102", "gfx942"].map(cellOf).map(({ state, table }) => [state, table]),
        [
          ["own", "gfx1103_gemm_f16"],
          ["borrowed", "gfx1103_gemm_f16"],
          ["missing", null],
        ],
      );
    });

    test("a problem with no answer gives status 1, and says why", () => {
      const { status, stdout } = run(
        build,
        ["pick", "--db", "one.inc", "--arch", "gfx1100", TINY],
        { cwd },
      );
      assert.equal(status, 1);
      assert.match(stdout, /no other key starts with gfx1/);
    });

    test("bad usage gives status 2 and names the cause", () => {
      const cases = [
        ["frobnicate", /not a command/],
        ["pick --db one.inc gemm", /no device/],
        ["pick --arch gfx942 --db one.inc", /give either a problem/],
        ["pick --arch gfx942 --db one.inc -t f16", /in quotes/],
        ["pick --arch --db one.inc", /--arch needs a value/],
        ["pick --arch gfx942 --db one.inc --cus 0 gemm", /--cus takes a whole number/],
        [`pick --arch gfx942 --db one.inc --policy fastest ${TINY}`, /no policy 'fastest'/],
        [`pick --arch gfx942 --db one.inc --library cublas ${TINY}`, /not a library/],
        ["import one.inc", /name the output/],
        ["import one.inc -o one.inc", /is an input/],
        ["import -o one.inc rdna.inc", /is an input by its name/],
        ["import one.inc --arch gfx90a -o never.tdb", /no table for gfx90a/],
        ["import checkout/external -o never.tdb", /no tuning tables/],
      ];
      for (const [line, message] of cases) {
        const { status, stdout, stderr } = run(build, line.split(" "), { cwd });
        assert.deepEqual([status, stdout], [2, ""], line);
        assert.match(stderr, message);
      }
      assert.ok(!existsSync(join(cwd, "never.tdb")));
    });

    test("a write that fails leaves the earlier file whole", () => {
      const folder = scratch({
        "big.inc": shard("gfx942_gemm_f16", Array(500).fill(LARGE)),
        "out.tdb": "earlier",
      });
      const { status, stderr } = run(
        ["sh", "-c", 'ulimit -f 4; exec "$@"', "sh", ...build],
        ["import", "big.inc", "-o", "out.tdb"],
        { cwd: folder },
      );
      assert.equal(status, 2);
      assert.match(stderr, /out\.tdb: file too large/);
      assert.equal(readFileSync(join(folder, "out.tdb"), "utf8"), "earlier");
      assert.deepEqual(readdirSync(folder), ["big.inc", "out.tdb"]);
    });

    test("an endless line and UTF-16 are refused", () => {
      const refusal = (input) =>
        run(build, ["pick", "--db", "one.inc", "--arch", "gfx942", "--problems", "-"], {
          cwd,
          input,
        }).stderr;
      assert.match(refusal("m".repeat(2 ** 20 + 1)), /standard input:1: .* limit of 1 MiB/);
      assert.match(refusal(Buffer.from(TINY, "utf16le")), /Save it as UTF-8/);
    });
  });
}
