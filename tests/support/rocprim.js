// Writes rocPRIM's headers and its tuners' results.

const BUCKETS = {
  double: ["fp", 4, 8],
  float: ["fp", 2, 4],
  "rocprim::half": ["fp", 0, 2],
  "rocprim::int128_t": ["nonfp", 8, 16],
  int64_t: ["nonfp", 4, 8],
  int: ["nonfp", 2, 4],
  short: ["nonfp", 1, 2],
  int8_t: ["nonfp", 0, 1],
};
export const TYPES = Object.keys(BUCKETS);

const GENERATIONS = {
  gfx908: "cdna1",
  gfx90a: "cdna2",
  gfx942: "cdna3",
  gfx950: "cdna4",
  gfx1030: "rdna2",
  gfx1100: "rdna3",
  gfx1200: "rdna4",
  gfx1201: "rdna4",
};

/** A row with the columns of the corpus's configs.tsv. */
export function row(arch, type, blockSize, items, more = {}) {
  const [kind, above, upTo] = BUCKETS[type];
  return {
    arch,
    based_on: type,
    class: kind,
    size_gt: above,
    size_le: upTo,
    based_on2: "-",
    block_size: blockSize,
    items_per_thread: items,
    load: "block_load_transpose",
    store: "block_store_transpose",
    method: "using_warp_scan",
    ...more,
  };
}

export const scanConfig = (blockSize, items, method = "using_warp_scan", alignment = undefined) =>
  `block_size=${blockSize},items_per_thread=${items},block_load_method=block_load_transpose,block_store_method=block_store_transpose,block_scan_algo=${method}${alignment === undefined ? "" : `,lookback_scan_state_alignment=${alignment}`}`;

const typeNames = (each) => (each.based_on2 === "-" ? ["value_type"] : ["key_type", "value_type"]);
const sizeTests = (name, above, upTo) => [
  `(sizeof(${name}) <= ${upTo})`,
  ...(above > 0 ? [`(sizeof(${name}) > ${above})`] : []),
];

function condition(each) {
  const [first, second] = typeNames(each);
  const tests = [
    `${each.class === "fp" ? "" : "!"}bool(rocprim::is_floating_point<${first}>::value)`,
    ...sizeTests(first, each.size_gt, each.size_le),
    ...(second ? sizeTests(second, each.size2_gt, each.size2_le) : []),
  ];
  return `(${tests.join("\n        && ")})`;
}

function enumerators(each) {
  if (each.load === "-") {
    return [`::rocprim::block_reduce_algorithm::${each.method}`];
  }
  return [
    `::rocprim::block_load_method::${each.load}`,
    `::rocprim::block_store_method::${each.store}`,
    `block_scan_algorithm::${each.method}`,
  ];
}

const basis = (each) =>
  `// Based on ${typeNames(each)
    .map((name, place) => `${name} = ${[each.based_on, each.based_on2][place]}`)
    .join(", ")}`;
const guarded = (body) =>
  `#ifndef CONFIG_HPP_\n#define CONFIG_HPP_\n#include "../../config_types.hpp"\n\nnamespace detail\n{\n\n${body}\n\n} // end namespace detail\n#endif\n`;

export function layoutB(algorithm, rows) {
  const names = typeNames(rows[0]);
  const declared = names.map((name) => `class ${name}`).join(", ");
  const head = `template<unsigned int arch, ${declared}, class enable = void>\nstruct default_${algorithm}_config : default_${algorithm}_config_base<${names}>::type\n{};`;
  const specialisations = rows.map(
    (each) => `${basis(each)}
template<${declared}>
struct default_${algorithm}_config<static_cast<unsigned int>(target_arch::${each.arch}), ${names.join(", ")},
    std::enable_if_t<${condition(each)}>>
    : ${algorithm}_config<${[each.block_size, each.items_per_thread, ...enumerators(each)].join(", ")}>
{};`,
  );
  return guarded([head, ...specialisations].join("\n\n"));
}

function partsOf(target) {
  const [arch, gpu] = target.split("/");
  return { gen: GENERATIONS[arch] ?? "unknown", arch, gpu, rep: "amdgcn" };
}

