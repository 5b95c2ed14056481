// Whatever ends the worker, the same command goes on, and no row is lost or repeated.
import assert from "node:assert/strict";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { NATIVE, picks, run, scratch, succeed } from "../support/programs.js";
import { seeded } from "../support/tables.js";
import * as worker from "../support/worker.js";

const { GEMM, markedProcesses, statusesOf, tune, until } = worker;
const exec = (command, ...rest) => ["--arch", "gfx942", "--command", command, ...rest];
const contentsOf = (path) => (existsSync(path) ? readFileSync(path, "utf8") : "");
const wholeLines = (text) => text.slice(0, text.lastIndexOf("\n") + 1);

// A time that depends on problem and config, and a fault of each kind for some of them.
const FAULTY = `
  IFS='=, ' read -r _ tile _ inner _ fine <<END
$TUNEDB_CONFIG
END
  m=\${TUNEDB_PROBLEM#*m=}; number=$(( (\${m%% *} * 7919 + tile * 613 + inner * 389 + fine * 97) % 401 ))
  [ "$TUNEDB_CONFIG $m" = "tile=1,inner=1,fine=1 1 n=8 k=8" ] && number=hang
  case $number in
    hang) setsid sleep 100 & sleep 100;;
    1?) kill -SEGV $$;;
    2?) kill -SEGV $PPID;;
    3?) echo wrong;;
    4?) exit 1;;
    *) echo $(( 1000 + number ));;
  esac`;
const SPACE =
  "parameter tile = 1 2 3 4 5 6 tile\nparameter inner = 1 2 3 4 5 6\nparameter fine = 1 2 3 fine";

test("200 seeded kills among injected faults lose and repeat nothing", async () => {
  const problems = Array.from({ length: 1000 }, (_, each) => `gemm f16 m=${each + 1} n=8 k=8`);
  const files = { "k.kernel": SPACE, "p.txt": problems.join("\n") };
  const search = ["--kernel", "k.kernel", "--problems", "p.txt", "--space", "greedy"];
  const command = exec(FAULTY, ...search, "--timeout", "3", "--devices", "0,1");
  const cwd = scratch(files);
  const path = join(cwd, "out.debug");
  const { below } = seeded(4);
  for (let kills = 0; kills < 200; kills++) {
    const before = wholeLines(contentsOf(path));
    const child = worker.start(cwd, command, { TEST_MARK: cwd });
    // Most are struck at work, and the others as they start.
    if (below(5) > 0) {
      await until("a new row", () => contentsOf(path).length > before.length + 200);
    }
    await sleep(below(8));
    const signal = ["SIGKILL", "SIGKILL", "SIGINT", "SIGTERM"][below(4)];
    // A scheduler signals every process of the job, in any order.
    const victims = signal === "SIGTERM" ? markedProcesses(cwd).reverse() : [];
    for (const pid of [...victims, child.pid]) {
      try {
        process.kill(pid, signal);
      } catch {}
    }
    assert.deepEqual(await child.ended, [null, signal]);
    await until("no child is left", () => markedProcesses(cwd).length === 0, 10);
    assert.ok(contentsOf(path).startsWith(before), "a finished row was lost");
    if (below(5) === 0 && before) {
      const row = before.split("\n")[1] ?? "f16";
      appendFileSync(path, row.slice(0, below(row.length)));
    }
  }
  const lines = ({ rows }) => rows.map((row) => Object.values(row).join()).sort();
  // Both runs finish the problems that have been begun, and one more.
  const reached = Math.max(...worker.readRows(path).map((row) => Number(row.M)));
  files["p.txt"] = problems.slice(0, reached + 1).join("\n");
  writeFileSync(join(cwd, "p.txt"), files["p.txt"]);
  const resumed = tune(cwd, command);
  const undisturbed = tune(scratch(files), command);
  assert.ok(resumed.added > 0 && resumed.added < undisturbed.added - 160);
  assert.deepEqual(lines(resumed), lines(undisturbed));
  const statuses = new Set(resumed.rows.map((row) => row.Status));
  assert.deepEqual(statuses, new Set(["ok", "wrong", "crashed", "timeout"]));
  worker.assertNoRepeats(resumed.rows);
});

test("failed candidates are skipped, unless --retry", () => {
  const cwd = scratch({ "c.txt": "100\nflaky\n" });
  const script = "[ $TUNEDB_CONFIG = flaky ] && cat time || echo $TUNEDB_CONFIG";
  const command = exec(script, "--configs", "c.txt", GEMM);
  assert.equal(statusesOf(tune(cwd, command).rows).flaky, "crashed");
  assert.equal(tune(cwd, [...command, "--retry"]).added, 1);
  writeFileSync(join(cwd, "time"), "50");
  assert.equal(tune(cwd, command).added, 0);
  const { rows, problems } = tune(cwd, [...command, "--retry"]);
  assert.equal(problems[0].winner, "flaky");
  assert.deepEqual(
    rows.filter((row) => row.PerfConfig === "flaky").map((row) => row.Round),
    ["1", "2", "3", "4"],
  );
});

test("a candidate that is killed from outside gets one more try", () => {
  const cwd = scratch({ "c.txt": "once\nalways\n" });
  const script = `echo $TUNEDB_CONFIG >>log
    [ $TUNEDB_CONFIG = always -o $(grep -c once log) = 1 ] && kill -KILL $$; echo 100`;
  const { rows } = tune(cwd, exec(script, "--configs", "c.txt", "--no-retime", GEMM));
  assert.deepEqual(statusesOf(rows), { once: "ok", always: "crashed" });
  assert.equal(contentsOf(join(cwd, "log")), "once\nonce\nalways\nalways\n");
});

