// The cpu back end: the built-in GEMM on each matrix path, and what the worker makes of bad kernels.
import assert from "node:assert/strict";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { NATIVE, ROOT, run, scratch, succeed } from "../support/programs.js";
import { seeded } from "../support/tables.js";
import * as worker from "../support/worker.js";

const { firstRows, tune } = worker;
const CPU = ["--backend", "cpu", "--no-retime", "--db", "none.txt"];
const NO_LISTS = { "none.txt": "# tunedb starting lists\n" };
const CONFIGS = [
  "tile_m=16,tile_n=32,tile_k=64,wave_m=16,wave_n=16,stages=1,split_k=2",
  "tile_m=64,tile_n=64,tile_k=32,wave_m=32,wave_n=32,stages=3,split_k=1",
  "tile_m=32,tile_n=128,tile_k=32,wave_m=32,wave_n=64,stages=2,split_k=4",
];
const LAYOUTS = ["", "transA", "transB", "transA transB"];

// gfx1030 and gfx906 have no matrix units, and waves of 32 and 64.
["gfx90a", "gfx942", "gfx1100", "gfx1201", "sm_90", "gfx1030", "gfx906"].forEach((arch, turn) => {
  test(`the GEMM is right on ${arch}, for every type, layout and kind of size`, () => {
    const { below } = seeded(turn + 1);
    const problems = ["f16", "bf16", "f32", "i8"].map((type, each) => {
      const aligned = (each + turn) % 3 !== 0;
      const size = () => (aligned ? 16 * (2 + below(4)) : 1 + below(90));
      const layout = LAYOUTS[(each + turn) % 4];
      return `gemm ${type} m=${size()} n=${size()} k=${64 + size()} g=${1 + (each % 2)} ${layout}`;
    });
    const cwd = scratch({ ...NO_LISTS, "p.txt": problems.join("\n"), "c.txt": CONFIGS.join("\n") });
    const { rows } = tune(cwd, [
      ...CPU,
      "--arch",
      arch,
      "--problems",
      "p.txt",
      "--configs",
      "c.txt",
    ]);
    assert.deepEqual(
      rows.map((row) => `${row.Status} ${row.Verified} ${row.Note}`),
      Array(12).fill("ok True "),
    );
  });
});

test("rows are marked as emulated, also when replayed, and gen takes them only when told to", () => {
  const cwd = scratch();
  const { rows, problems } = tune(cwd, ["--backend", "cpu", "--top", "2", "gemm f16 m=1 n=1 k=1"]);
  assert.deepEqual([rows[0].Backend, rows[0].Kernel, firstRows(rows).length], ["cpu", "gemm", 2]);
  assert.ok(rows.some((row) => row.PerfConfig === problems[0].pick));
  tune(cwd, ["--replay", "out.debug", "--space", "exhaustive", "-o", "again.debug"]);
  for (const file of ["out.debug", "again.debug"]) {
    assert.match(run(NATIVE, ["gen", file, "-o", "out.tdb"], { cwd }).stderr, /emulated on a CPU/);
    succeed(NATIVE, ["gen", file, "-o", "out.tdb", "--allow-emulated"], { cwd });
  }
});

const FLAWED = `#include <hip/hip_runtime.h>
#include "helpers.h"
extern "C" __global__ void reverse(float *in, float *out, int *calls, int m) {
    __shared__ float tile[128];
    const int own = blockIdx.x * 128 + threadIdx.x;
    tile[threadIdx.x] = in[own];
    if (FLAW != 1) __syncthreads();
    if (FLAW == 2 && own == m - 1) return;
    if (FLAW == 3) out[m] = 0;
    if (FLAW == 4) out[0] = *(volatile float *)(in + m + 8);
    while (FLAW == 5) *(volatile int *)calls = 0;
    if (FLAW == 6 && atomicAdd(calls, 1) >= m) return;
    if (FLAW == 7) in[own] = 0;
#if FLAW == 8
    no such statement;
#endif
    out[own] = twice(tile[127 - threadIdx.x]) + (FLAW == 9 ? 1e-3f : FLAW == 10 ? 1e-5f : 0);
}`;
const FILES = {
  ...NO_LISTS,
  "k/flawed.hip": FLAWED,
  "k/helpers.h": `#pragma once
    /* A comment includes nothing:
    #include "absent.h"
    */
    __device__ inline float twice(float x) { return 2 * x; }`,
  "k/plain.hip": `extern "C" __global__ void plain(const float *in, float *out, int m) {
      const int own = blockIdx.x * blockDim.x + threadIdx.x;
      if (own < m) out[own] = in[own ^ 127] + in[own ^ 127];
  }`,
  "k/reverse.kernel": `source flawed.hip reverse
    parameter flaw = 0 1 2 3 4 5 6 7 8 9 10
    block 128
    grid m / 128
    input in f32 m
    output out f32 m
    scratch calls i32 1
    value m i32 m
    reference plain.hip plain in out m`,
};
const REVERSE = [...CPU, "--kernel", "k/reverse.kernel", "gemm f32 m=256 n=1 k=1"];

