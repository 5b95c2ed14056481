// Small installed libraries: masters and the files that they name, in MessagePack.

function head(count, short, limit, long) {
  if (count < limit) {
    return Buffer.from([short | count]);
  }
  return Buffer.from([long, count >> 8, count & 255]);
}

function packNumber(value) {
  if (Number.isInteger(value) && value >= -32 && value < 128) {
    return Buffer.from([value & 255]);
  }
  const bytes = Buffer.alloc(9);
  if (Number.isInteger(value) && Math.abs(value) < 2 ** 31) {
    bytes[0] = 0xd2;
    bytes.writeInt32BE(value, 1);
    return bytes.subarray(0, 5);
  }
  bytes[0] = 0xcb;
  bytes.writeDoubleBE(value, 1);
  return bytes;
}

export function pack(value) {
  if (typeof value === "number") {
    return packNumber(value);
  }
  if (typeof value === "boolean") {
    return Buffer.from([value ? 0xc3 : 0xc2]);
  }
  if (typeof value === "string") {
    return Buffer.concat([head(value.length, 0xa0, 32, 0xda), Buffer.from(value)]);
  }
  if (Array.isArray(value)) {
    return Buffer.concat([head(value.length, 0x90, 16, 0xdc), ...value.map(pack)]);
  }
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  return Buffer.concat([head(entries.length, 0x80, 16, 0xde), ...entries.flat().map(pack)]);
}

export const is = (type, value, index) => ({ type, value, index });
export const all = (...predicates) => is("And", predicates);
export const ALWAYS = is("TruePred");

/** A node whose rows are each a predicate and a node. */
export const rows = (type, ...pairs) => ({
  type,
  rows: pairs.map(([predicate, library]) => ({ predicate, library })),
});

/** Each row is its key, its solution's index and perhaps its speed. */
export function matching(distance, table, extra = {}) {
  const columns = ["FreeSizeA", "FreeSizeB", "BatchSize", "BoundSize"];
  return {
    properties: columns
      .filter((type) => distance !== "Euclidean" || type !== "BatchSize")
      .map((type) => ({ type, index: 0 })),
    table: table.map(([key, index, speed]) => ({ key, index, speed })),
    distance,
    type: "Matching",
    ...extra,
  };
}

export const grid = (index) => matching("GridBased", [[[64, 64, 1, 64], index]]);
export const nearest = (index) => matching("Euclidean", [[[64, 64, 64], index, 1.5]]);

export const solution = (index, predicates = [], sizes = {}, task = undefined) => ({
  name: `k${index}`,
  problemPredicate: all(...predicates),
  taskPredicate: task,
  sizeMapping: { macroTile: [64, 32, 1], workGroup: [64, 4, 1], globalSplitU: 1, ...sizes },
  index,
});

export const file = (library, ...solutions) => pack({ solutions, library });
export const placeholder = (value) => ({ type: "Placeholder", value });

/** f16 as hipBLASLt's files state it, and f32 as rocBLAS's do. */
export const half = (...others) => all(is("TypesEqual", Array(5).fill("Half")), ...others);
export const FLOAT = is("TypesEqual", Array(4).fill("Float"));

export const on = (arch, cus) =>
  is("AMDGPU", cus ? all(is("Processor", arch), is("CUCount", cus)) : is("Processor", arch));

/** The rows of a Problem node, for NN alone. */
export const untransposed = (...pairs) => ({
  type: "ProblemMap",
  property: { type: "OperationIdentifier" },
  map: { Contraction_l_Ailk_Bljk_Cijk_Dijk: rows("Problem", ...pairs) },
});

export const master = (...hardware) => file(rows("Hardware", ...hardware));
export const masterName = (arch) => `TensileLibrary_lazy_${arch}.dat`;

/** The files of a library that has one file for one type. */
export const library = (arch, type, tree, ...solutions) => ({
  [masterName(arch)]: master([on(arch), untransposed([type, placeholder(`one_${arch}`)])]),
  [`one_${arch}.dat`]: file(tree, ...solutions),
});

export const below = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, each]) => [`${folder}/${name}`, each]));
