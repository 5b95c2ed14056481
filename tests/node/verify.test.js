// `verify` and --ask-library on a made-up wheel, whose library misbehaves on request.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { listLogic, NAME } from "../support/logic.js";
import { UNSET } from "../support/machine.js";
import { NATIVE, run, scratch, WASM } from "../support/programs.js";
import { makeWheel } from "../support/wheel.js";

const tablesOf = (kind) => makeWheel({ [`hipblaslt/library/${NAME}`]: listLogic({ kind }) });
const GRID = tablesOf("GridBased");
const PREDICTION = tablesOf("Prediction");
const PICK = "Cijk_Alik_Bjlk_ZB_0";
const sized = (m, more = "") => `gemm f64c m=${m} n=64 k=32 transA=true transB=true ${more}`;

/** The mock crashes at m=13, refuses 15, and finds nothing for 16. */
function ask(commandLine, problems, variables = {}, build = NATIVE) {
  const env = { ...UNSET, MOCK_NAME: PICK, ...variables };
  return run(build, [...commandLine, "--gpu=mi300x"], { env, input: problems.join("\n") });
}

function verify(wheel, problems, variables) {
  const result = ask(["verify", "--db", wheel, "--json", "--problems=-"], problems, variables);
  assert.notEqual(result.status, 2, result.stderr);
  return { ...result, ...JSON.parse(result.stdout) };
}

test("the library beside the tables is asked, and agreeing is exit status 0", () => {
  for (const source of [GRID, join(GRID, "torch/lib/hipblaslt/library", NAME)]) {
    const { status, stderr, libraries, problems } = verify(source, [sized(64), sized(99)]);
    assert.deepEqual([status, libraries[0].agrees, problems], [0, 2, []]);
    assert.match(stderr, /note: asking .*torch\/lib\/libhipblaslt.so, on the tables in /);
  }
});

test("each difference is listed with both answers, and is exit status 1", () => {
  const { status, problems } = verify(GRID, [sized(64), sized(15), sized(16)], {
    MOCK_NAME: "another",
  });
  assert.equal(status, 1);
  assert.deepEqual(
    problems.map(({ verdict, expected }) => [verdict, expected.includes(PICK)]),
    Array(3).fill(["differs", true]),
  );
  assert.match(problems.map(({ replied }) => replied).join("|"), /another\|a refusal.*\|no kernel/);
});

test("a crash is a message, and the other problems are still compared", () => {
  const lines = [sized(13), sized(64), sized(64, "gsu=2")];
  const { status, stdout } = ask(["verify", "--db", GRID, "--problems=-"], lines);
  assert.equal(status, 1);
  assert.match(stdout, /m=13 .*library +a crash: aborted. It printed: mock: this size is wrong/s);
  assert.match(stdout, /on 1 of 3 problems. The rest: 1 not asked, 1 with a crash or\s+hang/);
});

test("an undetermined answer is not counted as agreeing", () => {
  const { status, libraries } = verify(PREDICTION, [sized(99)]);
  assert.deepEqual([status, libraries[0].agrees, libraries[0].undetermined], [0, 0, 1]);
});

test("a seed gives the same problems again, and another gives others", () => {
  const problemsOf = (seed) => {
    const commandLine = ["verify", "--db", GRID, "--json", "--count=40", `--seed=${seed}`];
    const report = JSON.parse(
      ask(commandLine, [], { MOCK_NAME: "another", MOCK_TAME: "1" }).stdout,
    );
    return report.problems.map(({ problem, settings }) => `${settings} ${problem}`);
  };
  assert.equal(new Set(problemsOf(1)).size, 40);
  assert.deepEqual(problemsOf(1), problemsOf(1));
  assert.notDeepEqual(problemsOf(1), problemsOf(2));
});

test("--ask-library settles what is undetermined, and nothing else", () => {
  const picksOf = (wheel, ...options) =>
    ask(
      ["pick", "--db", wheel, "--json", "--problems=-", ...options],
      [99, 16, 13].map((m) => sized(m)),
      {
        MOCK_NAME: "theirs",
      },
    )
      .stdout.trim()
      .split("\n")
      .map(JSON.parse);
  const [settled, none, crashed] = picksOf(PREDICTION, "--ask-library");
  assert.deepEqual([settled.match, settled.pick], ["asked", "theirs"]);
  assert.deepEqual([none.match, none.pick], ["none", null]);
  assert.equal(crashed.match, "undetermined");
  assert.match(crashed.trail.at(-1).text, /hipBLASLt replied with a crash: aborted/);
  assert.equal(picksOf(PREDICTION)[0].match, "undetermined");
  assert.deepEqual(picksOf(GRID, "--ask-library"), picksOf(GRID));

  const audit = ["audit", "--db", PREDICTION, "--ask-library", "-"];
  const log = [99, 16, 13].map((m) => `${sized(m)}\n`);
  const { shares } = JSON.parse(ask([...audit, "--json"], log).stdout);
  assert.deepEqual(
    ["asked", "none", "undetermined"].map((grade) => shares[grade].problems),
    [1, 1, 1],
  );
  assert.match(ask(audit, log).stdout, /asked +\S+ +33.3%/);
});

test("what keeps a library from being asked is named", () => {
  const tables = { [`lib/hipblaslt/library/${NAME}`]: listLogic() };
  const broken = scratch({ ...tables, "lib/libhipblaslt.so.1": "text" });
  for (const [commandLine, message, build] of [
    [["verify"], /no such library is installed here/],
    [["verify", "--db", scratch(tables)], /no libhipblaslt.so was found to ask/],
    [["verify", "--db", broken], /libhipblaslt.so.1: the library cannot be loaded/],
    [["verify", "--db", GRID, "--reject-every=2"], /cannot be asked under/],
    [["verify", "--db", GRID], /verify .* only the native tunedb/, WASM],
    [["pick", "--db", GRID, "--ask-library"], /--ask-library .* only the native tunedb/, WASM],
  ]) {
    const { status, stderr } = ask([...commandLine, sized(64)], [], {}, build);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});
