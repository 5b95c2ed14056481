// rocPRIM's headers: reading, picking, coverage and check.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import {
  BUILDS,
  corpus,
  groupBy,
  NATIVE,
  needsCorpus,
  picks,
  readTsv,
  run,
  scratch,
  succeed,
} from "../support/programs.js";
import { configTypes, layoutB, layoutCD, row, scanConfig, TYPES } from "../support/rocprim.js";

const CONFIG = "include/rocprim/device/detail/config";
const OLDEST = ["gfx803", "gfx900", "gfx906", "gfx908", "gfx90a", "gfx1030", "gfx1100", "gfx1102"];
const KNOWN = { "2024-10": OLDEST, "7.2.4": [...OLDEST, "gfx942", "gfx1200", "gfx1201", "gfx950"] };
const settingsOf = (config) => Object.fromEntries(config.split(",").map((each) => each.split("=")));

function ask(files, device, problem, source = ".") {
  return picks(NATIVE, ["--db", source, ...device.split(" "), problem], { cwd: scratch(files) })[0];
}

const trailOf = (answer) => answer.trail.map(({ text }) => text).join(" ");

function installRelease(release) {
  const rows = readTsv(corpus("rocprim/configs.tsv")).filter((each) => each.release === release);
  const headers = [...groupBy(rows, ({ algorithm }) => algorithm)].map(([algorithm, own]) => [
    `${CONFIG}/device_${algorithm}.hpp`,
    layoutB(algorithm, own),
  ]);
  return scratch({
    ...Object.fromEntries(headers),
    "include/rocprim/device/config_types.hpp": configTypes(KNOWN[release]),
  });
}

for (const [name, build] of BUILDS) {
  test(`${name}: the selection vectors`, needsCorpus, () => {
    const vectors = readTsv(corpus("rocprim/selection-vectors.tsv"));
    assert.equal(vectors.length, 306);
    for (const [release, ofRelease] of groupBy(vectors, (each) => each.release)) {
      const cwd = installRelease(release);
      succeed(build, ["import", ".", "-o", "all.tdb"], { cwd });
      for (const [arch, own] of groupBy(ofRelease, (each) => each.device_arch)) {
        const input = own
          .map(
            (each) =>
              `${each.algorithm} ${each.type}${each.type2 === "-" ? "" : `,${each.type2}`}\n`,
          )
          .join("");
        const answers = picks(build, ["--db", "all.tdb", "--arch", arch, "--problems", "-"], {
          cwd,
          input,
        });
        assert.deepEqual(
          answers.map(({ pick, match, borrowed, table }) => {
            const settings = settingsOf(pick);
            return [
              settings.block_size,
              settings.items_per_thread,
              settings.block_scan_algo ?? settings.block_reduce_algo,
              match,
              borrowed,
              table,
            ];
          }),
          own.map((each) => [
            each.block_size,
            each.items_per_thread,
            each.method,
            each.origin === "formula" ? "default" : "exact",
            each.origin === "unknown_arch",
            each.origin === "formula" ? null : `${each.resolved_arch}_${each.algorithm}`,
          ]),
          `${release} ${arch}`,
        );
      }
    }
  });
}

test("the target vectors", needsCorpus, () => {
  const vectors = readTsv(corpus("rocprim/target-vectors.tsv"));
  assert.equal(vectors.length, 27);
  for (const vector of vectors) {
    const targets = vector.target_list.split(",");
    const files = {
      "scan.hpp": layoutCD(
        "C",
        targets.map((target, place) => row(target, "int", 64, place + 1)),
      ),
    };
    // Upstream's own cases name the three values, even a generation with no arch.
    const arch =
      vector.device_arch !== "-" ? vector.device_arch : vector.arch.replace("unknown", "gfx1234");
    if (vector.arch === "unknown" && vector.gen !== "unknown") {
      files["config_types.hpp"] =
        `${configTypes(["gfx1234"])} switch(i) { case target_arch::gfx1234: return gen::${vector.gen}; }`;
    }
    const product =
      vector.device_name !== "-" ? vector.device_name : vector.gpu.replace("rx", "RX ");
    const [answer] = picks(NATIVE, ["--db", ".", "--arch", arch, "--gpu", product, "scan int"], {
      cwd: scratch(files),
    });
    const isUnknown = /unknown_scan forwards/.test(trailOf(answer));
    assert.equal(
      isUnknown ? "unknown/generic" : targets[answer.fields.items_per_thread - 1],
      vector.expected_target,
      JSON.stringify(vector),
    );
  }
});

