import assert from "node:assert/strict";
import { appendFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { table } from "../support/logic.js";
import { NATIVE, run, scratch } from "../support/programs.js";
import { seeded } from "../support/tables.js";
import { linear, traceEvents } from "../support/traces.js";
import { bestSeconds, figure, peakMebibytes, target } from "./report.js";

const DISTINCT = 10_000;
const random = seeded(7);

const benchLine = (m, n, k) =>
  `hipblaslt-bench --api_method c -m ${m} -n ${n} -k ${k} --lda ${m} --ldb ${k} --ldc ${m} --ldd ${m}  --stride_a 0 --stride_b 0 --stride_c 0 --stride_d 0  --alpha 1.000000 --beta 0.000000 --transA N --transB N --batch_count 1  --a_type f16_r --b_type f16_r --c_type f16_r --d_type f16_r --scale_type f32_r --bias_type f32_r   --compute_type f32_r --algo_method index --solution_index ${m % 977} --activation_type none`;

/** Records come behind prefixes that never repeat, and a fifth of the lines are other output. */
function writeLog(path) {
  const lines = Array.from({ length: DISTINCT }, (_, each) =>
    benchLine(16 + each, 1 + random.below(4096), 64 << random.below(7)),
  );
  let calls = 0;
  for (let size = 0; size < 1e9; size = statSync(path).size) {
    const block = lines.map((line, each) => {
      const prefix = `\x1b[36m(Worker pid=${4000 + random.below(8)})\x1b[0m 12:${calls + each} `;
      const chatter =
        each % 4 === 0
          ? `INFO engine.py:${each}] step ${calls}: throughput of ${random.below(9000)} tokens/s, 3 running, 0 pending\n`
          : "";
      return `${chatter}${prefix}${calls === 0 ? line : random.choose(lines)}\n`;
    });
    appendFileSync(path, block.join(""));
    calls += DISTINCT;
  }
  return calls;
}

export function audit() {
  const sizes = [64, 512, 4096];
  const rows = sizes.flatMap((m) => sizes.flatMap((n) => sizes.map((k) => [[m, n, 1, k], 0])));
  const folder = scratch({ "grid.yaml": table({ rows }) });
  const log = join(folder, "log");
  const calls = writeLog(log);
  const line = ["audit", "--db", join(folder, "grid.yaml"), "--gpu", "mi300x", log];
  assert.match(run(NATIVE, line).stdout, new RegExp(`^${calls} calls of ${DISTINCT} problems`));
  const [seconds] = bestSeconds([[...NATIVE, ...line]], 3);
  console.log(`Audit of a 1 GB log with ${calls} calls of ${DISTINCT} problems`);
  figure("the whole command", `${seconds.toFixed(2)} s`);
  target("MB/s", statSync(log).size / 1e6 / seconds, { atLeast: 250 });
  target("peak MiB", peakMebibytes([...NATIVE, ...line]), { atMost: 100 });
}

/** Indented as PyTorch writes it, with kernel names as long as Tensile's. */
function writeTrace(path) {
  const calls = Array.from({ length: 1000 }, (_, each) =>
    linear(1 + each, 512, 4096, 10, `Cijk_Alik_Bljk_MT${each % 50}${"_AFEM1".repeat(70)}`),
  );
  const device = JSON.stringify({ name: "AMD Instinct MI300X", numSms: 304 });
  let kernels = 0;
  appendFileSync(path, `{"deviceProperties": [${device}], "traceEvents": [\n`);
  for (; statSync(path).size < 1e9; kernels += calls.length) {
    const events = traceEvents(calls, kernels).map((event) =>
      JSON.stringify(event)
        .replace(/,"/g, ', "')
        .replace(/":/g, '": ')
        .replace('"args"', '\n    "args"'),
    );
    appendFileSync(path, `  ${events.join(",\n  ")},\n`);
  }
  appendFileSync(path, "{}]}");
  return kernels;
}

export function trace() {
  const folder = scratch({ "grid.yaml": table() });
  const path = join(folder, "trace.json");
  const kernels = writeTrace(path);
  const line = ["audit", "--db", join(folder, "grid.yaml"), path];
  assert.match(run(NATIVE, line).stdout, new RegExp(`^${kernels} calls of 1000 problems`));
  const [seconds] = bestSeconds([[...NATIVE, ...line]], 2);
  console.log(`Audit of a 1 GB trace with ${kernels} kernels`);
  figure("the whole command", `${seconds.toFixed(2)} s`);
  target("MB/s", statSync(path).size / 1e6 / seconds, { atLeast: 100 });
  figure("peak memory", `${peakMebibytes([...NATIVE, ...line]).toFixed(0)} MiB`);
}