test("a second worker on the same file is refused, and Ctrl-C leaves nothing running", async () => {
  const cwd = scratch({ "c.txt": "1" });
  const command = exec("touch started; sleep 100", "--configs", "c.txt", GEMM);
  const first = worker.start(cwd, command, { TEST_MARK: cwd });
  await until("it runs", () => existsSync(join(cwd, "started")));
  worker.refuse(cwd, command, /out.debug: another worker is writing to this file/);
  first.kill("SIGINT");
  assert.deepEqual(await first.ended, [null, "SIGINT"]);
  assert.deepEqual(markedProcesses(cwd), []);
  assert.equal(contentsOf(join(cwd, "out.debug")), "");
});

test("the budget stops cleanly, with an estimate on the way, and the job goes on later", () => {
  const cwd = scratch({ "c.txt": "100\n200\n300\n" });
  const script = "[ $TUNEDB_CONFIG = 200 -a ! -e go ] && sleep 100; echo $TUNEDB_CONFIG";
  const command = exec(script, "--configs", "c.txt", GEMM);
  const stopped = worker.attempt(cwd, [...command, "--budget", "4s"], { TEST_MARK: cwd });
  assert.equal(stopped.status, 0);
  assert.match(stopped.stderr, /0 of 1 problems, 1 row \(0 not ok\), about .* left/);
  assert.match(stopped.stdout, /100 \(unverified\) \(so far\).*Stopped by the budget with 0 of 1/s);
  assert.deepEqual(markedProcesses(cwd), []);
  writeFileSync(join(cwd, "go"), "");
  assert.deepEqual(
    tune(cwd, command).rows.map((row) => row.PerfConfig),
    ["100", "200", "300", "100"],
  );
});

test("rows of another command or device are not resumed from, and new ones supersede them", () => {
  const cwd = scratch({ "c.txt": "100\n200\n" });
  const rest = ["--configs", "c.txt", GEMM];
  const [first, second] = [
    exec("echo $TUNEDB_CONFIG", ...rest),
    exec("echo $((500 - TUNEDB_CONFIG))", ...rest),
  ];
  const winnerOfFile = () => {
    succeed(NATIVE, ["gen", "out.debug", "-o", "out.tdb"], { cwd });
    return picks(NATIVE, ["--db", "out.tdb", "--arch", "gfx942", GEMM], { cwd })[0].pick;
  };
  tune(cwd, first);
  assert.match(tune(cwd, second).stderr, /3 rows from another kernel, command or toolchain/);
  assert.equal(winnerOfFile(), "200");
  assert.equal(tune(cwd, second).added, 0);
  assert.equal(tune(cwd, first).added, 3);
  assert.equal(winnerOfFile(), "100");
  assert.equal(tune(cwd, [...first, "--cus", "38"]).added, 3);
  assert.equal(tune(cwd, first).added, 0);
});

test("a file that no worker wrote is left alone", () => {
  for (const contents of [`${GEMM}\n`, "no line break", "DataType\tChip\tPerfConfig\tTFlops\n"]) {
    const cwd = scratch({ "c.txt": "1", mine: contents });
    const command = exec("echo 1", "--configs", "c.txt", GEMM, "-o", "mine");
    worker.refuse(cwd, command, /mine: this is not a file as tunedb-worker writes it/);
    assert.equal(contentsOf(join(cwd, "mine")), contents);
  }
});

test("a cut header, zeros from a power cut and a full disk are all got over", () => {
  const cwd = scratch({
    "c.txt": "100\n200\n300\n400\n500\n600\n700\n800\n",
    "out.debug": "DataType\tOut",
  });
  const command = exec("echo $TUNEDB_CONFIG", "--configs", "c.txt", GEMM);
  const limited = ["sh", "-c", 'ulimit -f 1; exec "$@"', "sh", worker.WORKER];
  const { status, stderr } = run(limited, ["-o", "out.debug", ...command], { cwd });
  assert.equal(status, 2);
  assert.match(stderr, /out.debug: file too large/);
  appendFileSync(join(cwd, "out.debug"), Buffer.alloc(5000));
  const { rows } = tune(cwd, command);
  assert.equal(rows.length, 9);
  worker.assertNoRepeats(rows);
});

test("a results file that is replaced or cut during a run stops it, and no row is lost", () => {
  const interfere = (action) => {
    const cwd = scratch({ c: "a=1\na=2\na=3\n" });
    const script = `[ "$TUNEDB_CONFIG" != a=3 ] || ${action}; echo 1000`;
    return { cwd, ...worker.attempt(cwd, exec(script, "--configs", "c", GEMM)) };
  };
  const { cwd, status, stderr } = interfere("sed -i 3d out.debug");
  assert.equal(status, 2);
  const rescued = /replaced or removed .* rows are in (\S+);/.exec(stderr)[1];
  const configs = worker.readRows(join(cwd, rescued)).map((row) => row.PerfConfig);
  assert.deepEqual(configs, ["a=1", "a=2", "a=3"]);
  const grown = interfere("head -n 1 out.debug >> out.debug");
  assert.equal(grown.status, 2);
  assert.match(grown.stderr, /another program has written to the file/);
});
