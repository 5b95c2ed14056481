// Debian's real hipBLASLt and rocBLAS under each output that they read.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { UNSET } from "../support/machine.js";
import { NATIVE, ROOT, run, scratch, succeed } from "../support/programs.js";
import { ASK, DEBIAN_LIBRARIES, needsDebian } from "../support/wheel.js";

const WORKER = [join(ROOT, "build/bin/tunedb-worker")];
const GPU = "--gpu=7900xt";
const SHARED = ["gemm f16 m=256 n=77 k=512 transA=true", "gemm bf16 m=1000 n=100 k=512 g=4 beta=1"];
const LIBRARIES = [
  {
    name: "hipblaslt",
    tables: "hipblaslt/library",
    variable: "HIPBLASLT_TUNING_OVERRIDE_FILE",
    problems: [...SHARED, "gemm f16 m=640 n=33 k=320 lda=704 bias=f16 activation=relu"],
  },
  {
    name: "rocblas",
    tables: "rocblas/4.4.1/library",
    variable: "ROCBLAS_TENSILE_GEMM_OVERRIDE_PATH",
    problems: [
      ...SHARED,
      "gemm f16 m=640 n=33 k=320 lda=704 beta=1 beta_value=other",
      "gemm f32 m=300 n=200 k=100 g=3 pointer_array",
    ],
  },
];

/** Of the tuned problems' types, and many of their M and K. */
const OTHERS = Array.from({ length: 10_000 }, (_, number) => {
  const [m, k] =
    number % 2 ? [256, 512] : [1 + ((number * 7919) % 9001), 1 + ((number * 613) % 5003)];
  const kind = ["f16 transA=true", "bf16 g=4", "f16"][number % 3];
  return `gemm ${kind} m=${m} n=${201 + number} k=${k}`;
}).join("\n");

for (const { name, tables, variable, problems } of LIBRARIES) {
  test(`${name} runs the winners, and keeps 10,000 other picks`, needsDebian, () => {
    const here = { cwd: scratch({ problems: problems.join("\n") }), env: UNSET };
    const installed = `--db=${join(DEBIAN_LIBRARIES, tables)}`;
    const measuring = ["--backend=blas", "--stand-in", `--library=${name}`, "--problems=problems"];
    succeed(WORKER, [...measuring, installed, GPU, "-o", "results.debug"], here);
    const write = (format, output) =>
      succeed(
        NATIVE,
        [
          "export",
          installed,
          "--db=results.debug",
          "--allow-emulated",
          `--format=${format}`,
          "-o",
          output,
        ],
        here,
      );
    write("overlay", "tuned");
    write(`${name}-override`, "picks.csv");

    const winners = readFileSync(join(here.cwd, `tuned/${name}/${name}-winners.txt`), "utf8");
    const indices = winners.match(/^\d+/gm);
    assert.equal(indices.length, problems.length);
    const ask = (input, ...options) =>
      succeed(ASK, [GPU, ...options, join(DEBIAN_LIBRARIES, `lib${name}.so`)], { ...here, input });
    const tuned = problems.map((problem) => `index=1 ${problem}`).join("\n");
    const [overlay, file] = [`--tables=tuned/${name}`, `--set=${variable}=picks.csv`];
    const picked = (...options) => ask(tuned, ...options).match(/(?<=\t)\S+/g);
    const kernels = (option) => ask(tuned, option).match(/Cijk\S+/g);
    assert.ok(picked().every((index, position) => index !== indices[position]));
    assert.deepEqual(picked(file), indices);
    assert.deepEqual(kernels(overlay), kernels(file));
    const before = ask(OTHERS);
    for (const option of [overlay, file]) {
      assert.ok(ask(OTHERS, option) === before, `other picks changed under ${option}`);
    }

    const verify = (output) => {
      const commandLine = ["verify", installed, `--db=${output}`, GPU, "--count=50", "--json"];
      const { status, stdout } = run(NATIVE, commandLine, here);
      const [{ winners_asked, winners_run }] = JSON.parse(stdout).libraries;
      return [status, winners_asked, winners_run];
    };
    assert.deepEqual(verify("tuned"), [0, problems.length, problems.length]);
    assert.deepEqual(verify("picks.csv"), [0, problems.length, problems.length]);
    const spoilt = readFileSync(join(here.cwd, "picks.csv"), "utf8").replaceAll(
      `,${indices[0]}`,
      ",5",
    );
    writeFileSync(join(here.cwd, "spoilt.csv"), spoilt);
    const [status, asked, ran] = verify("spoilt.csv");
    assert.ok(status === 1 && ran < asked);
  });
}
