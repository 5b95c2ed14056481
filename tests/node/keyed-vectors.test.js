// The answers of AITER's, vLLM's, SGLang's and MIOpen's own code, in both builds.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { load, toArguments } from "tunedb";
import {
  corpus,
  groupBy,
  NATIVE,
  needsCorpus,
  picks,
  readTsv,
  scratch,
  succeed,
} from "../support/programs.js";

const tunedb = await load();
const databases = new Map();

function imported(sources) {
  if (!databases.has(sources.join())) {
    const path = join(scratch(), "all.tdb");
    succeed(NATIVE, ["import", ...sources, "-o", path]);
    const opened = tunedb.open([{ name: "all.tdb", contents: readFileSync(path) }]);
    databases.set(sources.join(), { path, opened });
  }
  return databases.get(sources.join());
}

/** Asks both builds each row's question, and has their common answer checked. */
function checkAll(rows, questionOf, check) {
  assert.ok(rows.length > 50);
  const questions = rows.map((row) => ({ row, ...questionOf(row) }));
  const groups = groupBy(questions, ({ sources, options }) => JSON.stringify([sources, options]));
  for (const group of groups.values()) {
    const [{ sources, options }] = group;
    const { path, opened } = imported(sources);
    const input = group.map(({ problem }) => problem).join("\n");
    const answers = picks(NATIVE, ["--db", path, ...toArguments(options), "--problems=-"], {
      input,
    });
    assert.equal(answers.length, group.length);
    group.forEach(({ row, problem }, position) => {
      const answer = answers[position];
      assert.deepEqual(opened.pick(problem, options), answer);
      try {
        check(row, answer);
      } catch (cause) {
        throw new Error(`${JSON.stringify(row)}\n${trailOf(answer)}`, { cause });
      }
    });
  }
}

const trailOf = (answer) => answer.trail.map(({ text }) => text).join(" ");
const placeOf = ({ row }) => (row ? `${row.file}:${row.line}` : "-");
const settingsOf = ({ pick }) => Object.fromEntries(pick.split(",").map((each) => each.split("=")));
const typeOf = (name) => name.replace("torch.", "");
const isSet = (cell) => cell === "True" || cell === "1";

function aiterGemm(row) {
  const sizes = `m=${row.M} n=${row.N} k=${row.K} transB g=${row.B === "-" ? 1 : row.B}`;
  if (row.family !== "bf16") {
    return `gemm ${row.q_dtype_w === "-" ? "fp8" : typeOf(row.q_dtype_w)} ${sizes}`;
  }
  const options = [
    isSet(row.bias) && "bias",
    isSet(row.scaleAB) && "scaleA=scalar",
    isSet(row.bpreshuffle) && "swizzleB",
  ];
  return `gemm ${typeOf(row.dtype)} ${sizes} out=${typeOf(row.outdtype)} ${options.filter(Boolean).join(" ")}`;
}

/** The vectors call the lookup itself, even where a family never would. */
function skipsTable({ family, gfx }) {
  return (
    (family === "a8w8" && !gfx.startsWith("gfx9")) ||
    (family.includes("blockscale") && !/^gfx(94[012]|950|1250)$/.test(gfx)) ||
    (family === "a4w4" && /^gfx(942|1250)$/.test(gfx))
  );
}

function checkCompiled(row, answer) {
  if (row.built === "error") {
    assert.equal(answer.match, "none");
  } else if (row.built.startsWith("default")) {
    assert.equal(answer.row ?? null, null);
    const kernel = row.built.split(":")[1];
    assert.equal(answer.match, kernel ? "default" : "undetermined");
    const [tile, pipeline] = kernel?.match(/(\d+x\d+x\d+x\d+).*(int..wave_v\d)/).slice(1) ?? [];
    assert.equal(
      answer.pick && settingsOf(answer).kernelName,
      kernel ? `${tile}_${pipeline}` : null,
    );
  } else {
    assert.equal(placeOf(answer), row.built);
  }
}

