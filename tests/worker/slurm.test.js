// The sbatch script, on a Slurm of one node that listens on loopback.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { ROOT, run, scratch, succeed } from "../support/programs.js";
import {
  assertNoRepeats,
  firstRows,
  hasProgram,
  readRows,
  until,
  WORKER,
} from "../support/worker.js";

const available = hasProgram("slurmctld") && hasProgram("munged") && process.getuid() === 0;
const needsSlurm = { skip: !available && "it takes Slurm, MUNGE and root" };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  server.close();
  return port;
}

async function startSlurm(context) {
  const folder = scratch({ "state/.keep": "", "spool/.keep": "" });
  const host = hostname().split(".")[0];
  const settings = [
    `ClusterName=test SlurmctldHost=${host}(127.0.0.1) SlurmUser=root`,
    `SlurmctldPort=${await freePort()} SlurmdPort=${await freePort()}`,
    `CommunicationParameters=NoCtldInAddrAny,NoInAddrAny AuthInfo=socket=${folder}/munge,cred_expire=5`,
    `StateSaveLocation=${folder}/state SlurmdSpoolDir=${folder}/spool`,
    `SlurmctldPidFile=${folder}/ctld.pid SlurmdPidFile=${folder}/d.pid`,
    "ProctrackType=proctrack/linuxproc TaskPlugin=task/none MpiDefault=none",
    "SelectType=select/cons_tres SelectTypeParameters=CR_CPU SlurmdParameters=config_overrides",
    "SchedulerParameters=batch_sched_delay=0,sched_interval=1",
  ].flatMap((line) => line.split(" "));
  settings.push(`NodeName=n1 NodeHostname=${host} NodeAddr=127.0.0.1 CPUs=4`);
  settings.push("PartitionName=p Nodes=n1 Default=YES State=UP\n");
  writeFileSync(join(folder, "slurm.conf"), settings.join("\n"));
  chmodSync(folder, 0o755);
  chmodSync(dirname(folder), 0o755);
  const env = { ...process.env, SLURM_CONF: join(folder, "slurm.conf"), TUNEDB_WORKER: WORKER };
  const daemons = [];
  const launch = (name, ...words) => daemons.unshift(spawn(name, words, { env, stdio: "ignore" }));
  context.after(async () => {
    run(["scancel"], ["--user", "root"], { env });
    for (const daemon of daemons.filter(({ exitCode }) => exitCode === null)) {
      daemon.kill();
      await once(daemon, "exit");
    }
  });
  succeed(["mungekey"], ["-c", "-k", join(folder, "key")]);
  const files = ["key-file=key", "socket=munge", "pid-file=munge.pid", "seed-file=seed"];
  launch("munged", "-F", ...files.map((file) => `--${file.replace("=", `=${folder}/`)}`));
  await until("MUNGE listens", () => existsSync(join(folder, "munge")));
  launch("slurmctld", "-D");
  launch("slurmd", "-D", "-N", "n1");
  await until(
    "the node is idle",
    () => run(["sinfo"], ["-h", "-o", "%t"], { env }).stdout === "idle\n",
  );
  return env;
}

test(
  "an array's tasks are killed, requeued and warned, and still tune each problem once",
  needsSlurm,
  async (context) => {
    const env = await startSlurm(context);
    const sizes = [1, 2, 3, 4, 5, 6, 7];
    const cwd = scratch({
      "p.txt": sizes.map((m) => `gemm f16 m=${m} n=8 k=8\n`).join(""),
      "c.txt": "100\n200\n300\n",
    });
    // Until its task has been restarted, the second candidate names its worker and hangs.
    const command = `if [ $TUNEDB_CONFIG = 200 -a -z "$SLURM_RESTART_COUNT" ]; then
      cut -d' ' -f4 /proc/$PPID/stat >partial.$$; mv partial.$$ worker.$SLURM_ARRAY_TASK_ID; exec sleep 600
    fi; echo $TUNEDB_CONFIG`;
    const script = join(ROOT, "build/share/tunedb/tunedb-worker.sbatch");
    const options = [
      "--arch",
      "gfx942",
      "--command",
      command,
      "--configs",
      "c.txt",
      "--problems",
      "p.txt",
    ];
    const job = succeed(["sbatch"], ["--parsable", "--array=1-3", script, ...options], {
      cwd,
      env,
    }).trim();
    await until("all hang", () =>
      [1, 2, 3].every((task) => existsSync(join(cwd, `worker.${task}`))),
    );

    process.kill(Number(readFileSync(join(cwd, "worker.1"), "utf8")), "SIGKILL");
    succeed(["scontrol"], ["requeue", `${job}_2`], { env });
    succeed(["scancel"], ["--batch", "--signal=USR1", `${job}_3`], { env });
    await until("the queue is empty", () => succeed(["squeue"], ["-h"], { env }) === "", 180);

    const rows = [0, 1, 2].flatMap((shard) => readRows(join(cwd, `results/${shard}.debug`)));
    assertNoRepeats(rows);
    assert.deepEqual(
      firstRows(rows)
        .map((row) => `${row.M} ${row.PerfConfig} ${row.Status}`)
        .sort(),
      sizes.flatMap((m) => [100, 200, 300].map((config) => `${m} ${config} ok`)),
    );
    for (const task of [1, 2, 3]) {
      assert.match(
        readFileSync(join(cwd, `tunedb-${job}_${task}.log`), "utf8"),
        /1 candidate was done before/,
      );
    }
  },
);

test("a task requeues itself, and not its whole array", () => {
  const cwd = scratch({ worker: "#!/bin/sh\nexit 137\n", scontrol: '#!/bin/sh\necho "$@"\n' });
  succeed(["chmod"], ["+x", "worker", "scontrol"], { cwd });
  const requeued = (more) => {
    const env = {
      PATH: `${cwd}:${process.env.PATH}`,
      TUNEDB_WORKER: "worker",
      SLURM_JOB_ID: "40",
      ...more,
    };
    return run(["bash"], [join(ROOT, "build/share/tunedb/tunedb-worker.sbatch")], { env }).stdout;
  };
  assert.equal(requeued({ SLURM_ARRAY_JOB_ID: "40", SLURM_ARRAY_TASK_ID: "7" }), "requeue 40_7\n");
  assert.equal(requeued({}), "requeue 40\n");
});