test("the corpus's samples agree with its rows, in every layout", needsCorpus, () => {
  const samples = readdirSync(corpus("rocprim")).filter((name) => name.endsWith("-scan.hpp"));
  const rows = readTsv(corpus("rocprim/configs.tsv")).filter(
    (each) => each.release === "7.2.4" && each.algorithm === "scan" && each.arch === "gfx942",
  );
  assert.deepEqual([samples.length, rows.length], [3, 8]);
  for (const sample of samples) {
    const input = rows.map((each) => `scan ${each.based_on}\n`).join("");
    const answers = picks(
      NATIVE,
      ["--db", corpus(`rocprim/${sample}`), "--gpu", "mi300x", "--problems", "-"],
      { input },
    );
    assert.deepEqual(
      answers.map(({ pick }) => pick.replace(/,lookback.*/, "")),
      rows.map((each) => scanConfig(each.block_size, each.items_per_thread, each.method)),
    );
  }
});

const B = layoutB("scan", [
  row("gfx942", "int", 256, 21),
  row("unknown", "int", 128, 14),
  row("gfx942", "int64_t", 64, 9),
]);
const D = layoutCD("D", [
  row("gfx908/mi100", "int", 128, 14),
  row("gfx942/mi300x", "int", 256, 21),
  row("gfx942/mi300x", "float", 256, 24, { alignment: 128 }),
]);

test("a known arch with no rows gets the formula, and an unknown one the unknown rows", () => {
  const summary = (files, arch, source) => {
    const answer = ask(files, `--arch ${arch}`, "scan int", source);
    return [answer.pick, answer.match, answer.borrowed, /are assumed/.test(trailOf(answer))];
  };
  assert.deepEqual(summary({ "a.hpp": B }, "gfx950"), [
    scanConfig(256, 16),
    "default",
    false,
    true,
  ]);
  assert.deepEqual(summary({ "a.hpp": B }, "gfx1101"), [scanConfig(128, 14), "exact", true, true]);
  const older = {
    [`${CONFIG}/device_scan.hpp`]: B,
    "include/rocprim/device/config_types.hpp": configTypes(["gfx942"]),
  };
  for (const source of [".", CONFIG, `${CONFIG}/device_scan.hpp`]) {
    assert.deepEqual(summary(older, "gfx950", source), [scanConfig(128, 14), "exact", true, false]);
  }
  const rocrand = `namespace rocrand_impl::host { ${configTypes(["gfx950"])} }`;
  for (const folder of ["a", "z"]) {
    const checkout = { ...older, [`${folder}/rocrand/config_types.hpp`]: rocrand };
    assert.deepEqual(summary(checkout, "gfx950"), summary(older, "gfx950"));
  }
  const cwd = scratch(older);
  succeed(NATIVE, ["import", ".", "--arch", "gfx942", "-o", "one.tdb"], { cwd });
  assert.equal(
    picks(NATIVE, ["--db", "one.tdb", "--arch", "gfx950", "scan int"], { cwd })[0].table,
    "unknown_scan",
  );
});

