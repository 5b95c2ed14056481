// Records as the libraries log them, and a way to audit some.
import assert from "node:assert/strict";
import { table } from "./logic.js";
import { NATIVE, run, scratch } from "./programs.js";
import { CUBE_HASH, LARGE, SMALL, shard } from "./tables.js";

export const LOGGED = {
  hipblaslt:
    "hipblaslt-bench --api_method c -m 320 -n 75 -k 1280 --lda 1280 --ldb 1280 --ldc 320 --ldd 320  --stride_a 409600 --stride_b 96000 --stride_c 24000 --stride_d 24000  --alpha 1.000000 --beta 1.000000 --transA T --transB N --batch_count 12 --scaleA 1 --scaleB 1 --scaleD --bias_vector --bias_source d --a_type bf16_r --b_type bf16_r --c_type bf16_r --d_type bf16_r --scale_type f32_r --bias_type f32_r   --compute_type f32_bf16_r --algo_method index --solution_index 77 --activation_type gelu --any_stride --rotating 0 --cold_iters 0 --iters 0 ",
  rocblas:
    "./rocblas-bench -f gemm_strided_batched_ex --transposeA N --transposeB T -m 130 -n 75 -k 48 --alpha 1 --a_type f16_r --lda 130 --stride_a 6240 --b_type f16_r --ldb 75 --stride_b 3600 --beta 1 --c_type f32_r --ldc 130 --stride_c 9750 --d_type f32_r --ldd 130 --stride_d 9750 --batch_count 24 --compute_type f32_r --algo 0 --solution_index 0 --flags 4",
  typed:
    "./rocblas-bench -f gemm -r f64_r --transposeA T --transposeB N -m 130 -n 75 -k 48 --alpha 1 --lda 48 --ldb 48 --beta 0 --ldc 130",
  profile:
    "- { function: matmul, M: 320, N: 75, K: 1280, lda: 1280, ldb: 1280, ldc: 320, ldd: 320, alpha: 1.000000, beta: 0.000000, transA: T, transB: N, batch_count: 1, bias_vector: true, bias_source: d, a_type: bf16_r, b_type: bf16_r, c_type: bf16_r, d_type: bf16_r, bias_type: f32_r, compute_type: c_f32_r, activation_type: relu, call_count: 25 }",
  rocblasTrace:
    "rocblas_cgemm_strided_batched,C,N,130,75,48,(1,0),0x7f00,48,6240,0x7f00,48,3600,(0,2),0x7f00,130,9750,24,atomics_not_allowed",
  hipblasltTrace:
    "[2026-01-02 03:04:05][HIPBLASLT][77][Trace][rocblaslt_matmul] A=0x10 Adesc=[type=R_16BF rows=1280 cols=320 ld=1280 batch_count=12 batch_stride=409600] B=0x20 Bdesc=[type=R_16BF rows=1280 cols=75 ld=1280 batch_count=12 batch_stride=96000] C=0x30 Cdesc=[type=R_32F rows=320 cols=75 ld=320 batch_count=12 batch_stride=24000] D=0x30 Ddesc=[type=R_32F rows=320 cols=75 ld=320 batch_count=12 batch_stride=24000] computeDesc=[computeType=COMPUTE_32F scaleType=R_32F transA=OP_T transB=OP_N epilogue=EPILOGUE_GELU_BIAS biasPointer=0x40 biasType=R_32F] workSpace=0x50 workSpaceSizeInBytes=0 alpha=1 beta=0 stream=0 ",
  miopen:
    "MIOpen(HIP): Command [LogCmdConvolution] ./bin/MIOpenDriver convbfp16 -n 12 -c 64 -H 56 -W 40 -k 128 -y 3 -x 3 -p 1 -q 1 -u 2 -v 2 -l 1 -j 1 --in_layout NHWC --fil_layout NHWC --out_layout NHWC -m conv -g 16 -F 4 -t 1",
};

export const SOURCES = {
  "blas/equality.yaml": table({ kind: "Equality", rows: [[[512, 256, 1, 128], 0]], name: "exact" }),
  "blas/grid.yaml": table({
    rows: [
      [[128, 64, 1, 64], 0],
      [[4096, 4096, 1, 4096], 1],
    ],
  }),
  "scoped.yaml": table({ CUCount: 80 }),
  "rdna.yaml": table({ ArchitectureName: "gfx1100", CUCount: 48 }),
  "gfx942.inc": shard("gfx942_gemm_f16", [SMALL, LARGE], [[CUBE_HASH, [1]]]),
};

/** Runs `audit` on these files, beside the tables of SOURCES. */
export function runAudit(logs, options, { build = NATIVE, files = {}, ...more } = {}) {
  const cwd = scratch({ ...SOURCES, ...files, ...logs });
  const commandLine = ["audit", ...options.split(" "), ...Object.keys(logs)];
  return { ...run(build, commandLine, { cwd, ...more }), cwd };
}

export function audit(logs, options = "--db blas --gpu mi300x", more = {}) {
  const { status, stdout, stderr, cwd } = runAudit(logs, `--json ${options}`, more);
  assert.notEqual(status, 2, stderr);
  return { ...JSON.parse(stdout), status, cwd };
}

export const weights = (report) =>
  Object.fromEntries(
    [...report.problems, ...report.unserved].map(({ problem, calls }) => [problem, calls]),
  );