test("each flaw of a user's kernel costs that one candidate", () => {
  const order = [6, 1, 2, 3, 4, 5, 7, 8, 9, 10, 0];
  const cwd = scratch({ ...FILES, "c.txt": order.map((flaw) => `flaw=${flaw}\n`).join("") });
  const command = [...REVERSE, "--configs", "c.txt", "--timeout", "2", "--jobs", "1"];
  const { rows } = tune(cwd, command, { env: { TEST_MARK: cwd } });
  const outcomes = Object.fromEntries(
    rows.map((row) => [row.PerfConfig, `${row.Status} ${row.Note}`]),
  );
  const expected = [
    /^ok $/,
    /^wrong \d+ of 256 elements differ/,
    /^wrong 1 of 256 elements differ/,
    /^wrong it writes past the end/,
    /^crashed segmentation fault/,
    /^timeout no result after 2 s/,
    /^wrong 256 of 256/,
    /^wrong /,
    /^compile_error flawed.hip:15:\d+: error/,
    /^wrong 256 of 256/,
    /^ok $/,
  ];
  expected.forEach((pattern, flaw) => {
    assert.match(outcomes[`flaw=${flaw}`], pattern, `flaw ${flaw}`);
  });
  assert.deepEqual(worker.markedProcesses(cwd), []);
});

test("compiled kernels are cached, a damaged one is made again, and an edit is noticed", () => {
  const cwd = scratch({ ...FILES, "c.txt": "flaw=0" });
  const command = [...REVERSE, "--configs", "c.txt", "--cache", "cache"];
  const objects = () => readdirSync(join(cwd, "cache")).filter((name) => name !== "README");
  const identities = () => objects().map((name) => statSync(join(cwd, "cache", name)).ino);
  tune(cwd, command);
  const before = identities();
  tune(cwd, [...command, "-o", "second.debug"]);
  assert.deepEqual([before.length, identities()], [2, before]);
  writeFileSync(join(cwd, "cache", objects()[0]), "half a file");
  assert.equal(tune(cwd, [...command, "-o", "third.debug"]).problems[0].verified, true);
  writeFileSync(join(cwd, "k/helpers.h"), "__device__ inline float twice(float x) { return x; }");
  assert.equal(tune(cwd, command, { status: 1 }).rows.at(-1).Status, "wrong");
});

test("the example of a user's kernel agrees with the built-in reference", () => {
  const kernel = join(ROOT, "examples/kernel/simple_gemm.kernel");
  const command = [...CPU, "--kernel", kernel, "gemm f16 m=37 n=21 k=50"];
  const { rows, stderr } = tune(scratch(NO_LISTS), command);
  assert.match(stderr, /no quick list for this kernel and device, the search is greedy/);
  assert.ok(rows.length > 2 && rows.every((row) => row.Status === "ok"));
  worker.refuse(scratch(NO_LISTS), [...command, "transB"], /does not read transB/);
});

test("a mistake in a description names its line and cause", () => {
  const good = FILES["k/reverse.kernel"];
  for (const [description, message] of [
    [`${good}\nthreads 4`, /reverse.kernel:10: 'threads' starts no line/],
    [`${good}\nlet x = y + 1`, /:10: y is neither a field of gemm nor defined above/],
    [`${good}\nlet flaw = 1`, /:10: the name flaw is taken/],
    [`${good}\nparameter p = 1 two`, /:10: expected a whole number.* not 'two'/],
    [`${good}\ninput x f8 4`, /:10: 'f8' is none of the types/],
    [`${good}\noperation conv`, /:10: `operation` must come before/],
    [good.replace("flawed.hip", "gone.hip"), /:1: gone.hip is neither beside this file/],
    [good.replace("block 128", ""), /needs a line `block THREADS`/],
    [good.replace(/reference.*/, ""), /needs a line `reference/],
    [good.replace("plain.hip plain", "plain.hip other"), /reference does not compile for gfx942/],
    [
      `${good}\n${[..."abcdefghij"].map((x) => `parameter ${x}${x} = 1 2 3 4 5\n`).join("")}`,
      /limit of 10000000/,
    ],
  ]) {
    worker.refuse(scratch({ ...FILES, "k/reverse.kernel": description }), REVERSE, message);
  }
  const cwd = scratch(FILES);
  worker.refuse(cwd, [...CPU, "conv f16 n=1 c=1 h=1 w=1 k=1 y=1 x=1"], /computes gemm only/);
  worker.refuse(cwd, [...CPU, "gemm fp8 m=1 n=1 k=1"], /does not take these types/);
});