function compTarget(target) {
  const { gen, arch, gpu } = partsOf(target);
  return `comp_target<gen::${gen}, target_arch::${arch}, gpu::${gpu}, rep::amdgcn>`;
}

const tag = (label, members) =>
  `// ${label}: ${JSON.stringify(members).replaceAll('"', "'").replaceAll("':", "': ").replaceAll(",'", ", '")}`;

function branch(each, tagged) {
  const [load, store, method] = enumerators(each);
  const late = each.alignment === undefined ? [] : [each.alignment];
  const comment = tagged
    ? tag("CONFIG", {
        value_type: each.based_on,
        block_size_x: each.block_size,
        ipt: each.items_per_thread,
        block_load_method: load,
        block_store_method: store,
        block_scan_algo: method,
        lookback_scan_state_alignment: each.alignment,
      })
    : basis(each);
  const values = [`{${each.block_size}, ${each.items_per_thread}}`, load, store, method, ...late];
  return `    ${comment}
    if constexpr(${condition(each)})
    {
        return scan_config_params{
            ${values.join(",\n            ")}
        };
    }\n`;
}

/** Scan in layout C or D. A row's `arch` is its target, "gfx942/mi300x"; unknown forwards to the first. */
export function layoutCD(layout, rows) {
  const targets = [...new Set(rows.map(({ arch }) => arch)), "unknown/generic"];
  const picker = (target) => {
    const body = rows
      .filter(({ arch }) => arch === target)
      .map((each) => branch(each, layout === "D"))
      .join("");
    const last = body
      ? "scan_config_params_base<value_type>()"
      : `scan_config_picker<${compTarget(targets[0])}, value_type>()`;
    return `${layout === "D" ? `${tag("TARGET", partsOf(target))}\n` : ""}template<class Target, class value_type>
constexpr auto scan_config_picker() -> std::enable_if_t<
    std::is_same<Target, ${compTarget(target)}>::value,
    scan_config_params>
{
${body}    return ${last};
}`;
  };
  const list = `using scan_targets\n    = comp_targets<${targets.map(compTarget).join(",\n                   ")}>;`;
  return guarded([...targets.map(picker), list].join("\n\n"));
}

export const configTypes = (archs) => `namespace detail {
enum class target_arch : unsigned int
{
    invalid = 0, // gfx1101 is not here
    ${archs.map((arch, place) => `${arch} = ${place + 1},`).join("\n    ")}
    unknown = std::numeric_limits<unsigned int>::max(),
};
}\n`;

/** Each run is [type, block size, items, speeds, more of its config]. */
export function googleBenchmark(arch, product, runs) {
  const benchmarks = runs.flatMap(([type, bs, ipt, speeds, more]) => {
    const cfg = bs
      ? { bs, ipt, method: "block_scan_algorithm::using_warp_scan", ...more }
      : "default_config";
    const name = `${JSON.stringify({ lvl: "device", algo: "scan", exclusive: "false", value_type: type, cfg })}/manual_time`;
    return speeds.map((speed) => ({ name, run_type: "iteration", items_per_second: speed }));
  });
  return JSON.stringify(
    { context: { hdp_gcn_arch_name: arch, hdp_name: product }, benchmarks },
    null,
    1,
  );
}

/** Each entry is [block size, items, alignment, time]. Without `head` it is left unclosed. */
export function kernelTunerCache(head, entries) {
  const lines = entries.map(
    ([block_size_x, ipt, lookback_scan_state_alignment, time]) =>
      `"${block_size_x},${ipt},${lookback_scan_state_alignment}": ${JSON.stringify({ block_size_x, ipt, block_scan_algo: "::rocprim::block_scan_algorithm::using_warp_scan", lookback_scan_state_alignment, time, compile_time: 9.5, "GiB/s": 1, timestamp: '{"' })}`,
  );
  const start = JSON.stringify({ ...head, kernel_name: "device_scan_wrapper" }).slice(0, -1);
  return `${start},\n"cache": {\n${lines.join(",\n")}${head ? "}\n}" : ",\n"}`;
}