test("AITER's GEMMs get the rows and defaults that its code gives", needsCorpus, () => {
  checkAll(
    readTsv(corpus("aiter/vectors/gemm.tsv")),
    (row) => ({
      sources: [corpus("aiter/configs")],
      options: { arch: row.gfx, cus: row.cu_num, family: row.family, noFlydsl: row.flydsl === "0" },
      problem: aiterGemm(row),
    }),
    (row, answer) => {
      if (skipsTable(row)) {
        assert.equal(answer.table, null);
        return;
      }
      const logged = answer.trail.find(({ step }) => step === "row" || step === "miss");
      assert.equal(logged.step, row.step === "miss" ? "miss" : "row");
      assert.ok(row.step === "miss" || logged.text.includes(`${row.row} has`));
      if (row.built !== "-") {
        checkCompiled(row, answer);
      } else {
        assert.equal(placeOf(answer), row.row);
        assert.equal(answer.match === "exact", row.step === "exact");
        assert.equal(answer.row?.m, row.step === "miss" ? undefined : Number(row.padded_M));
      }
      if (row.libtype === "error") {
        assert.equal(answer.match, "none");
      } else if (row.libtype !== "-" && answer.pick !== null) {
        assert.equal(settingsOf(answer).libtype, row.libtype);
      }
      if (row.splitK !== "-" && answer.pick !== null) {
        assert.equal(Number(settingsOf(answer).splitK), Number(row.splitK));
      }
    },
  );
});

test("AITER pads M and rounds tokens as its code does", needsCorpus, () => {
  const rows = readTsv(corpus("aiter/vectors/padded_m.tsv"));
  const common = { sources: [corpus("aiter/configs")], options: { arch: "gfx942", cus: 7 } };
  checkAll(
    rows,
    (row) => ({ ...common, problem: `gemm bf16 m=${row.M} n=${row.N} k=64 transB` }),
    (row, answer) => {
      const others = [...new Set([row.M, row.fine, row.coarse])].slice(1);
      const text = answer.trail.find(({ step }) => step === "miss").text;
      assert.deepEqual(text.match(/\d+/g) ?? [], others);
    },
  );
  checkAll(
    rows,
    (row) => ({
      ...common,
      problem: `moe bf16 tokens=${row.M} experts=8 inter=64 hidden=64 topk=2`,
    }),
    (row, answer) => assert.match(trailOf(answer), new RegExp(` token=${row.moe_token} `)),
  );
});

test("AITER's MoE layers get the rows and defaults that its code gives", needsCorpus, () => {
  checkAll(
    readTsv(corpus("aiter/vectors/fmoe.tsv")),
    (row) => ({
      sources: [corpus("aiter/configs")],
      options: { arch: row.gfx, cus: row.cu_num },
      problem: `moe ${typeOf(row.q_dtype_a)} type_b=${typeOf(row.q_dtype_w)} out=${typeOf(row.dtype)} tokens=${row.M} hidden=${row.model_dim} inter=${row.inter_dim} experts=${row.expert} topk=${row.topk} expert_mask=${row.ep} activation=${row.act_type} quant=${row.q_type} gated=${row.use_g1u1} weight_first=${row.doweight_stage1}`,
    }),
    (row, answer) => {
      assert.equal(placeOf(answer), row.row);
      assert.match(trailOf(answer), new RegExp(` token=${row.token} `));
      for (const name of ["block_m", "ksplit", "run_1stage"]) {
        assert.equal(Number(settingsOf(answer)[name]), Number(row[name]), name);
      }
    },
  );
});

const TYPES = {
  "-": "bf16",
  float32: "f32",
  fp8_w8a8: "fp8",
  fp8_w8a16: "bf16_fp8",
  int8_w8a8: "i8",
  int8_w8a16: "bf16_i8",
  int4_w4a16: "bf16_i4",
};

function engineQuestion(row, problem) {
  const sources = [
    corpus(`vllm/${row.engine}`),
    ...(row.user === "1" ? [corpus("vllm/user")] : []),
  ];
  const [blockN, blockK] = row.block === "-" ? [0, 0] : row.block.split("x");
  const triton = row.triton === "-" ? undefined : row.triton;
  return {
    sources,
    options: { gpu: row.device, triton, deterministic: row.deterministic === "1" },
    problem: `${problem} block_n=${blockN} block_k=${blockK}`,
  };
}

