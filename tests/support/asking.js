import assert from "node:assert/strict";
import { load, readSource } from "tunedb";
import { NATIVE, picks } from "./programs.js";

const tunedb = await load();

/** The smallest problem of each of rocMLIR's operations. */
export const SIZES = {
  gemm: "m=1 n=1 k=1",
  conv: "n=1 c=1 h=1 w=1 k=1 y=1 x=1",
  attention: "seq_len=1 head_dim=1",
  gemmelementwisegemm: "m=1 n=1 k=1 o=1",
};

/** Asks natively and in WebAssembly, which must agree. */
export function askBoth(source, options, problems) {
  const flags = Object.entries(options).map(([name, value]) =>
    value === true ? `--${name}` : `--${name}=${value}`,
  );
  const input = problems.join("\n");
  const answers = picks(NATIVE, ["--db", source, ...flags, "--problems", "-"], { input });
  const database = tunedb.open([readSource(source)]);
  assert.deepEqual(database.pickAll(input, { libraryOptions: options }), answers);
  database.close();
  return answers;
}

/** The fields of the keys of rocMLIR's problem maps. */
export const KEY_FIELDS = {
  gemm: "transA transB g m k n",
  conv: "direction fil_layout in_layout out_layout n c h w k y x dilation_h dilation_w stride_h stride_w pad_h pad_w",
  attention:
    "transQ transK transV transO causal return_lse split_kv scale bias g seq_len_q seq_len_k num_heads_q num_heads_kv head_dim_qk head_dim_v",
};

/** A field named "-" is passed over. */
export function problemOfKey(fields, operation, key) {
  const names = fields.split(" ");
  const pairs = key.split("_").map((value, position) => `${names[position]}=${value}`);
  return `${operation} f16 ${pairs.filter((pair) => !pair.startsWith("-")).join(" ")}`;
}
