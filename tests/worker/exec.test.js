// The exec back end, and through it what all back ends share: rows, lists, shards and summaries.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { NATIVE, picks, scratch, succeed } from "../support/programs.js";
import * as worker from "../support/worker.js";

const { GEMM, firstRows, statusesOf, tune } = worker;
const exec = (command, ...rest) => ["--arch", "gfx942", "--command", command, ...rest];
const ECHO = exec('echo "took $TUNEDB_CONFIG"', "--configs", "c.txt");
const SIZES = "parameter size = 1 2 3 4 default 2\nparameter depth = 10 20\n";
const SUM = "echo $(( 1000 + $(echo $TUNEDB_CONFIG | tr , + | tr -d a-z=) ))";

test("each candidate ends as a row with its status, and only ok has a speed", () => {
  const script = `case $TUNEDB_CONFIG in
    fast) echo warming up; echo "time: 1.5e3";;
    skip) echo N/A;;
    broken) echo "error: no such tile" >&2; echo compile_error; exit 1;;
    bad) echo wrong;;
    fault) kill -SEGV $$;;
    fails) echo 5; echo oops >&2; exit 7;;
    units) echo 12 ms;;
    grouped) echo 1,234;;
    zero) echo 0;;
    hang) timeout 100 sleep 100;;
  esac`;
  const expected = {
    fast: "ok",
    skip: "invalid",
    broken: "compile_error",
    bad: "wrong",
    fault: "crashed",
    fails: "crashed",
    units: "crashed",
    grouped: "crashed",
    zero: "crashed",
    hang: "timeout",
  };
  const cwd = scratch({ "c.txt": Object.keys(expected).join("\n") });
  const command = exec(script, "--configs", "c.txt", "--timeout", "1", GEMM);
  const { rows } = tune(cwd, command, { env: { TEST_MARK: cwd } });
  assert.deepEqual(statusesOf(rows), expected);
  assert.deepEqual(
    rows.filter((row) => row.TFlops).map((row) => row.MedianNs),
    ["1500", "1500"],
  );
  assert.deepEqual(
    [2, 4, 5].map((position) => rows[position].Note),
    ["error: no such tile", "segmentation fault", "exit status 7: oops"],
  );
  assert.match(rows[6].Note, /must be nanoseconds.* not 'ms'/);
  assert.deepEqual(worker.markedProcesses(cwd), []);
  assert.doesNotMatch(readFileSync(join(cwd, "out.debug"), "utf8"), /^#/m);
});

test("the file starts with upstream's columns, and gen finds the winner in it", () => {
  const cwd = scratch({ "c.txt": "3000\n2000\n2500\n" });
  const { rows } = tune(cwd, [...ECHO, "--gpu", "mi300a", "--kernel", "mine", GEMM]);
  assert.equal(
    Object.keys(rows[0]).slice(0, 14).join(" "),
    "DataType OutDataType Chip numCU numChiplets TransA TransB G M K N PerfConfig LDSBankConflict TFlops",
  );
  const { Chip, numCU, numChiplets, Product, Kernel, Backend, Verified } = rows[0];
  assert.deepEqual(
    [Chip, numCU, numChiplets, Product, Kernel, Backend, Verified],
    ["gfx942", "228", "6", "MI300A", "mine", "exec", "False"],
  );
  succeed(NATIVE, ["gen", "out.debug", "-o", "out.tdb"], { cwd });
  assert.equal(
    picks(NATIVE, ["--db", "out.tdb", "--gpu", "mi300a", GEMM], { cwd })[0].pick,
    "2000",
  );
});

test("rows of every operation and field read back as the problem that the command was given", () => {
  const problems = [
    "gemm fp8_bf8 m=1 n=2 k=3 g=4 transB transO scaled transScaleB out=f16",
    "conv bf16 bwd n=2 c=8 h=9 w=7 k=6 y=3 x=1 g=2 pad=1 pad_bottom=2 dilation_h=2 layout=nhwc",
    "attention i8 g=2 seq_len=3 head_dim=8 heads_q=4 transK bias transBias sliding_window=2",
    "gemm+gemm f32 m=1 n=2 k=3 o=5 transC",
    "conv+gemm f16 n=1 c=4 h=5 w=5 k=4 y=3 x=3 o=7 transO",
    "gemm fp4 m=5 n=5 k=32",
  ];
  const cwd = scratch({ "p.txt": problems.join("\n"), "c.txt": "1" });
  const command = exec('echo "$TUNEDB_PROBLEM" >>seen.txt; echo 100', "--configs", "c.txt");
  const all = [...command, "--no-retime", "--problems", "p.txt"];
  assert.equal(tune(cwd, all).added, problems.length);
  assert.equal(tune(cwd, all).added, 0);
  assert.equal(tune(cwd, [...command, "--no-retime", "--problems", "seen.txt"]).added, 0);
  succeed(NATIVE, ["gen", "out.debug", "-o", "out.tdb"], { cwd });
  const answers = picks(NATIVE, ["--db", "out.tdb", "--arch", "gfx942", "--problems", "p.txt"], {
    cwd,
  });
  assert.deepEqual(
    answers.map(({ match }) => match),
    problems.map(() => "exact"),
  );
});

test("the leaders are timed again in turns, and a lucky first time does not win", () => {
  const script = `echo $TUNEDB_CONFIG >>log
    case $TUNEDB_CONFIG in
      lucky) [ $(grep -c lucky log) = 1 ] && echo 980 || echo 1100;;
      steady) echo 1000;;
      slow) echo 2000;;
    esac`;
  const cwd = scratch({ "c.txt": "slow\nsteady\nlucky\n" });
  const { rows, problems } = tune(cwd, exec(script, "--configs", "c.txt", GEMM));
  assert.equal(
    readFileSync(join(cwd, "log"), "utf8").replaceAll("\n", " "),
    "slow steady lucky lucky steady steady lucky lucky steady ",
  );
  assert.deepEqual(
    rows.slice(3).map((row) => [row.PerfConfig, row.Round, row.MedianNs, row.Samples].join()),
    ["lucky,2,1100,3", "steady,2,1000,3"],
  );
  assert.equal(problems[0].winner, "steady");
});

test("a description gives the space, its rules and the pick to beat", () => {
  const rules = "require even: size % 2 == 0\nprefer size + depth < 24\n";
  const cwd = scratch({ "k.kernel": SIZES + rules });
  const command = exec(`echo $(( 2000 - $(${SUM}) ))`, "--kernel", "k.kernel", GEMM);
  const { rows, removed, problems } = tune(cwd, [...command, "--space", "exhaustive"]);
  assert.deepEqual(Object.keys(statusesOf(rows)), [
    "size=2,depth=10",
    "size=2,depth=20",
    "size=4,depth=10",
  ]);
  assert.deepEqual(removed, [
    { rule: "even", count: 4 },
    { rule: "size + depth < 24", count: 1 },
  ]);
  assert.deepEqual([problems[0].pick, problems[0].winner], ["size=2,depth=10", "size=2,depth=20"]);
  assert.equal(problems[0].gain_percent.toFixed(3), ((100 * 988) / 978 - 100).toFixed(3));
  const text = worker.attempt(cwd, [...command, "--space", "exhaustive"]).stdout;
  assert.match(text, /k=64 +0 +3 +0.5361 +\+1.0% +size=2,depth=20 \(unverified\)/);
  assert.match(text, /Added 0 rows to out.debug/);
});

test("lists of configs are read as people and spreadsheets write them", () => {
  const clean = ["size=1,depth=10", "size=2,depth=20"];
  for (const list of [
    "size=1\ndepth=20\n",
    "\uFEFFDEPTH = 10; Size = 1\r\n\r\n# a comment\r\nsize=2 depth=20\r\nsize=1",
    'My configs\n\nconfig,note\n"size=1,depth=10",small\n"size=2,depth=20",\n,\n',
    "PerfConfig\nsize=1,depth=10\nsize=2,depth=20\n",
    '"size=1,depth=10";;\r"size=2,depth=20";;\r',
    "Title;;\nDepth;Size;remark\n10;1;x\n20;;y\n",
    "size\tdepth\n1.0\t1.0E+01\n2\t20\n",
    '"size=1","depth=10"\n"size=2","depth=20"\n',
  ]) {
    const cwd = scratch({ "k.kernel": SIZES, "c.txt": list });
    const { rows } = tune(cwd, exec(SUM, "--kernel", "k.kernel", "--configs", "c.txt", GEMM));
    assert.deepEqual(
      firstRows(rows).map((row) => row.PerfConfig),
      clean,
      list,
    );
  }
  const command = exec(SUM, "--kernel", "k.kernel", "--configs", "c.txt", GEMM);
  const withList = (list) => scratch({ "k.kernel": SIZES, "c.txt": list });
  worker.refuse(withList("size=1\nwidth=2\n"), command, /c.txt:2: .* no parameter 'width'/);
  worker.refuse(withList("size=1,size=2\n"), command, /c.txt:1: size is given twice/);
  worker.refuse(
    withList("size,depth\n# fine\n#N/A,10\n"),
    command,
    /c.txt:3: size must be a whole/,
  );
  worker.refuse(withList("\n"), command, /c.txt: the file has no config/);
  assert.equal(tune(withList("size=9\nsize=1"), command).rows[0].Note, "undeclared-value");
});

test("a config stays text in the shell and in a spreadsheet", () => {
  const configs = ["$(touch pwned); `touch pwned`", "=1+1", "-DSIZE=4", '{"a": "é"}'];
  const cwd = scratch({ "c.txt": configs.join("\n") });
  const command = exec('printf "%s\\n" "$TUNEDB_CONFIG" >>log; echo 9', "--configs", "c.txt", GEMM);
  const { rows } = tune(cwd, [...command, "--no-retime"]);
  assert.equal(readFileSync(join(cwd, "log"), "utf8"), `${configs.join("\n")}\n`);
  assert.deepEqual(
    rows.map((row) => row.PerfConfig.trim()),
    configs,
  );
  assert.ok(rows.every((row) => !/^[=+\-@]/.test(row.PerfConfig)));
  assert.equal(tune(cwd, [...command, "--no-retime"]).added, 0);
});

test("shards split the problems, by option or by Slurm's variables", () => {
  const problems = [1, 2, 2, 3, 4, 5].map((m) => `gemm f16 m=${m} n=8 k=8\n`).join("");
  const sizesOf = (options, env) => {
    const cwd = scratch({ "p.txt": problems, "c.txt": "100" });
    const { output } = tune(cwd, [...ECHO, "--problems", "p.txt", "-o", "r/%a.debug", ...options], {
      env,
    });
    return `${output} ${firstRows(worker.readRows(join(cwd, output))).map((row) => row.M)}`;
  };
  const array = (id, min, max, step, count) => ({
    SLURM_ARRAY_TASK_ID: id,
    SLURM_ARRAY_TASK_MIN: min,
    SLURM_ARRAY_TASK_MAX: max,
    SLURM_ARRAY_TASK_STEP: step,
    SLURM_ARRAY_TASK_COUNT: count,
  });
  assert.equal(sizesOf(["--shard", "0/3"]), "r/0.debug 1,4");
  assert.equal(sizesOf(["--shard", "2/3"]), "r/2.debug 3");
  assert.equal(sizesOf(["--shard", "6/7"]), "r/6.debug ");
  assert.equal(sizesOf([], array(12, 10, 14, 2, 3)), "r/1.debug 2,5");
  assert.equal(sizesOf(["--shard", "0/1"], array(12, 10, 14, 2, 3)), "r/0.debug 1,2,3,4,5");
  worker.refuse(scratch(), [...ECHO, GEMM], /not evenly spaced/, array(1, 1, 7, 1, 3));
  worker.refuse(scratch(), [...ECHO, GEMM, "--shard", "3/3"], /I from 0 to N - 1/);
});

test("all devices share one problem's search, and one of them compares the leaders", () => {
  const cwd = scratch({ "c.txt": Array.from({ length: 12 }, (_, each) => 1000 + each).join("\n") });
  // No command ends before every device has started one.
  const script = `echo $TUNEDB_DEVICE >>log
    until [ $(sort -u log | wc -l) = 3 ]; do sleep 0.01; done; echo $TUNEDB_CONFIG`;
  const { rows } = tune(cwd, exec(script, "--configs", "c.txt", "--devices", "0,2,5", GEMM));
  const devices = readFileSync(join(cwd, "log"), "utf8").trim().split("\n");
  assert.deepEqual([...new Set(devices.slice(0, 12))].sort(), ["0", "2", "5"]);
  assert.equal(new Set(devices.slice(12)).size, 1);
  assert.equal(rows.length, 12 + 8);
});

test("bad usage says what to do", () => {
  const cwd = scratch({ "c.txt": "1" });
  for (const [commandLine, message] of [
    [["--backend", "tpu", GEMM], /takes gpu, cpu, blas, rocmlir, exec or replay/],
    [["--backend", "exec", GEMM], /needs --command/],
    [["--backend", "cpu", "--command", "x", GEMM], /--command is for --backend exec/],
    [exec("x", GEMM), /List them with --configs FILE/],
    [[...ECHO], /give either a problem/],
    [[...ECHO, GEMM, "--budget", "soon"], /--budget takes a time such as/],
    [[...ECHO, GEMM, "--space", "greedy"], /either --space or --configs/],
    [[...ECHO, GEMM, "--devices", "0,,1"], /--devices takes numbers/],
    [[...ECHO, GEMM, "-o", "x.gz"], /name a plain file/],
    [["--frobnicate"], /See `tunedb-worker --help`/],
    [["--kernel", "missing", GEMM], /neither a file nor one of the built-in kernels/],
  ]) {
    worker.refuse(cwd, commandLine, message);
  }
  assert.match(succeed([worker.WORKER], ["--help"]), /^Usage: tunedb-worker /);
});

test("a kernel's label may have a dot", () => {
  const { rows } = tune(scratch({ "c.txt": "5\n" }), [...ECHO, "--kernel", "v2.1", GEMM]);
  assert.deepEqual([rows[0].Kernel, rows[0].Status], ["v2.1", "ok"]);
});

test("two quoted words are not taken for one quoted config", () => {
  worker.refuse(scratch({ "c.txt": '"-a" "5"\n' }), [...ECHO, GEMM], /must not start with a quote/);
});

test("in a description, true is 1 and false is 0, in whichever order they are listed", () => {
  const cwd = scratch({
    "k.kernel": "parameter wide = true false\nparameter size = 1 2\nrequire wide || size == 1\n",
  });
  const { rows } = tune(cwd, exec("echo 7", "--kernel", "k.kernel", "--space", "exhaustive", GEMM));
  assert.deepEqual(
    firstRows(rows)
      .map((row) => row.PerfConfig)
      .sort(),
    ["wide=false,size=1", "wide=true,size=1", "wide=true,size=2"],
  );
});

test("the time of a suspension does not count against a candidate", async () => {
  const cwd = scratch({ "c.txt": "5\n" });
  const script = "touch started; until [ -e resumed ]; do sleep 0.05; done; echo 5";
  const child = worker.start(cwd, exec(script, "--configs", "c.txt", "--timeout", "2", GEMM));
  await worker.until("the candidate runs", () => existsSync(join(cwd, "started")));
  child.kill("SIGSTOP");
  await sleep(2200);
  child.kill("SIGCONT");
  await sleep(100);
  writeFileSync(join(cwd, "resumed"), "");
  await child.ended;
  assert.deepEqual(statusesOf(firstRows(worker.readRows(join(cwd, "out.debug")))), { 5: "ok" });
});
