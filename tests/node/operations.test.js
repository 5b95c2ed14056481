// The newer operations and a gemm's options, from the worker's rows to an answer.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  BUILDS,
  generate,
  NATIVE,
  picks,
  ROOT,
  report,
  run,
  SEEDS,
  scratch,
  succeed,
} from "../support/programs.js";

const WORKER = [join(ROOT, "build/bin/tunedb-worker")];
const CONFIGS = ["tile_m=16", "tile_m=128"];
const DRIVER_3D =
  "MIOpenDriver convfp16 -n 1 -c 8 --in_d 8 -H 9 -W 9 -k 8 --fil_d 3 -y 3 -x 3 --spatial_dim 3 -F 1";

/** A results file in which each row of cells is won by the config of its number. */
function results(header, rows) {
  const lines = rows.flatMap(([cells, winner]) =>
    CONFIGS.map((config, number) => `${cells},gfx942,${config},${number === winner ? 2 : 1}`),
  );
  return `${[`${header},Chip,PerfConfig,TFlops`, ...lines].join("\n")}\n`;
}

const FILES = {
  "moe.csv": results("dtype,token,expert,inter_dim,q_type", [
    ["bf16,4,8,7168,", 0],
    ["bf16,4096,8,7168,", 1],
    ["bf16,4096,8,7168,QuantType.per_Token", 0],
  ]),
  "conv3d.csv": results("type,n,c,d,h,w,k,z,y,x", [
    ["f16,1,8,8,9,9,8,3,3,3", 0],
    ["f16,1,8,9,9,9,8,3,3,3", 1],
  ]),
  "gemm.csv": results("type,m,n,k,bias,lda", [
    ["f16,64,64,64,,", 0],
    ["f16,64,64,64,f32,", 1],
    ["f16,64,64,64,,128", 1],
  ]),
};
const ANSWERS = {
  "moe bf16 tokens=4 experts=8 inter=7168": "exact tile_m=16",
  "moe bf16 tokens=4096 experts=8 inter=7168": "exact tile_m=128",
  "moe bf16 tokens=4096 experts=8 inter=7168 per_token": "exact tile_m=16",
  "moe bf16 tokens=41 experts=8 inter=7168": "predicted tile_m=16",
  [DRIVER_3D]: "exact tile_m=16",
  "conv3d f16 n=1 c=8 d=9 h=9 w=9 k=8 z=3 y=3 x=3": "exact tile_m=128",
  "gemm f16 m=64 n=64 k=64": "exact tile_m=16",
  "gemm f16 m=64 n=64 k=64 bias=f32": "exact tile_m=128",
  "gemm f16 m=64 n=64 k=64 lda=128": "exact tile_m=128",
  "gemm f16 m=64 n=64 k=64 bias=f16": "predicted tile_m=128",
};

function answersOf(build, path) {
  const input = Object.keys(ANSWERS).join("\n");
  return picks(build, ["--db", path, "--arch=gfx942", "--problems=-"], { input });
}

function assertAnswers(build, path) {
  const answers = answersOf(build, path);
  assert.deepEqual(
    answers.map(({ match, pick }) => `${match} ${pick}`),
    Object.values(ANSWERS),
  );
  assert.doesNotMatch(JSON.stringify(answers), /left out/);
}

const { path } = generate(FILES);

for (const [name, build] of BUILDS) {
  test(`${name}: measurements keep every field and option apart`, () => assertAnswers(build, path));
}

test("the worker's rows keep them apart too, and it resumes from them", () => {
  const cwd = scratch(FILES);
  const replay = Object.keys(FILES).flatMap((file) => ["--replay", file]);
  const tune = () => {
    succeed(WORKER, [...replay, "--space=exhaustive", "-o", "r.debug"], { cwd });
    return readFileSync(join(cwd, "r.debug"), "utf8");
  };
  const rows = tune();
  assert.equal(tune(), rows);
  assertAnswers(NATIVE, generate({ "r.debug": rows }).path);
});

test("a table that was measured without options leaves them out, and says so", () => {
  const plain = generate({ "a.csv": results("type,m,n,k", [["f16,64,64,64", 1]]) }).path;
  const [answer] = picks(NATIVE, ["--db", plain, "--arch=gfx942", "gemm f16 m=64 n=64 k=64 bias"]);
  assert.equal(answer.match, "exact");
  assert.match(answer.trail[0].text, /do not depend on bias=true, which is left out/);
});

test("map, coverage, diff and audit take the newer operations", () => {
  const map = report("map", "--db", path, "--arch=gfx942", "--side=8", Object.keys(ANSWERS)[0]);
  assert.match(JSON.stringify(map), /"tokens".*"inter"/);
  assert.match(succeed(NATIVE, ["coverage", path]), /moe[\s\S]*conv3d/);
  const other = generate({ "gemm.csv": FILES["gemm.csv"] }).path;
  assert.match(succeed(NATIVE, ["diff", path, other]), /moe bf16 tokens=/);
  const log = join(scratch({ log: `MIOpen: ./bin/${DRIVER_3D}\n` }), "log");
  assert.equal(report("audit", "--db", path, "--arch=gfx942", log).problems[0].grade, "exact");
});

test("a library that has no such operation says so", () => {
  const rocmlir = ["pick", "--db", join(SEEDS, "rocmlir/monolith.inc"), "--arch=gfx942"];
  assert.match(run(NATIVE, [...rocmlir, Object.keys(ANSWERS)[0]]).stderr, /has no tables for moe/);
  const input = `${DRIVER_3D}\ngemm f32 m=64 n=64 k=64\n`;
  const { stdout, stderr } = run(NATIVE, [...rocmlir, "--json", "--problems=-"], { input });
  assert.equal(stdout.trim().split("\n").length, 1);
  assert.match(stderr, /1 call skipped, of functions that no loaded table is for/);
});

test("rows with a perfconfig, of an operation that rocMLIR lacks, make a custom table", () => {
  const rows = FILES["moe.csv"].replaceAll(/tile_m=\d+/g, '"v3:64,64,4,32,32,4,1,1,2,1,1"');
  const { tables } = report("tables", generate({ "a.csv": rows }).path);
  assert.deepEqual(
    tables.map(({ library, name }) => `${library} ${name}`),
    ["custom gfx942_moe_bf16"],
  );
});
