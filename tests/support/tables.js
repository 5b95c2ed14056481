// Tuning files and problems of our own making.

export const SMALL = "v4:16,16,8,16,16,16,8,1,2,2,0,0,1,1";
export const LARGE = "v4:128,128,8,64,64,16,8,1,1,2,0,0,1,1";

export function seeded(seed) {
  let state = seed;
  const below = (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
  return { below, choose: (items) => items[below(items.length)] };
}

/** `map` lists pairs of a hash (a bigint) and positions in `configs`. */
export function shard(key, configs, map = []) {
  const rows = [...map].sort(([left], [right]) => (left < right ? -1 : 1));
  const indices = [];
  const references = rows.map(
    ([hash, positions]) =>
      `{0x${hash.toString(16)}ULL, ${indices.push(...positions) - positions.length}, ${positions.length}}`,
  );
  const mapArrays = `static const unsigned kIndices[] = {${indices}};\nstatic const ProblemRef kProblemMap[] = {${references}};\n`;
  const mapUse = rows.length
    ? `kIndices, ${indices.length}, kProblemMap, ${rows.length}`
    : "nullptr, 0, nullptr, 0";
  return `#ifdef QUICK_TUNING_DB_ARRAYS
static const StringRef kSetCover[] = {${configs.map((config) => JSON.stringify(config))}};
${rows.length ? mapArrays : ""}#endif
#ifdef QUICK_TUNING_DB_ENTRIES
{${JSON.stringify(key)}, kSetCover, ${configs.length}, ${mapUse}},
#endif
`;
}

function sectionOf(key) {
  if (key.includes("attention")) {
    return "GemmGemm";
  }
  return /^gfx1.*_f32$/.test(key) ? "NonAccel" : "Accel";
}

/** `lists` maps keys to configs. */
export function monolith(lists) {
  const entries = Object.entries(lists);
  const arrays = entries.map(
    ([key, configs]) =>
      `const StringRef Params::list_${key}[] = {${configs.map((config) => `"${config}"`)}};`,
  );
  const rows = entries.map(
    ([key]) =>
      `#ifdef ${sectionOf(key)}_LOOKUP_TABLE_GEN\n{"${key}", {Params::list_${key}, Params::n}},\n#endif`,
  );
  return `#ifdef XDL_DEFINITIONS_GEN\n${arrays.join("\n")}\n#endif\n${rows.join("\n")}\n`;
}

export function randomConfig({ choose }, key) {
  const tile = () => choose([16, 32, 48, 64, 128, 256]);
  const waves = `${choose([2, 4, 8])},${choose([16, 32, 64])},${choose([16, 32])},${choose([16, 16, 32])},${choose([1, 4, 8, 16])}`;
  const pipeline = `${choose([1, 1, 3])},${choose([1, 2])},2`;
  return {
    NonAccel: `v3:${choose([64, 128, 256])},${tile()},${tile()},${choose([4, 8, 16])},${choose([2, 4])},2,${pipeline}`,
    Accel: `v4:${tile()},${tile()},${waves},${pipeline},0,0,1,1`,
    GemmGemm: `attn:v3:${choose([32, 64])},${tile()},${tile()},${waves},${pipeline},0,1`,
  }[sectionOf(key)];
}

export const ARCHS = [
  "gfx908",
  "gfx90a",
  "gfx942",
  "gfx950",
  "gfx1030",
  "gfx1100",
  "gfx1103",
  "gfx1201",
];

export function randomLists(random, longest = 40) {
  const keys = ARCHS.flatMap((arch) =>
    ["gemm", "conv", "attention"].flatMap((operation) =>
      ["f32", "f16", "bf16", "i8", "fp8"].map((type) => `${arch}_${operation}_${type}`),
    ),
  );
  return Object.fromEntries(
    keys
      .filter(() => random.below(3) > 0)
      .map((key) => [
        key,
        Array.from({ length: 1 + random.below(longest) }, () => randomConfig(random, key)),
      ]),
  );
}

export function randomProblem({ below, choose }) {
  const size = () => choose([1 + below(64), 64 << below(7), 1 + below(20000)]);
  const flag = () => choose(["true", "false"]);
  const type = choose(["f32", "f16", "f16", "bf16", "i8", "fp8", "fp8_bf8", "fp4"]);
  const gemm = () =>
    `gemm ${type} m=${size()} n=${size()} k=${size()} g=${1 + below(4)} transA=${flag()} transB=${flag()}`;
  const conv = () =>
    `conv ${type} ${choose(["fwd", "bwd", "wrw"])} n=${1 + below(8)} c=${2 * size()} k=${2 * size()} g=${1 + below(2)} h=${14 + below(99)} ` +
    `w=${14 + below(99)} y=${1 + below(5)} x=${1 + below(5)} pad=${below(3)} stride=${1 + below(3)} dilation=${1 + below(2)} layout=${choose(["nchw", "nhwc"])}`;
  const attention = () =>
    `attention ${type} seq_len_q=${size()} seq_len_k=${size()} head_dim=${16 << below(4)} causal=${flag()} bias=${flag()}`;
  return choose([
    gemm,
    gemm,
    gemm,
    conv,
    conv,
    attention,
    () => `gemm+gemm ${type} m=${size()} n=8 k=8 o=8`,
    () => `gemm ${type} m=1024 n=1024 k=1024`,
  ])();
}

/** The key of gemm 1024 x 1024 x 1024. */
export const CUBE_HASH = 0x8bb71834a431cbddn;

export function shardFiles(lists, mapOf = () => []) {
  return Object.fromEntries(
    Object.entries(lists).map(([key, configs]) => [
      `shards/${key}.inc`,
      shard(key, configs, mapOf(key, configs)),
    ]),
  );
}
