// tunedb-ask and the stand-in for HIP: with a made-up wheel, and with Debian's real libraries.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, run, scratch, succeed } from "../support/programs.js";
import { ASK, DEBIAN, DEBIAN_LIBRARIES, makeWheel, needsDebian } from "../support/wheel.js";

const WHEEL = join(makeWheel(), "torch/lib");
const HIPBLASLT = join(DEBIAN_LIBRARIES, "libhipblaslt.so");
const ROCBLAS = join(DEBIAN_LIBRARIES, "librocblas.so");
const sized = (m) => `gemm f32 m=${m} n=8 k=8`;

function ask(library, options, questions, env) {
  const input = `${questions.join("\n")}\n`;
  return succeed(ASK, [...options.split(" "), library], { input, env })
    .split("\n")
    .slice(0, -1)
    .map((line) => line.split("\t").map((cell) => cell.trim()));
}

const askMock = (...rest) => ask(join(WHEEL, "libhipblaslt.so"), ...rest);

test("a library meets the stand-in before its own runtime, and sees HIP's count", () => {
  assert.deepEqual(askMock("--gpu mi250x", [sized(1)]), [["solutions", "110"]]);
  assert.deepEqual(askMock("--gpu 7900xtx", [sized(1)]), [["solutions", "48"]]);
  assert.deepEqual(askMock("--gpu 7900xtx", [sized(1)], { GPU_ENABLE_WGP_MODE: "0" }), [
    ["solutions", "96"],
  ]);
  assert.deepEqual(askMock("--arch gfx1400 --cus 7", [sized(1)]), [["solutions", "7"]]);
});

test("a crash, a hang or a refusal costs one question", () => {
  const printed = "It printed: mock: this size is wrong";
  assert.deepEqual(askMock("--gpu mi210 --timeout 2", [1, 13, 2, 14, 15, 16, 3].map(sized)), [
    ["solutions", "104"],
    ["crashed", `aborted. ${printed}`],
    ["solutions", "104"],
    ["hung", "no reply in 2 s"],
    ["refused", `status 3 from hipblasLtMatmulAlgoGetHeuristic. ${printed}`],
    ["none"],
    ["solutions", "104"],
  ]);
});

test("a size that repeats is not answered from the library's memory", () => {
  const replies = askMock(
    "--gpu mi210",
    [1, 3, 9000].map((top) => `top=${top} ${sized(1)}`),
  );
  assert.deepEqual(
    replies.map((cells) => cells.length - 1),
    [1, 3, 9000],
  );
});

test("what the API cannot say is not asked as something else", () => {
  const options = ["grouped=true", "sparse=a", "gsu=2", "activation=sigmoid", "gradient=true"];
  for (const [kind] of askMock(
    "--gpu mi210",
    options.map((option) => `${sized(1)} ${option}`),
  )) {
    assert.equal(kind, "unasked");
  }
});

test("rocBLAS's product is told from its helpers, from a gemv and from forwarding", () => {
  const questions = [...[1, 17, 18].map(sized), `${sized(1)} bias=true`];
  assert.deepEqual(ask(join(WHEEL, "librocblas.so"), "--gpu mi210", questions), [
    ["kernel", "? Cijk_Ailk_Bljk_SB_MT8x8x8_GSU2"],
    ["gemv", "? rocblas_gemvn_kernel"],
    ["forwarded", "? Cijk_MT4x4x4_UserArgs"],
    ["unasked", "rocBLAS's gemm_ex has no epilogues or scales"],
  ]);
});

test("a wrong library, device or question is named", () => {
  const mock = join(WHEEL, "libhipblaslt.so");
  const text = join(scratch({ "librocblas.so": "text" }), "librocblas.so");
  for (const [commandLine, input, message] of [
    [["--gpu=mi210", text], "", /cannot be loaded: .*librocblas.so/],
    [["--gpu=mi210", `${mock}.9`], "", /libhipblaslt.so.9: no such file/],
    [["--gpu=mi210", join(WHEEL, "libamdhip64.so")], "", /is neither libhipblaslt/],
    [["--arch=gfx1400", mock], "", /CU count of gfx1400/],
    [["--gpu=mi210", mock], `${sized(1)}\ntop=0 ${sized(1)}`, /input:2: 'top=0' is no setting/],
    [["--gpu=mi210", mock], "scan int", /takes only a gemm/],
  ]) {
    const { status, stderr } = run(ASK, commandLine, { input });
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test("our numbers are those of the real headers", needsDebian, () => {
  succeed(
    ["g++", "-fsyntax-only", "-D__HIP_PLATFORM_AMD__", `-I${join(ROOT, "native-worker")}`],
    ["-isystem", join(DEBIAN, "usr/include"), join(ROOT, "tests/support/blas_numbers.cpp")],
  );
});

test("hipblaslt-bench runs on the stand-in, and takes the same solution", needsDebian, () => {
  const line = "-m 300 -n 20 -k 512 --transA T -r bf16_r --bias_vector --activation_type gelu";
  const [[, solution]] = ask(HIPBLASLT, "--gpu 9070xt", [`hipblaslt-bench ${line}`]);
  const bench = join(DEBIAN, "usr/libexec/rocm/libhipblaslt1-bench/hipblaslt-bench");
  const printed = succeed(ASK, [
    ...["--gpu=9070xt", HIPBLASLT, "--", bench, "--print_kernel_info"],
    ...line.split(" "),
  ]);
  assert.equal(
    printed
      .match(/index: (\d+)\s+--Solution name: +(\S+)/)
      .slice(1)
      .join(" "),
    solution,
  );
});

test("rocBLAS's fallback kernels and its abort are told apart", needsDebian, () => {
  const questions = ["gemm f32 m=512 n=512 k=512", "gemm f64c m=512 n=512 k=512"];
  const kindsOn = (device) => ask(ROCBLAS, device, questions).map(([kind]) => kind);
  assert.deepEqual(kindsOn("--arch gfx1030"), ["kernel", "fallback"]);
  assert.deepEqual(kindsOn("--arch gfx1400 --cus 8"), ["crashed", "crashed"]);
});