test("types are read as people write them", () => {
  const cwd = scratch({ "a.hpp": B });
  const lines = [
    "scan int",
    "SCAN unsigned int",
    "device_scan std::uint32_t n=1000",
    "scan struct3",
    "scan custom_type<short, char>",
    "scan unsigned long long",
    "scan float_pair",
    "scan struct512",
  ];
  const table = 'Algorithm;Type;Note\r\nScan;int;x\r\n;;\r\nscan;"struct3";\r\n';
  const items = (input) =>
    picks(NATIVE, ["--db", "a.hpp", "--arch", "gfx942", "--problems", "-"], { cwd, input }).map(
      ({ fields }) => fields.items_per_thread,
    );
  assert.deepEqual(items(lines.join("\n")), [21, 21, 21, 21, 21, 9, 9, 1]);
  assert.deepEqual(items(table), [21, 21]);
  const refusal = (problem) =>
    run(NATIVE, ["pick", "--db", "a.hpp", "--arch", "gfx942", problem], { cwd });
  assert.equal(refusal("scan struct513").status, 1);
  assert.match(refusal("scan widget").stderr, /'widget' is not a type/);
  assert.match(refusal("scan struct0").stderr, /size of 1 to 65535 bytes/);
  assert.match(refusal("scan int,int").stderr, /scan takes one type/);
  assert.match(refusal("reduce int").stderr, /lack rocPRIM's config\/device_reduce.hpp/);
  assert.match(refusal("gemm f16 m=1 n=1 k=1").stderr, /rocprim has no tables for gemm/);
  assert.match(refusal("gemm i64 m=1 n=1 k=1").stderr, /no type that its operation takes/);
});

const SORTER = `template<unsigned int arch, class key_type, typename value_type = rocprim::empty_type, class enable = void>
struct default_sorter_config : base<6>::type {};
${[
  "std::is_same<value_type, rocprim::empty_type>::value",
  "sizeof(value_type) <= 1 && !std::is_same_v<value_type, empty_type>",
]
  .map(
    (second, place) => `
template<class key_type, typename value_type> struct default_sorter_config<static_cast<unsigned int>(target_arch::gfx942), key_type, value_type,
  std::enable_if_t<(sizeof(key_type) == 4 && (${second}) && (channels == 4) && (active_channels == 3))>>
  : sorter_config<${place}, kernel_config<256, 8>, typename std::conditional<1, Warp<(1 << 17) + 7>, Disabled>::type, ::rocprim::rank::match> {};`,
  )
  .join("")}`;

test("an algorithm that we do not know keeps its parameters by position", () => {
  const pick = (types) => ask({ "a.hpp": SORTER }, "--arch gfx942", `sorter ${types}`);
  const rest = "p1=256,p2=8,p3=1,p4=(1<<17)+7,p5=Disabled,p6=match";
  assert.equal(pick("float channels=4 active_channels=3").pick, `p0=0,${rest}`);
  assert.equal(pick("float, bool, channels=4 active_channels=3").pick, `p0=1,${rest}`);
  assert.deepEqual([pick("float channels=4").match, pick("float").pick], ["undetermined", null]);
});

test("a row that is older than a parameter takes its default, and the trail says so", () => {
  const old = ask({ "a.hpp": D }, "--gpu mi300x", "scan int");
  assert.equal(old.pick, scanConfig(256, 21, undefined, 0));
  assert.match(trailOf(old), /takes the default: lookback_scan_state_alignment=0/);
  assert.doesNotMatch(trailOf(ask({ "a.hpp": D }, "--gpu mi300x", "scan float")), /default/);
});

test("formatting makes no difference", () => {
  const variants = [
    (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    (text) => text.replaceAll("\n", "\r"),
    (text) =>
      text.replace(/^(?! *(\/\/|#)).*$/gm, (line) => line.replace(/[<,(]/g, "$&\n/* x */\t")),
  ];
  for (const header of [B, D]) {
    for (const vary of variants) {
      const { status, stdout } = run(NATIVE, ["check", "a.hpp"], {
        cwd: scratch({ "a.hpp": vary(header) }),
      });
      assert.equal(status, 0, stdout);
      assert.equal(
        ask({ "a.hpp": vary(header) }, "--gpu mi300x", "scan int").fields.items_per_thread,
        21,
      );
    }
  }
});

test("layout A, damage and what we do not model are named", () => {
  const layoutA =
    "template<unsigned int TargetArch, class Value>\nstruct default_scan_config : select_arch<TargetArch, select_arch_case<908, a<Value>>> { };";
  const message = (text) =>
    run(NATIVE, ["coverage", "."], {
      cwd: scratch({ "a.hpp": text, "config_types.hpp": configTypes(["gfx908"]) }),
    }).stderr;
  assert.match(message(layoutA), /a.hpp:2: this rocPRIM header is of layout A/);
  assert.match(
    message(B.slice(0, B.lastIndexOf("// Based"))),
    /expected #endif, but the file ends/,
  );
  assert.match(
    message(D.slice(0, D.indexOf("using scan_targets"))),
    /expected the list of targets/,
  );
  assert.match(message(B.replace("&&", "||")), /a.hpp:\d+: '\|\|' has no place/);
  assert.match(message(B.replace("// Based", "#if 0\n//")), /#if makes the rows depend on a macro/);
  assert.match(message(B.replace("enable_if_t<", `$&${"(".repeat(1e5)}`)), /deeper than the limit/);
});

test("coverage is by device, algorithm and type", () => {
  const cwd = scratch({ "a.hpp": B });
  const [{ devices }] = JSON.parse(
    succeed(NATIVE, ["coverage", "a.hpp", "--json"], { cwd }),
  ).libraries;
  const served = (arch) =>
    devices
      .find((each) => each.arch === arch)
      .cells.filter(({ state }) => state !== "missing")
      .map(({ operation, types, state }) => `${operation} ${types} ${state}`);
  assert.deepEqual(["gfx942", "gfx950", "gfx1101"].map(served), [
    ["scan int64_t own", "scan int own"],
    [],
    ["scan int borrowed"],
  ]);
  assert.match(
    succeed(NATIVE, ["coverage", "a.hpp"], { cwd }),
    /own +gfx942; missing double float half int128_t short int8_t\n/,
  );
});

test("check finds what the compiler or the generator would trip over", () => {
  const whole = (target, items) => TYPES.map((type) => row(target, type, 256, items));
  const sound = layoutCD("D", [...whole("gfx950/mi350x", 4), ...whole("gfx1100/rx7900", 8)]);
  const findings = (text) => {
    const { stdout } = run(NATIVE, ["check", "a.hpp", "--json"], {
      cwd: scratch({ "a.hpp": text }),
    });
    return JSON.parse(stdout)
      .findings.map(({ code, message }) => `${code}: ${message}`)
      .join("\n");
  };
  assert.equal(findings(sound), "");
  const cases = [
    [
      sound.replace("'ipt': 4", "'ipt': 5"),
      /^tag-mismatch: the CONFIG tag has ipt 5, but the code has 4$/,
    ],
    [sound.replace("'double'", "'int'"), /^tag-mismatch: .*floats of 5 to 8 bytes$/],
    [
      sound.replace("'mi350x'", "'mi300x'"),
      /^tag-mismatch: the TARGET tag has gpu mi300x, but the code has mi350x$/,
    ],
    [
      sound.replace("using_warp_scan\n", "using_warp_scan, 64\n"),
      /^tag-mismatch: the code has lookback_scan_state_alignment 64, which/,
    ],
    [sound.replace(/ *\/\/ CONFIG.*\n/, ""), /^tag-mismatch: the CONFIG tag is missing$/],
    [
      sound.replaceAll("rx7900", "generic"),
      /^generic-target: gfx1100_generic_scan names no GPU.*MI250/,
    ],
    [
      sound.replace(/,\n +comp_target<gen::rdna3[^>]*>/, ""),
      /^unlisted-target: target gfx1100\/rx7900/,
    ],
    [
      layoutCD("C", [...whole("gfx950/mi350x", 4), ...whole("gfx1100/rx7900", 4)]),
      /^copied-rows: all 8 rows of gfx1100_rx7900_scan are identical to those of gfx950_mi350x_scan$/,
    ],
    [
      layoutB("scan", whole("gfx942", 4).slice(2)),
      /^missing-bucket: gfx942_scan lacks 2 buckets, .* for double; float$/,
    ],
    [layoutB("scan", [...whole("gfx942", 4), row("gfx942", "int", 64, 1)]), /^shadowed-bucket/],
  ];
  for (const [text, expected] of cases) {
    assert.match(findings(text), expected);
  }
});
