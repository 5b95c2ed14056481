// A mistake in a command line or a file gets exit status 2, and a message that names it.
import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { listLogic, NAME, table } from "../support/logic.js";
import { debugFile } from "../support/measurements.js";
import { BUILDS, NATIVE, run, SEEDS, scratch, succeed } from "../support/programs.js";
import { LARGE, shard } from "../support/tables.js";

const seed = (path) => readFileSync(join(SEEDS, path));
const SHARD = shard("gfx942_gemm_f16", [LARGE]);
const cwd = scratch({
  "one.inc": SHARD,
  "one.gz": gzipSync(SHARD).subarray(0, 40),
  "grid.yaml": table(),
  "equality.yaml": table({ kind: "Equality" }),
  "quoted.yaml": listLogic({ header: "'{Architecture: gfx942, CUCount: 80}'" }),
  "unnamed.yaml": listLogic(),
  [NAME]: listLogic(),
  "tree/a/same.yaml": table(),
  "tree/b/same.yaml": table(),
  "new/same.yaml": table(),
  "empty/readme": "",
  "scan.hpp": seed("rocprim/layout-d.hpp"),
  "custom.tdb": seed("database/custom.tdb"),
  "a.debug": seed("measurements/upstream.debug"),
  "cache.json": seed("measurements/kernel-tuner.txt"),
  "header.debug": debugFile([]),
  "unnamed.debug": debugFile([{ TFlops: 1 }]),
  "twice.debug": "DataType,Chip,M,N,K,PerfConfig,TFlops,TFlops\n",
  "tuned.tdb": seed("database/tuned.tdb"),
  "cut.yaml": listLogic({ kind: null, type: { SupportUserArgs: true } }),
  "devices.csv": "arch,type,m,n,k\ngfx942,f16,1,1,1\ngfx90a,f16,1,1,1\n",
  "typo.txt": "gemm f16 m=1 n=1 kk=1\ntype,m,n,k\nf16,1,1,1\n",
  "comments.txt": "# nothing\n",
  log: "gemm f16 m=1 n=1 k=1\n",
});
const GEMM = "--gpu mi300x gemm f16 m=1 n=1 k=1";

