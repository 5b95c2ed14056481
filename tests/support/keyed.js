// Small tables of AITER, the engines and MIOpen, under the names that their libraries give them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SEEDS } from "./programs.js";

const seed = (path) => readFileSync(join(SEEDS, path), "utf8");

export const BLOCKSCALE = seed("aiter/blockscale.csv");
export const A8W8 = seed("aiter/a8w8.csv");
export const FMOE = seed("aiter/moe.csv");
export const ENTRIES = seed("triton/entries.txt");
export const FIND_DB = seed("miopen/find-db.txt");
export const PERF_DB = seed("miopen/perf-db.txt");
export const SERVING_LOG = seed("workload/serving.log");

export const MOE_FILE = "E=8,N=256,device_name=AMD_Instinct_MI300X.json";
export const blockFile = (comma) =>
  `N=512,K=1024,device_name=AMD_Instinct_MI300X,dtype=fp8_w8a8,block_shape=[128${comma}128].json`;

export const BLOCK_GEMM = "gemm fp8 m=16 n=512 k=1024 transB scaled";
export const MOE = "moe bf16 tokens=100 experts=8 inter=256";
export const CONV = "conv f16 n=2 c=64 h=56 w=56 k=64 y=3 x=3 pad=1";

export const entries = (sizes) =>
  JSON.stringify(
    Object.fromEntries(
      Object.entries(sizes).map(([tokens, size]) => [tokens, { BLOCK_SIZE_M: size }]),
    ),
  );

export const below = (folder, files) =>
  Object.fromEntries(
    Object.entries(files).map(([name, contents]) => [`${folder}/${name}`, contents]),
  );

const SGLANG_MOE = "sglang/srt/layers/moe/moe_runner/triton_utils/configs";

/** What pip installs of the three. */
export const PACKAGES = {
  "aiter/configs/a8w8_blockscale_tuned_gemm.csv": BLOCKSCALE,
  "aiter/configs/a8w8_tuned_gemm.csv": A8W8,
  "aiter/configs/model_configs/one_tuned_fmoe.csv": FMOE,
  [`vllm/model_executor/layers/fused_moe/configs/${MOE_FILE}`]: ENTRIES,
  [`vllm/model_executor/layers/quantization/utils/configs/${blockFile(",")}`]: ENTRIES,
  [`${SGLANG_MOE}/triton_3_1_0/${MOE_FILE}`]: entries({ 1: 31 }),
  [`${SGLANG_MOE}/triton_3_10_0/${MOE_FILE}`]: entries({ 1: 310 }),
  [`sglang/srt/layers/quantization/configs/${blockFile(", ")}`]: ENTRIES,
};

export const MIOPEN = { "gfx942130.HIP.fdb.txt": FIND_DB, "gfx942130.db.txt": PERF_DB };
