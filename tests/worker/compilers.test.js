// Compiling for real GPUs with none at hand, and pruning by the code objects.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, run, scratch, succeed } from "../support/programs.js";
import { countOf, GEMM, hasProgram, refuse, skipUnless, tune } from "../support/worker.js";

const needsClang = skipUnless(hasProgram("clang-19") && hasProgram("llvm-objdump-19"), "LLVM 19");
const needsNvrtc = skipUnless(existsSync("/usr/local/cuda/lib64/libnvrtc.so"), "NVRTC");
const CLANG = ["--dry-run", "--compiler", "clang-19", "--cache", "cache"];
const objectsIn = (cwd) =>
  readdirSync(join(cwd, "cache"))
    .filter((name) => name !== "README")
    .map((name) => join(cwd, "cache", name));
const resourcesOf = (path, kernel) =>
  succeed([join(ROOT, "build/tests/print_resources")], [path, kernel]).trim();

const INSTRUCTIONS = {
  gfx90a: [
    "v_mfma_f32_16x16x16f16",
    "v_mfma_f32_16x16x16bf16_1k",
    "v_mfma_f32_16x16x4f32",
    "v_mfma_i32_16x16x16i8",
  ],
  gfx942: [
    "v_mfma_f32_16x16x16_f16",
    "v_mfma_f32_16x16x16_bf16",
    "v_mfma_f32_16x16x4_f32",
    "v_mfma_i32_16x16x32_i8",
  ],
  gfx1100: ["v_wmma_f32_16x16x16_f16", "v_wmma_f32_16x16x16_bf16", "v_wmma_i32_16x16x16_iu8"],
  gfx1201: ["v_wmma_f32_16x16x16_f16", "v_wmma_f32_16x16x16_bf16", "v_wmma_i32_16x16x16_iu8"],
};

for (const [arch, instructions] of Object.entries(INSTRUCTIONS)) {
  test(`the head of each starting list compiles for ${arch}'s matrix units`, needsClang, () => {
    const kinds = ["f16 transB", "bf16", "f32 transA", "i8 transA transB"];
    const cwd = scratch({
      "p.txt": kinds.map((kind) => `gemm ${kind} m=4096 n=4096 k=4096\n`).join(""),
    });
    const { problems, pruned } = tune(cwd, [
      ...CLANG,
      "--arch",
      arch,
      "--problems",
      "p.txt",
      "--top",
      "2",
    ]);
    assert.deepEqual([problems.map(({ configs }) => configs.length), pruned], [[2, 2, 2, 2], []]);
    const code = succeed(["llvm-objdump-19"], ["-d", ...objectsIn(cwd)]);
    assert.deepEqual(
      instructions.filter((name) => !code.includes(name)),
      [],
    );
    const path = objectsIn(cwd)[0];
    const notes = succeed(["llvm-readelf-19"], ["--notes", path]);
    const counts = ["vgpr_count", "group_segment_fixed_size", "vgpr_spill_count"].map(
      (key) => notes.match(new RegExp(`\\.${key}: +(\\d+)`))[1],
    );
    assert.equal(resourcesOf(path, "gemm"), counts.join(" "));
  });
}

const HUNGRY = {
  "hungry.hip": `extern "C" __global__ void other(float *out) { __shared__ float big[999]; big[threadIdx.x] = *out; __syncthreads(); *out = big[7]; }
    extern "C" __global__ void __launch_bounds__(BOUND) hungry(volatile float *out) {
      __shared__ float tile[KIB * 256];
      float held[HELD];
      _Pragma("unroll") for (int each = 0; each < HELD; each++) held[each] = out[threadIdx.x + each];
      tile[threadIdx.x] = held[0];
      __syncthreads();
      _Pragma("unroll") for (int each = 0; each < HELD; each++) out[threadIdx.x] = held[each] + tile[threadIdx.x ^ 1];
    }`,
  "hungry.kernel": `source hungry.hip hungry
    parameter kib = 1 40 80
    parameter held = 4 200 400
    parameter bound = 64 1024
    parameter threads = 64 1024
    parameter extra = 0 30000 300000
    occupancy 4
    block threads
    grid 1
    shared extra
    output out f32 2048
    reference hungry.hip other out`,
};

function prune(arch, configs, options) {
  const cwd = scratch({ ...HUNGRY, "c.txt": configs.join("\n") });
  const command = ["--arch", arch, "--kernel", "hungry.kernel", "--configs", "c.txt", GEMM];
  return { cwd, ...tune(cwd, [...options, ...command]) };
}

test("LDS, spills, registers and occupancy each prune, and are counted", needsClang, () => {
  const lds = ["kib=80", "kib=40,extra=30000", "extra=300000"];
  const others = ["held=200,bound=1024", "held=200,threads=1024", "kib=40", "held=200", "kib=1"];
  const { pruned, problems } = prune("gfx942", [...lds, ...others], CLANG);
  assert.deepEqual(
    ["lds", "spills", "registers", "occupancy"].map((rule) => countOf(pruned, rule)),
    [3, 1, 1, 1],
  );
  assert.equal(problems[0].configs.length, 2);
});

test("a cubin's resources are read too", needsNvrtc, () => {
  const configs = ["kib=80", "held=400", "held=200,threads=1024", "kib=40,extra=30000", "kib=1"];
  const { cwd, pruned, problems } = prune("sm_90", configs, ["--dry-run", "--cache", "cache"]);
  assert.deepEqual(
    ["lds", "spills", "registers", "occupancy"].map((rule) => countOf(pruned, rule)),
    [1, 1, 1, 0],
  );
  assert.equal(problems[0].configs.length, 2);
  assert.match(resourcesOf(objectsIn(cwd)[0], "other"), /^\d+ (3996|5020) 0$/);
  assert.equal(
    tune(cwd, ["--dry-run", "--gpu", "h200", "--top", "1", GEMM]).problems[0].configs.length,
    1,
  );
});

test("a code object cut anywhere is refused or read, and never crashes", needsClang, () => {
  const { cwd } = prune("gfx1100", ["kib=1"], CLANG);
  const bytes = readFileSync(objectsIn(cwd)[0]);
  for (let length = 0; length < bytes.length; length += 97) {
    const damaged = Buffer.from(bytes).fill(0xdf, length, Math.min(length + 40, bytes.length));
    const folder = scratch({ cut: bytes.subarray(0, length), damaged });
    for (const name of ["cut", "damaged"]) {
      assert.ok(
        run([join(ROOT, "build/tests/print_resources")], [join(folder, name), "hungry"]).status <=
          1,
      );
    }
  }
});

test("a missing compiler or an unknown arch is explained", () => {
  refuse(
    scratch(),
    ["--dry-run", "--arch", "gfx942", "--compiler", "no-clang", GEMM],
    /`no-clang --version` fails/,
  );
  refuse(
    scratch(),
    ["--dry-run", "--arch", "gfx700", GEMM],
    /wave size and LDS of gfx700 are unknown/,
  );
});
