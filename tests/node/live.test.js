// tunedb's picks against Debian's real hipBLASLt and rocBLAS, asked now. No answer is stored.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { UNSET } from "../support/machine.js";
import { NATIVE, picks, ROOT, run, scratch, succeed } from "../support/programs.js";
import { ASK, DEBIAN, DEBIAN_LIBRARIES, needsDebian } from "../support/wheel.js";

const LEAST_PROBLEMS = 50_000;
const TABLES = join(DEBIAN_LIBRARIES, "hipblaslt/library");
const ON_DEBIAN = { ...UNSET, TUNEDB_SYSROOT: DEBIAN };

/** The options and variables of the runs beside each arch's plain one. */
const VARIANTS = [
  ["--gpu=mi250 --library=hipblaslt"],
  ["--gpu=mi250 --library=rocblas"],
  ["--gpu=7900xt --library=hipblaslt", { TENSILE_GRIDBASED_KDTREE: "1" }],
  ["--arch=gfx908 --library=hipblaslt", { TENSILE_GRIDBASED_KDTREE: "1" }],
  ["--gpu=7800xt --library=hipblaslt", { TENSILE_GRIDBASED_BATCH_EXP: "1" }],
  ["--gpu=8060s --library=hipblaslt --kd-tree=on --keep-batch"],
];

function verify(options, variables) {
  const commandLine = ["verify", "--json", ...options.split(" ")];
  const { status, stdout, stderr } = run(NATIVE, commandLine, {
    env: { ...ON_DEBIAN, ...variables },
  });
  assert.notEqual(status, 2, stderr);
  const { libraries, problems } = JSON.parse(stdout);
  assert.deepEqual(problems.slice(0, 5), [], `${problems.length} problems do not agree`);
  assert.equal(status, 0);
  return libraries.reduce((sum, { agrees }) => sum + agrees, 0);
}

test("50,000 seeded problems, over every arch of both libraries", needsDebian, async (context) => {
  const { installations } = JSON.parse(succeed(NATIVE, ["doctor", "--json"], { env: ON_DEBIAN }));
  assert.deepEqual(
    installations.map(({ name }) => name),
    ["hipblaslt", "rocblas"],
  );
  const plain = installations.flatMap(({ name, archs, fallback_archs }) =>
    [...archs, ...fallback_archs].map((arch) => [`--arch=${arch} --library=${name}`]),
  );
  const count = Math.ceil(LEAST_PROBLEMS / plain.length);
  let total = 0;
  for (const [seed, [options, variables = {}]] of [...plain, ...VARIANTS].entries()) {
    await context.test([options, ...Object.keys(variables)].join(" "), () => {
      const agreeing = verify(`${options} --count=${count} --seed=${seed}`, variables);
      assert.equal(agreeing, count);
      total += agreeing;
    });
  }
  assert.ok(total >= LEAST_PROBLEMS, `${total} problems`);
});

test("a log is audited on the tables of the variable, and verify agrees", needsDebian, () => {
  const env = { ...UNSET, TUNEDB_SYSROOT: undefined, HIPBLASLT_TENSILE_LIBPATH: TABLES };
  const log = join(ROOT, "examples/model.log");
  const audit = run(NATIVE, ["audit", "--gpu=9070xt", "--json", "--brief", log], { env });
  assert.match(audit.stderr, /tables of hipBLASLt .* found through HIPBLASLT_TENSILE_LIBPATH/);
  const { problems } = JSON.parse(audit.stdout);
  assert.deepEqual(
    problems.map(({ library }) => library),
    Array(6).fill("hipblaslt"),
  );
  const input = problems.map(({ problem }) => problem).join("\n");
  const commandLine = ["verify", "--gpu=9070xt", "--library=hipblaslt", "--problems=-"];
  assert.match(succeed(NATIVE, commandLine, { env, input }), /agrees with tunedb on 6 of 6/);
});

test("a library that picks otherwise is caught", needsDebian, () => {
  const problem = "gemm f16 m=1024 n=1024 k=1024";
  const [, , second] = succeed(ASK, ["--gpu=8060s", join(DEBIAN_LIBRARIES, "libhipblaslt.so")], {
    input: `top=2 ${problem}`,
  }).split("\t");
  const index = Number.parseInt(second, 10);
  const cwd = scratch({
    "picks.csv":
      "Git Version: \ntransA,transB,batch_count,m,n,k,a_type,b_type,c_type,compute_type," +
      `solution_index\nN,N,1,1024,1024,1024,f16_r,f16_r,f16_r,f32_r,${index}\n`,
  });
  // The library cannot be given an override that a .tdb file holds, so it keeps its own pick.
  succeed(NATIVE, ["import", TABLES, "picks.csv", "--arch=gfx1151", "-o", "own.tdb"], { cwd });
  const commandLine = ["verify", "--db=own.tdb", "--gpu=8060s", problem];
  const { status, stdout } = run(NATIVE, commandLine, { cwd, env: ON_DEBIAN });
  assert.equal(status, 1);
  assert.match(stdout, new RegExp(`tunedb +solution ${index},`));
});

test("a dashboard of one arch is small, and is labelled", needsDebian, () => {
  const cwd = scratch();
  const commandLine = ["dashboard", "installed", "--arch=gfx1151", "-o", "page.html"];
  succeed(NATIVE, commandLine, { cwd, env: ON_DEBIAN });
  const page = readFileSync(join(cwd, "page.html"), "utf8");
  assert.equal(atob(page.match(/id="embedded-database">gfx1151:([^,]*),/)[1]), "installed");
  assert.ok(page.length < 10e6, `${page.length} bytes`);
});

test("--ask-library tells which untuned solution hipBLASLt takes", needsDebian, () => {
  const commandLine = ["--library=hipblaslt", "--gpu=8060s", "gemm f32 m=333 n=77 k=901"];
  const [open] = picks(NATIVE, [...commandLine, "--all-untuned"], { env: ON_DEBIAN });
  const [settled] = picks(NATIVE, [...commandLine, "--ask-library"], { env: ON_DEBIAN });
  assert.deepEqual([open.match, settled.match], ["undetermined", "asked"]);
  const candidate = open.candidates.find((each) => each.solution_index === settled.solution_index);
  assert.deepEqual(
    [settled.pick, settled.table, settled.pick_index],
    [candidate.config, candidate.table, candidate.index],
  );
});
