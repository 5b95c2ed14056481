// Grids: fitted to measurements, taken by the real hipBLASLt, and written for upstream.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { logicOfInstalled } from "../support/logic.js";
import { UNSET } from "../support/machine.js";
import { debugFile, modelledRows, randomShapes } from "../support/measurements.js";
import { BUILDS, groupBy, NATIVE, picks, run, scratch, succeed } from "../support/programs.js";
import { ASK, DEBIAN, DEBIAN_LIBRARIES, needsDebian } from "../support/wheel.js";
import { readRows } from "../support/worker.js";

const GPU = "--gpu=7600";
const INSTALLED = `--db=${DEBIAN}`;

test("more loss buys a smaller grid, and both builds fit the same", () => {
  const cwd = scratch({ "r.debug": debugFile(modelledRows(randomShapes(5, 300))) });
  const fit = (build, loss) =>
    JSON.parse(succeed(build, ["grid", "r.debug", "--json", `--loss=${loss}`], { cwd }));
  const [tight, loose] = [5, 40].map((loss) => fit(NATIVE, loss));
  assert.ok(loose.rows < tight.rows && tight.rows < tight.every_size.rows);
  assert.ok(loose.kernels < tight.kernels && tight.kernels <= tight.every_size.kernels);
  assert.ok(tight.loss_percent < loose.loss_percent && loose.loss_percent <= 40);
  assert.deepEqual(fit(BUILDS[1][1], 5), tight);
});

test("what cannot make a grid is refused", () => {
  const cwd = scratch({ "few.debug": debugFile(modelledRows(randomShapes(5, 9))) });
  for (const [line, message] of [
    [["grid", "few.debug"], /9 sizes .* are too few/],
    [["grid", "few.debug", "--loss=much"], /--loss takes a percentage/],
    [["tune", "-o", "t", "--grid", "gemm f16 m=8"], /a kind of GEMM with no sizes/],
  ]) {
    const { status, stderr } = run(NATIVE, line, { cwd });
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test("a grid's kind is read as the short form is", () => {
  const cwd = scratch();
  for (const kind of ["gemm bf16 transA", "gemm transA bf16", "gemm bf16 transA bias"]) {
    // This option is checked after the kind.
    const { stderr } = run(NATIVE, ["tune", "-o", "t", "--grid", kind, "--largest=1"], { cwd });
    assert.match(stderr, /--largest takes/, kind);
  }
});

test("a grid for the RX 7600, from its installed kernels", needsDebian, async (context) => {
  const cwd = scratch();
  const tunedb = (...line) => succeed(NATIVE, line, { cwd, env: UNSET });
  const report = JSON.parse(
    tunedb(
      ...["tune", "--grid=gemm bf16 transA", "--largest=512", "--loss=0.2", "-o", "tuned"],
      ...[INSTALLED, GPU, "--stand-in", "--allow-emulated", "--json"],
    ),
  );
  const input = report.held_out.join("\n");
  const predict = (...sources) => picks(NATIVE, [...sources, GPU, "--problems=-"], { cwd, input });
  const predicted = predict(INSTALLED, "--db=tuned");

  await context.test("the real library runs what is predicted, at the stated loss", () => {
    const program = [...ASK, GPU, join(DEBIAN_LIBRARIES, "libhipblaslt.so")];
    const replies = succeed(["sh"], ["-c", '. tuned/env.sh; "$@"', "-", ...program], {
      cwd,
      input: `${input.replace(/^/gm, "index=1 ")}\n`,
      env: UNSET,
    });
    const ran = replies.match(/(?<=\t)\d+/g);
    assert.deepEqual(
      ran,
      predicted.map((answer) => `${answer.solution_index}`),
    );
    assert.ok(
      predicted.every(({ table, row }) => /_32cu_GridBased/.test(table) && row.batch === 1),
    );
    const rows = groupBy(
      readRows(join(cwd, "tuned/results.debug")),
      ({ M, N, K }) => `gemm bf16 m=${N} n=${M} k=${K} transA=true`,
    );
    const losses = report.held_out.map((problem, position) => {
      const speeds = Object.fromEntries(
        rows.get(problem).map((row) => [row.PerfConfig, Number(row.TFlops)]),
      );
      return 100 - (100 * speeds[ran[position]]) / Math.max(...Object.values(speeds));
    });
    const mean = losses.reduce((sum, loss) => sum + loss) / losses.length;
    assert.ok(Math.abs(mean - report.loss_percent) < 0.01, `${mean}`);
    assert.ok(mean < report.own_loss_percent && report.rows < report.every_size.rows);
  });

  await context.test("its logic file has the source's solutions, and picks alike", () => {
    const [{ candidates }] = picks(NATIVE, [
      ...[INSTALLED, GPU, "--top=500", "--all-untuned", report.held_out[0]],
    ]);
    const line = ["export", INSTALLED, "--db=tuned", GPU, "--allow-emulated", "--format=logic"];
    writeFileSync(join(cwd, "source.yaml"), logicOfInstalled("gfx1102", candidates));
    tunedb(...line, "--logic=source.yaml", "-o", "grid.yaml");
    const written = readFileSync(join(cwd, "grid.yaml"), "utf8");
    assert.equal(written.match(/OnlyInSource/g).length, report.kernels);
    // HIP counts a Radeon's CUs in pairs.
    assert.match(written, /^CUCount: 16$/m);
    assert.deepEqual(JSON.parse(tunedb("check", "grid.yaml", "--json")).findings, []);
    assert.deepEqual(
      predict("--db=grid.yaml").map(({ pick }) => pick),
      predicted.map(({ pick }) => pick.replace("_AFC1", "")),
    );
    // No complex kernels are installed, so the type is changed for this one step.
    const complex = "gfx1102_Cijk_Alik_Bljk_CB.yaml";
    writeFileSync(join(cwd, complex), written.replace("DataType: 7", "DataType: 2"));
    tunedb("logic", "derive", complex, "-o", "derived");
    assert.deepEqual(readdirSync(join(cwd, "derived")), ["gfx1102_Cijk_AlikC_Bljk_CB.yaml"]);
    writeFileSync(
      join(cwd, "source.yaml"),
      logicOfInstalled("gfx1102", candidates).replaceAll("_PGR", "_PGR9"),
    );
    const { status, stderr } = run(NATIVE, [...line, "--logic=source.yaml", "-o", "-"], { cwd });
    assert.equal(status, 2);
    assert.match(stderr, /no solution in the logic files has the parameters of solution \d+/);
  });
});
