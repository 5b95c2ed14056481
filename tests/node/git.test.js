// `import --git`, against a local repository.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { below, FIND_DB, PACKAGES } from "../support/keyed.js";
import { BUILDS, NATIVE, run, SEEDS, scratch, succeed } from "../support/programs.js";
import { LARGE, monolith, shard } from "../support/tables.js";

const MONOLITH = "mlir/include/mlir/Dialect/Rock/Tuning/QuickTuningPerfconfigs.inc";
const repository = scratch({
  [MONOLITH]: monolith({ gfx908_gemm_f16: [LARGE] }),
  "external/huge.bin": "not a tuning file",
  "later.txt": shard("gfx950_gemm_f16", [LARGE]),
  "mlir/lib/Dialect/Rock/Tuning/QuickTuningDb/README": "",
});
const git = (...commandLine) =>
  succeed(
    ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"],
    commandLine,
  ).trim();

function commit() {
  git("add", "--all");
  git("commit", "--quiet", "--message=Tables");
  return git("rev-parse", "HEAD");
}

git("init", "--quiet", "--initial-branch=develop");
git("config", "uploadpack.allowFilter", "true");
git("config", "uploadpack.allowAnySHA1InWant", "true");
const first = commit();
git("tag", "v1");
git("checkout", "--quiet", "-b", "feature/shards");
rmSync(join(repository, MONOLITH));
renameSync(
  join(repository, "later.txt"),
  join(repository, "mlir/lib/Dialect/Rock/Tuning/QuickTuningDb/Gfx950GemmF16.inc"),
);
commit();
git("checkout", "--quiet", "develop");
writeFileSync(join(repository, MONOLITH), monolith({ gfx942_gemm_f16: [LARGE] }));
commit();
// Without this file's contents, any clone that asks for more than the tuning files fails.
const blob = git("rev-parse", "HEAD:external/huge.bin");
rmSync(join(repository, ".git/objects", blob.slice(0, 2), blob.slice(2)));

for (const [name, build] of BUILDS) {
  test(`${name}: only the tuning files are fetched, at any ref`, () => {
    const cwd = scratch();
    const env = {
      TMPDIR: scratch(),
      GIT_CONFIG_COUNT: "1",
      GIT_CONFIG_KEY_0: `url.file://${repository}.insteadOf`,
      GIT_CONFIG_VALUE_0: "https://github.com/ROCm/rocMLIR.git",
      GIT_ALLOW_PROTOCOL: "file",
    };
    const expected = {
      [repository]: "gfx942",
      [`file://${repository}@v1`]: "gfx908",
      [`${repository}@${first}`]: "gfx908",
      [`${repository}@${first.slice(0, 8)}`]: "gfx908",
      "rocmlir@feature/shards": "gfx950",
    };
    for (const [location, arch] of Object.entries(expected)) {
      succeed(build, ["import", "--git", location, "-o", "out.tdb"], { cwd, env });
      const { tables } = JSON.parse(succeed(build, ["tables", "out.tdb", "--json"], { cwd }));
      assert.deepEqual(
        tables.map((table) => table.arch),
        [arch],
        location,
      );
    }
    for (const location of [
      `${repository}@absent`,
      `${repository}-absent`,
      `${repository}@--upload-pack=x`,
    ]) {
      const { status, stderr } = run(build, ["import", "--git", location, "-o", "never.tdb"], {
        cwd,
        env,
      });
      assert.equal(status, 2);
      assert.match(stderr, /git failed|takes URL/);
    }
    assert.deepEqual([readdirSync(cwd), readdirSync(env.TMPDIR)], [["out.tdb"], []]);
  });
}

test("each shorthand fetches its own library's files, and MIOpen's are unpacked", () => {
  const findDb = "projects/miopen/src/kernels/gfx942130.HIP.fdb.txt";
  const logic = "projects/rocblas/library/src/blas3/Tensile/Logic/asm_full/one/classic.yaml";
  const cwd = scratch({
    ...PACKAGES,
    ...below("python", PACKAGES),
    [findDb]: FIND_DB,
    [logic]: readFileSync(join(SEEDS, "logic/classic.yaml")),
  });
  succeed(["bzip2"], [findDb], { cwd });
  git("-C", cwd, "init", "--quiet");
  git("-C", cwd, "add", "--all");
  git("-C", cwd, "commit", "--quiet", "--message=Tables");
  const shorthands = {
    aiter: "ROCm/aiter",
    vllm: "vllm-project/vllm",
    sglang: "sgl-project/sglang",
    miopen: "ROCm/rocm-libraries",
    rocblas: "ROCm/rocm-libraries",
  };
  for (const [name, project] of Object.entries(shorthands)) {
    const env = {
      GIT_CONFIG_COUNT: "1",
      GIT_CONFIG_KEY_0: `url.file://${cwd}.insteadOf`,
      GIT_CONFIG_VALUE_0: `https://github.com/${project}.git`,
      GIT_ALLOW_PROTOCOL: "file",
    };
    succeed(NATIVE, ["import", "--git", name, "-o", "out.tdb"], { cwd, env });
    const { tables } = JSON.parse(succeed(NATIVE, ["tables", "out.tdb", "--json"], { cwd }));
    const libraries = new Set(tables.map(({ library }) => library));
    assert.deepEqual([...libraries], [name === "rocblas" ? "hipblaslt" : name]);
  }
});
