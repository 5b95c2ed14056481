// The wheel, in an environment of its own, away from the checkout.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { LOGGED, SOURCES } from "../support/logs.js";
import { UNSET } from "../support/machine.js";
import {
  BUILDS,
  commitCopy,
  NATIVE,
  picks,
  ROOT,
  run,
  scratch,
  succeed,
} from "../support/programs.js";
import {
  AUDITED,
  auditInstalled,
  DEBIAN,
  DEBIAN_LIBRARIES,
  needsDebian,
} from "../support/wheel.js";

const QUESTION = ["--gpu=h200", "gemm f16 m=77 n=4096 k=4096"];
const home = scratch();
const python = [join(home, "bin/python")];
const program = [join(home, "bin/tunedb")];
const pip = [...python, "-m", "pip", "--disable-pip-version-check", "install", "--no-index"];

succeed(["/usr/bin/python3"], ["-m", "venv", home]);
const wheel = succeed(python, [
  "-B",
  join(ROOT, "python/build_backend.py"),
  join(ROOT, "build"),
  scratch(),
]).trim();
succeed(pip, [wheel]);
const packages = succeed(python, ["-c", "import site; print(site.getsitepackages()[0])"]).trim();

const timed = (us) => `type,m,n,k,us\nf16,512,256,128,${us}\n`;
const FILES = {
  ...SOURCES,
  "model.log": "gemm f16 m=512 n=256 k=128\ngemm f16 m=77 n=64 k=64\n",
  "cut.log": `${LOGGED.hipblaslt.slice(0, 60)}\ngemm f16 m=77 n=64 k=64\n`,
  "before.csv": timed(9),
  "after.csv": timed(6),
};

function evaluate(expression, options) {
  const script = `import json, tunedb; print(json.dumps(${expression}))`;
  return JSON.parse(succeed(python, ["-c", script], options));
}

test("it needs only glibc 2.34 and zlib", () => {
  assert.match(wheel, /-py3-none-manylinux_2_(\d|[12]\d|3[0-4])_/);
  const native = join(packages, "tunedb/_native");
  const compiled = ["bin", "lib", "libexec/tunedb", "libexec/tunedb/stand-in"].flatMap((folder) =>
    readdirSync(join(native, folder))
      .filter((name) => name !== "stand-in")
      .map((name) => join(native, folder, name)),
  );
  const facts = succeed(["objdump", "-p"], compiled);
  assert.ok(Math.max(...facts.match(/(?<=GLIBC_2\.)\d+/g)) <= 34);
  assert.deepEqual(
    facts
      .match(/(?<=NEEDED +)\S+/g)
      .filter((name) => !/^(lib(c|m|z|tunedb_stand_in)\.so|ld-linux)/.test(name)),
    [],
  );
});

test("both programs run, with the bundled database, the dashboard and the kernels", () => {
  assert.deepEqual(picks(program, QUESTION), picks(NATIVE, QUESTION));
  assert.match(
    succeed(python, ["-m", "tunedb", "dashboard", "-o", "-"]),
    /id="embedded-database">iVRE/,
  );
  const scan = ["--backend=cpu", "--cache=c", "--top=1", "scan i32 n=300", "-o", "r.debug"];
  assert.match(succeed([`${program}-worker`], scan, { cwd: scratch() }), /scan i32/);
});

test("the module's answers are those of both other builds", () => {
  const cwd = scratch(FILES);
  const pairs = [
    [`pick("${QUESTION[1]}", gpu="h200", top=3)`, ["pick", "--top=3", ...QUESTION]],
    ['audit("model.log", db="blas", gpu="mi300x")', "audit model.log --db=blas --gpu=mi300x"],
    ['Database("blas").audit("model.log", gpu="mi300x")', "audit model.log --db=blas --gpu=mi300x"],
    ['compare("before.csv", "after.csv")', "compare before.csv after.csv"],
    ['diff("blas", "scoped.yaml", limit=3)', "diff blas scoped.yaml --limit=3"],
    ['check("blas", "rdna.yaml", baseline=["blas"])', "check blas rdna.yaml --baseline=blas"],
  ];
  const answers = evaluate(`[${pairs.map(([call]) => `tunedb.${call}`)}]`, { cwd });
  for (const [, build] of BUILDS) {
    const printed = pairs.map(([, line]) => {
      const words = Array.isArray(line) ? line : line.split(" ");
      return JSON.parse(run(build, [...words, "--json"], { cwd }).stdout);
    });
    assert.deepEqual(answers, printed);
  }
});

test("the module's own tests pass", () => {
  const tests = join(ROOT, "tests/python/test_module.py");
  const { status, stderr } = run(python, [tests], { cwd: scratch(FILES), env: UNSET });
  assert.equal(status, 0, stderr);
});

test("it audits a log on installed tables, and tunes it", needsDebian, () => {
  assert.deepEqual(auditInstalled(program), AUDITED);
  const cwd = scratch({ log: "hipblaslt-bench -m 256 -n 77 -k 512 --transA T -r f16_r\n" });
  const options = `db="${DEBIAN}", gpu="7900xt", stand_in=True, allow_emulated=True`;
  const report = evaluate(`tunedb.tune("log", output="tuned", ${options})`, { cwd, env: UNSET });
  assert.ok(report.after_us < report.before_us && report.verified > 0);
});

test("it finds the PyTorch beside it, though its environment is not active", needsDebian, () => {
  mkdirSync(join(packages, "torch/lib"), { recursive: true });
  symlinkSync(join(DEBIAN_LIBRARIES, "hipblaslt"), join(packages, "torch/lib/hipblaslt"));
  const env = { ...UNSET, TUNEDB_SYSROOT: undefined };
  const { stdout } = run(program, ["doctor", "--json"], { env });
  assert.equal(JSON.parse(stdout).installations[0].found_by, "the Python environment of tunedb");
});

test("a git URL builds with the native tools, and says that it lacks the dashboard", () => {
  const [target, temporary] = [scratch(), scratch()];
  const launcher = `env;CCACHE_DIR=${ROOT}/build/ccache;CCACHE_BASEDIR=${temporary};CCACHE_DEPEND=1;ccache`;
  const env = {
    TMPDIR: temporary,
    CMAKE_ARGS: `-DTUNEDB_STRICT=ON '-DCMAKE_C_COMPILER_LAUNCHER=${launcher}'`,
  };
  const line = ["--target", target, `git+file://${commitCopy()}`];
  assert.match(succeed(pip, line, { env }), /installed tunedb-[\d.]+\+no\.dashboard\n/);
  const installed = { cwd: target };
  assert.deepEqual(
    [evaluate(`tunedb.pick("${QUESTION[1]}", gpu="h200")`, installed)],
    picks(NATIVE, QUESTION),
  );
  assert.match(run(python, ["-m", "tunedb", "dashboard"], installed).stderr, /has no dashboard/);
});