const MISTAKES = [
  ["pick --json=yes", "--json takes no value"],
  ["pick --db one.inc --gpu mi300x --problems comments.txt", "there is no problem to answer"],
  [`pick --db one.inc --library rocprim ${GEMM}`, "no tables of library rocprim"],
  [`pick --db one.gz ${GEMM}`, "damaged or cut short"],
  [`pick --db custom.tdb --policy target ${GEMM}`, "policy"],
  [`pick --db custom.tdb --config a=1 ${GEMM}`, "cannot validate a given config"],
  [`pick --db grid.yaml --config a=1 ${GEMM}`, "cannot validate a given config"],
  [`pick --db grid.yaml --top 2000 ${GEMM}`, "1024"],
  [
    `pick --db grid.yaml --db equality.yaml --table-only ${GEMM}`,
    "searches one table, and there are 2",
  ],
  ["pick --db scan.hpp --policy arch --gpu mi300x scan int", "only the policy of its header"],
  ["pick --db one.inc --arch sm_9000 gemm f16 m=1 n=1 k=1", "sm_9000"],
  ["audit --db one.inc --gpu mi300x", "give one or more logs"],
  ["audit --db one.inc --gpu mi300x log --by size", "--by takes time, flops or calls"],
  ["audit --db one.inc --gpu mi300x log --untuned-to log", "log is an input"],
  ["audit --db one.inc --gpu mi300x log --untuned-to one.inc", "one.inc is an input"],
  ["audit --db one.inc --cus 80 devices.csv", "both gfx942 and gfx90a"],
  ["pick --db one.inc --arch gfx942,gfx90a gemm f16 m=1 n=1 k=1", "both gfx942 and gfx90a"],
  ["pick --db one.inc --gpu mi300x conv f16 n=1 c=1 k=1 h=9 w=9 y=1 x=1 pad=3,0", "one by one"],
  ["pick --db one.inc --gpu mi300x --problems typo.txt", "typo.txt:1"],
  ["tables cut.yaml", "cut short"],
  ["gen -o cache.json a.debug", "cache.json is an input"],
  ["import one.inc -o ./one.inc", "one.inc is an input"],
  ["export --db tuned.tdb --format migraphx -o log", "no line of a tuning database"],
  [`logic derive ${NAME} -o -`, "writes into a folder"],
  ["diff one.inc one.inc --format xml", "--format takes text, json or markdown"],
  ["diff one.inc one.inc --json --markdown", "either JSON or Markdown"],
  ["dashboard one.inc --port 70000", "--port"],
  ["import -o out.tdb", "give a SOURCE"],
  ["import one.inc -o one.inc", "one.inc is an input"],
  ["timings", "give one or more files"],
  ["timings header.debug", "no row"],
  ["gen -o out.tdb", "give one or more files"],
  ["gen unnamed.debug -o out.tdb", "unnamed.debug:2: the row has a speed but no PerfConfig"],
  ["gen twice.debug -o out.tdb", "two columns for TFlops"],
  ["gen cache.json --min-gain much -o out.tdb", "--min-gain takes a percentage"],
  ["eval a.debug --loss 200", "--loss takes a percentage"],
  ["export --db one.inc --format c-header --order cover -o out", "only for a format of lists"],
  [
    "export --db one.inc --format rocmlir-shards --arch gfx90a -o out",
    "no table is for this --arch",
  ],
  ["export --db scan.hpp --format rocprim -o empty", "no header to update"],
  ["logic sort grid.yaml", "give scan, scope, derive or merge"],
  ["logic scan grid.yaml --cus 80", "logic scan takes no --cus"],
  ["logic scan empty", "no .yaml file"],
  ["logic scope grid.yaml equality.yaml --cus 80 -o out", "takes one file"],
  ["logic scope grid.yaml --kd-tree maybe -o out", "--kd-tree takes on or off"],
  ["logic scope quoted.yaml --kd-tree off -o out", "the file's own count is not in force"],
  ["logic derive unnamed.yaml -o out", "name lacks the _Alik_"],
  [
    `logic derive ${NAME} --reference-tt ${NAME} -o out`,
    "give both --reference-tt and --reference-cc",
  ],
  ["logic merge grid.yaml -o out", "takes a base and an increment"],
  ["logic merge grid.yaml grid.yaml --vintage old -o out", "--vintage takes list or dict"],
  ["logic merge quoted.yaml quoted.yaml -o out", "Mend it first"],
  ["logic merge tree new -o out", "have this name"],
  ["logic merge tree empty -o out", "no .yaml file"],
  ["logic merge new new -o -", "merged into a folder"],
];

test("each mistake is named", () => {
  const missed = MISTAKES.flatMap(([line, message]) => {
    const { status, stderr } = run(NATIVE, line.split(" "), { cwd });
    return status === 2 && stderr.includes(message) ? [] : [`${line}: ${stderr}`];
  });
  assert.deepEqual(missed, []);
});

for (const [name, build] of BUILDS) {
  test(`${name}: a source may come through a pipe`, () => {
    assert.match(
      succeed(["bash", "-c", '"$@" tables <(cat one.inc)', "bash"], build, { cwd }),
      /gfx942_gemm_f16/,
    );
  });

  test(`${name}: an output never replaces an input that has another name`, () => {
    const folder = scratch({ model: "gemm f16 m=1 n=1 k=1\n", "one.inc": SHARD });
    symlinkSync("model", join(folder, "link"));
    for (const output of ["link", join(folder, "model")]) {
      const line = `audit --db one.inc --gpu mi300x model --untuned-to ${output}`;
      assert.match(run(build, line.split(" "), { cwd: folder }).stderr, /is an input/);
    }
  });

  test(`${name}: a missing git is named`, () => {
    const { stderr } = run(build, ["import", "--git", "absent", "-o", "out.tdb"], {
      cwd,
      env: { PATH: "/absent" },
    });
    assert.match(stderr, /git cannot be started/);
  });
}

test("with no command, the commands are listed", () => {
  assert.match(run(NATIVE, []).stderr, /coverage.*no command is given/s);
});
