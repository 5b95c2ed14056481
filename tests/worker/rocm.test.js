// Loading ROCm: the real runtime with no device, and a mock with devices that run nothing.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, scratch } from "../support/programs.js";
import { GEMM, refuse, skipUnless, tune } from "../support/worker.js";

const REAL = join(ROOT, "build/rocm");
const MOCK = join(ROOT, "build/tests/libmock_hip.so");
const needsReal = skipUnless(existsSync(join(REAL, "lib/libhiprtc.so.6")), "ROCm 6 in build/rocm");
const needsMock = skipUnless(existsSync(MOCK), "HIP's header");
const needsBoth = { skip: needsReal.skip || needsMock.skip };
const RX_7900 = "gfx1100,48,AMD Radeon RX 7900 XTX;";

function rocmWith(gpus, libraries = { "libamdhip64.so.6": MOCK }) {
  const root = scratch();
  mkdirSync(join(root, "lib"));
  for (const [name, target] of Object.entries(libraries)) {
    symlinkSync(target, join(root, "lib", name));
  }
  return { ROCM_PATH: root, MOCK_GPUS: gpus };
}

const withHiprtc = (gpus) => ({
  ...rocmWith(gpus, {
    "libamdhip64.so.6": MOCK,
    "libhiprtc.so.6": join(REAL, "lib/libhiprtc.so.6"),
  }),
  LD_LIBRARY_PATH: join(REAL, "lib"),
});

function describe(env, ...options) {
  const cwd = scratch({ "c.txt": "1" });
  const command = [
    "--command",
    "echo $ROCR_VISIBLE_DEVICES >log; echo 9",
    "--configs",
    "c.txt",
    GEMM,
  ];
  const visible = { ROCR_VISIBLE_DEVICES: undefined, CUDA_VISIBLE_DEVICES: undefined };
  const { rows, stderr, devices } = tune(cwd, [...command, ...options], {
    env: { ...env, ...visible },
  });
  const { Chip, numCU, Product } = rows[0];
  const gpu = readFileSync(join(cwd, "log"), "utf8").trim();
  return { text: [Chip, numCU, Product].join(), stderr, devices, gpu };
}

test("with no GPU, the error says what was tried and how to go on", () => {
  refuse(scratch(), [GEMM], /no GPU was found. ROCm: .* CUDA: .* --dry-run .* --backend cpu/);
});

test("the real runtime has every function that is needed, and finds no device", needsReal, () => {
  const message =
    /libamdhip64.so.6.3.\S+ loads, but finds no device \(hipError(No|Invalid)Device\)/;
  refuse(scratch(), [GEMM], message, { ROCM_PATH: REAL });
});

test("the real hiprtc compiles the GEMM for four archs", needsReal, () => {
  for (const arch of ["gfx90a", "gfx942", "gfx1100", "gfx1201"]) {
    const command = ["--dry-run", "--compiler", "hiprtc", "--arch", arch, "--top", "2", GEMM];
    const { toolchain, problems } = tune(scratch(), command, { env: { ROCM_PATH: REAL } });
    assert.match(toolchain, /^libhiprtc.so.6.3/);
    assert.equal(problems[0].configs.length, 2);
  }
});

test("an arch that kills hiprtc costs a row, and not the worker", needsReal, () => {
  const command = ["--dry-run", "--compiler", "hiprtc", "--arch", "gfx950", "--top", "1", GEMM];
  const { problems } = tune(scratch(), command, { env: { ROCM_PATH: REAL }, status: 1 });
  assert.equal(problems[0].candidates.compile_error, 1);
});

test("rows have the arch, the product and whole CUs", needsMock, () => {
  for (const [gpus, expected, env] of [
    ["gfx942:sramecc+:xnack-,304,AMD Instinct MI300X;", "gfx942,304,MI300X"],
    ["gfx942:sramecc+:xnack-,38,AMD Instinct MI300X;", "gfx942,38,MI300X"],
    [RX_7900, "gfx1100,96,RX 7900 XTX"],
    ["gfx1100,96,AMD Radeon RX 7900 XTX;", "gfx1100,96,RX 7900 XTX"],
    ["gfx1201,32,AMD Radeon Graphics;", "gfx1201,64,AMD Radeon Graphics"],
    ["gfx1201,64,Unheard Of;", "gfx1201,64,Unheard Of", { GPU_ENABLE_WGP_MODE: "0" }],
    ["gfx1100,6,AMD Radeon 780M;", "gfx1100,12,AMD Radeon 780M"],
  ]) {
    assert.equal(describe({ ...rocmWith(gpus), ...env }).text, expected);
  }
});

test("of unlike GPUs the largest kind is used, unless another is asked for", needsMock, () => {
  const env = rocmWith(`gfx1036,1,AMD Radeon Graphics;${RX_7900}${RX_7900}`);
  const usual = describe(env, "--devices", "all");
  assert.deepEqual([usual.text, usual.devices], ["gfx1100,96,RX 7900 XTX", 2]);
  assert.match(usual.stderr, /GPU 0, a gfx1036 with 2 CUs, is of another kind/);
  assert.equal(describe(env).gpu, "1");
  assert.equal(describe(env, "--arch", "gfx1036").gpu, "0");
  assert.equal(describe(env, "--devices", "2").gpu, "2");
  refuse(scratch(), ["--arch", "gfx942", GEMM], /none of the 3 GPUs here fits/, env);
  refuse(scratch(), [GEMM], /compiling for gfx1100 takes hiprtc, but no libhiprtc/, env);
});

test("ROCm 7 is tried before 6", needsBoth, () => {
  const libraries = {
    "libamdhip64.so.7": MOCK,
    "libamdhip64.so.6": join(REAL, "lib/libamdhip64.so.6"),
  };
  assert.equal(describe(rocmWith(RX_7900, libraries)).devices, 1);
});

test(
  "a device that runs nothing gives no ok row, and too little memory no row at all",
  needsBoth,
  () => {
    const cwd = scratch({ "p.txt": `gemm f16 m=200000 n=8 k=200000\n${GEMM}\n` });
    const env = withHiprtc(RX_7900);
    const { rows, problems } = tune(cwd, ["--problems", "p.txt", "--top", "1"], { env, status: 1 });
    assert.match(problems[0].trouble, /preparing it failed: allocating buffers/);
    assert.deepEqual(
      rows.map((row) => [row.Status, row.Note, row.Backend]),
      [["crashed", "the comparison with the reference did not run", "gpu"]],
    );
    assert.match(rows[0].Toolchain, /^HIP 6.3.42134, libhiprtc.so.6.3/);
  },
);

test("a GPU that will not start is blamed on no candidate", needsBoth, () => {
  const env = { ...withHiprtc(RX_7900), MOCK_BROKEN_GPU: "0" };
  const cwd = scratch();
  refuse(cwd, ["--top", "1", GEMM], /the GPU keeps failing: taking the device/, env);
  assert.equal(readFileSync(join(cwd, "out.debug"), "utf8"), "");
  const { rows } = tune(cwd, ["--top", "1", GEMM], {
    env: { ...env, MOCK_GPUS: RX_7900.repeat(2) },
    status: 1,
  });
  assert.equal(rows.length, 1);
});