function checkEntry(row, answer) {
  assert.equal(answer.library, row.engine);
  assert.equal(answer.pick, row.config);
  assert.ok(
    row.name === "-" || row.deterministic === "1" || trailOf(answer).includes(`file ${row.name}.`),
  );
  assert.equal(answer.table, row.key === "-" ? null : row.name);
  assert.ok(
    row.key === "-" || new RegExp(`(one for |entry for M=)${row.key}\\b`).test(trailOf(answer)),
  );
}

test("the engines' MoE layers get the files and entries that their code gives", needsCorpus, () => {
  checkAll(
    readTsv(corpus("vllm/vectors/moe.tsv")),
    (row) => {
      const inter = row.N * (row.engine === "sglang" && row.dtype === "int4_w4a16" ? 2 : 1);
      const quant = row.per_channel === "1" ? "per_token" : "none";
      const sizes = `tokens=${row.M} experts=${row.E} inter=${inter}`;
      return engineQuestion(row, `moe ${TYPES[row.dtype]} ${sizes} quant=${quant}`);
    },
    (row, answer) => {
      checkEntry(row, answer);
      const folder = row.folder.replace(/^(vllm|sglang|user)\/?/, "");
      assert.equal(answer.row?.file, row.key === "-" ? undefined : join(folder, row.name));
      const down = answer.trail
        .find(({ step }) => step === "down")
        ?.text.match(/M=(\d+).*(triton_\d\w+)/);
      assert.equal(down ? `${down[2]}:${down[1]}` : "-", row.down);
    },
  );
});

test(
  "the engines' block GEMMs get the files and entries that their code gives",
  needsCorpus,
  () => {
    checkAll(
      readTsv(corpus("vllm/vectors/block.tsv")),
      (row) => engineQuestion(row, `gemm fp8 m=${row.M} n=${row.N} k=${row.K} transB`),
      checkEntry,
    );
  },
);

const MIOPEN_GPUS = {
  gfx942130: { arch: "gfx942", cus: 304 },
  gfx90a68: { arch: "gfx90a", cus: 104 },
  gfx90a6e: { arch: "gfx90a", cus: 110 },
  gfx1030_36: { arch: "gfx1030", cus: 72 },
};

test("MIOpen's convolutions get the keys, solvers and parameters of its code", needsCorpus, () => {
  checkAll(
    readTsv(corpus("miopen/vectors/lookup.tsv")),
    (row) => ({
      sources: [corpus("miopen/db"), ...(row.user === "1" ? [corpus("miopen/user")] : [])],
      options: {
        ...MIOPEN_GPUS[row.base],
        workspace: row.workspace === "-" ? undefined : row.workspace,
      },
      problem: `MIOpenDriver ${row.command}`,
    }),
    (row, answer) => {
      assert.ok(
        trailOf(answer).includes(`is ${row.find_key} and the perf-db's is ${row.perf_key}.`),
      );
      const record = answer.trail.find(({ step }) => step === "row")?.text;
      const owner = record?.includes(".ufdb.") ? "user" : "system";
      assert.equal(record ? owner : "-", row.record);
      if (row.solver.includes("|")) {
        assert.ok(row.solver.split("|").includes(answer.pick.split(":")[0]));
        assert.match(trailOf(answer), /in a tie/);
      } else if (row.solver === "-") {
        assert.deepEqual([answer.match, answer.pick], ["undetermined", null]);
      } else {
        assert.equal(answer.pick, row.config === "-" ? row.solver : `${row.solver}:${row.config}`);
      }
    },
  );
});

test("MIOpen names its files, and chooses among them, as its code does", needsCorpus, () => {
  const names = readFileSync(corpus("miopen/vectors/listing.txt"), "utf8").trim().split("\n");
  const folder = scratch(Object.fromEntries(names.map((name) => [name, ""])));
  checkAll(
    readTsv(corpus("miopen/vectors/files.tsv")),
    (row) => ({
      sources: [folder],
      options: {
        arch: row.arch,
        cus: row.cus * (row.arch.startsWith("gfx1") ? 2 : 1),
        miopenFiles: row.rules,
      },
      problem: "conv f16 n=1 c=8 h=8 w=8 k=8 y=3 x=3",
    }),
    (row, answer) => {
      assert.ok(trailOf(answer).includes(`start with ${row.base}.`));
      assert.equal(trailOf(answer).match(/gfx\S+fdb\.txt/)?.[0] ?? "-", row.find_db);
    },
  );
});
