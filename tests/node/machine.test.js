// Finding GPUs and installed libraries, on made-up machines, and what commands take from them.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { listLogic, NAME } from "../support/logic.js";
import { gpu, machine, tableNames, topology } from "../support/machine.js";
import { NATIVE, run, scratch, WASM } from "../support/programs.js";

const MI300X = gpu(90402, 304, { num_xcc: 8, unique_id: 0xabc1, drm_render_minor: 128 });
const MI210 = gpu(90010, 104, { unique_id: 0xabd2, drm_render_minor: 129 });
const RX_6700 = gpu(100301, 40, { drm_render_minor: 130 });
const THREE = topology(MI300X, MI210, RX_6700);
const BENCH_LINE = "hipblaslt-bench -m 64 -n 64 -k 64 -r f16_r";
const SHORT_FORM = "gemm f16 m=64 n=64 k=64";

function doctor(options) {
  const { status, stdout, stderr } = run(NATIVE, ["doctor", "--json"], options);
  assert.notEqual(status, 2, stderr);
  return { ...JSON.parse(stdout), status, stderr };
}

const visibleArchs = (variables, files = THREE) =>
  doctor(machine(files, variables))
    .gpus.filter(({ number }) => number !== null)
    .sort((first, second) => first.number - second.number)
    .map(({ arch }) => arch)
    .join(" ");

/** Each installation as NAME:FOLDER, with the folder as it is on the made-up machine. */
function installationsOf(files, variables) {
  const options = machine(files, variables);
  return doctor(options).installations.map(
    ({ name, tables }) => `${name}:${tables.slice(options.env.TUNEDB_SYSROOT.length)}`,
  );
}

test("the topology gives each GPU's arch and real CU count, in the order of its nodes", () => {
  const many = Array.from({ length: 11 }, (_, position) => gpu(110000, 2 * position + 2));
  const mi355x = gpu(90500, 256, { device_id: 0x75a3 });
  const { gpus } = doctor(machine(topology(MI210, mi355x, gpu(90012, 8), ...many)));
  assert.deepEqual(
    gpus.slice(0, 3).map(({ arch, cus, product }) => [arch, cus, product]),
    [
      ["gfx90a", 104, null],
      ["gfx950", 256, "MI355X"],
      ["gfx90c", 8, null],
    ],
  );
  assert.deepEqual(
    gpus.slice(3).map(({ cus }) => cus),
    many.map(({ simd_count }) => simd_count / 2),
  );
});

test("a partition is a GPU with its share of the CUs", () => {
  const parts = [0x500, 0x501, 0x502, 0x503, 0x600].map((location_id) =>
    gpu(90402, 76, { location_id }),
  );
  const options = machine(topology(...parts), { HIP_VISIBLE_DEVICES: "2" });
  assert.deepEqual(
    doctor(options).gpus.map(({ partition, partitions }) => `${partition}/${partitions}`),
    ["0/4", "1/4", "2/4", "3/4", "0/1"],
  );
  const { stderr } = run(NATIVE, ["pick", SHORT_FORM], options);
  assert.match(stderr, /this machine's GPU 0: gfx942 \(76 CUs\), partition 3 of 4\n/);
});

test("the visible-devices variables choose and order the GPUs, the runtime's first", () => {
  for (const [variables, expected] of [
    [{}, "gfx942 gfx90a gfx1031"],
    [{ HIP_VISIBLE_DEVICES: "2, 0" }, "gfx1031 gfx942"],
    [{ CUDA_VISIBLE_DEVICES: "1" }, "gfx90a"],
    [{ HIP_VISIBLE_DEVICES: "0", CUDA_VISIBLE_DEVICES: "1" }, "gfx942"],
    [{ ROCR_VISIBLE_DEVICES: "2,1", HIP_VISIBLE_DEVICES: "1" }, "gfx90a"],
    [{ ROCR_VISIBLE_DEVICES: "GPU-000000000000ABD,0" }, "gfx90a gfx942"],
    [{ ROCR_VISIBLE_DEVICES: "GPU-000000000000ab" }, ""],
    [{ ROCR_VISIBLE_DEVICES: "1,7,0" }, "gfx90a"],
    [{ HIP_VISIBLE_DEVICES: "-1" }, ""],
    [{ ROCR_VISIBLE_DEVICES: "" }, ""],
  ]) {
    assert.equal(visibleArchs(variables), expected, JSON.stringify(variables));
  }
  const container = { ...THREE, "dev/dri/renderD129": "", "dev/dri/renderD130": "" };
  assert.equal(visibleArchs({ HIP_VISIBLE_DEVICES: "0" }, container), "gfx90a");
});

test("HSA_OVERRIDE_GFX_VERSION replaces the arch, and keeps the CUs", () => {
  const variables = { HSA_OVERRIDE_GFX_VERSION: "10.3.0", HSA_OVERRIDE_GFX_VERSION_2: "9.0.10" };
  assert.equal(visibleArchs(variables), "gfx1030 gfx90a gfx1030");
  const { stdout, stderr } = run(
    NATIVE,
    ["pick", "--json", SHORT_FORM],
    machine(topology(RX_6700), variables),
  );
  assert.match(stdout, /"arch":"gfx1030","cus":40/);
  assert.match(stderr, /which is a gfx1031 under HSA_OVERRIDE_GFX_VERSION\n/);
  for (const wrong of ["gfx1030", "10.3", "10.3.0.", "10.3.16"]) {
    const found = doctor(machine(topology(RX_6700), { HSA_OVERRIDE_GFX_VERSION: wrong }));
    assert.equal(found.gpus[0].arch, "gfx1031");
    assert.match(found.stderr, /warning: HSA_OVERRIDE_GFX_VERSION is .* not a version/);
  }
});

test("a node that cannot be read is named, and the others count", () => {
  const broken = [{ simd_count: 8 }, { ...MI210, simd_per_cu: "x" }, { "\0": "" }];
  const { gpus, stderr } = doctor(machine(topology(...broken, RX_6700)));
  assert.deepEqual(
    gpus.map(({ node, number }) => [node, number]),
    [[4, 0]],
  );
  assert.equal(stderr.match(/warning: .*nodes\/[123]\/properties: .*left out/g).length, 3);
});

test("commands take the local GPU only where nothing names one", () => {
  const options = { ...machine(THREE), cwd: scratch({ "a.log": `${SHORT_FORM}\n` }) };
  const deviceOf = (...commandLine) => {
    const { stdout, stderr } = run(NATIVE, [...commandLine, "--json"], options);
    return [
      stdout
        .match(/"arch":"(\w+)","cus":(\w+)/)
        .slice(1)
        .join(),
      /this machine/.test(stderr),
    ];
  };
  assert.deepEqual(deviceOf("pick", SHORT_FORM), ["gfx942,304", true]);
  assert.deepEqual(deviceOf("map", SHORT_FORM, "--side=2"), ["gfx942,304", true]);
  assert.deepEqual(deviceOf("audit", "a.log"), ["gfx942,304", true]);
  assert.deepEqual(deviceOf("pick", SHORT_FORM, "--cus=38"), ["gfx942,38", true]);
  assert.deepEqual(deviceOf("pick", SHORT_FORM, "--arch=gfx908"), ["gfx908,null", false]);
  assert.match(run(NATIVE, ["pick", SHORT_FORM], options).stderr, /Others here differ/);
  const hidden = run(NATIVE, ["pick", SHORT_FORM], machine(THREE, { HIP_VISIBLE_DEVICES: "" }));
  assert.equal(hidden.status, 2);
  assert.match(hidden.stderr, /hidden, the first by HIP_VISIBLE_DEVICES\n.*no device is given/);
});

test("libraries are found in every packaging, in the order in which they are taken", () => {
  const order = [
    "hipblaslt:/tuned",
    "hipblaslt:/chosen/lib/hipblaslt/library",
    "rocblas:/extra/torch/lib/rocblas/library",
    "hipblaslt:/env/lib/python3.12/site-packages/torch/lib/hipblaslt/library",
    "rocblas:/env/lib/python3.12/site-packages/_rocm_sdk_libraries_gfx1151/lib/rocblas/library",
    "rocblas:/module/rocblas/library",
    "hipblaslt:/opt/rocm/core-7.9/lib/hipblaslt/library",
    "hipblaslt:/opt/rocm-6.10.0/lib/hipblaslt/library",
    "hipblaslt:/opt/rocm-6.4.1/lib/hipblaslt/library",
    "rocblas:/usr/lib/x86_64-linux-gnu/rocblas/4.4.1/library",
    "hipblaslt:/usr/lib64/hipblaslt/library",
    "rocblas:/usr/local/lib/ollama/rocm/rocblas/library",
  ];
  const files = Object.assign(
    {},
    ...order.map((item) => tableNames(item.split(":/")[1], ["gfx942"])),
  );
  const variables = {
    HIPBLASLT_TENSILE_LIBPATH: "/tuned",
    ROCM_PATH: "/chosen",
    PYTHONPATH: "/absent::/extra",
    VIRTUAL_ENV: "/env",
    LD_LIBRARY_PATH: "/module:/chosen/lib",
  };
  assert.deepEqual(installationsOf(files, variables), order);
});

test("with no virtual environment, the Python is conda's or the first on the PATH", () => {
  const wheel = (prefix) => `${prefix}/lib/python3.11/site-packages/torch/lib/rocblas/library`;
  const files = Object.assign(
    { "first/bin/python3": "", "second/bin/python3": "" },
    ...["conda", "home/.local", "first", "second"].map((name) =>
      tableNames(wheel(name), ["gfx906"]),
    ),
  );
  const variables = { CONDA_PREFIX: "/conda", HOME: "/home", PATH: "/bin:/first/bin:/second/bin" };
  assert.deepEqual(
    installationsOf(files, variables),
    ["conda", "home/.local", "first"].map((name) => `rocblas:/${wheel(name)}`),
  );
  assert.deepEqual(installationsOf(files, { ...variables, VIRTUAL_ENV: "/empty" }), []);
});

function twoReleases(...gpus) {
  const options = machine({
    ...topology(...gpus),
    ...tableNames("opt/rocm-7.1.1/lib/hipblaslt/library/gfx942", ["gfx942"], ".dat.zlib"),
    ...tableNames("opt/rocm-7.1.1/lib/rocblas/library", ["gfx942", "gfx1030"]),
    "opt/rocm-7.1.1/lib/rocblas/library/TensileLibrary_lazy_gfx1010.dat": "",
    "opt/rocm-7.1.1/lib/rocblas/library/TensileLibrary_Type_SS_fallback_gfx1010.dat": "",
    "opt/rocm-7.1.1/lib/libhipblaslt.so.1.1.70101": "",
    "opt/rocm-7.1.1/.info/version": "7.1.1\n",
    ...tableNames("opt/rocm-6.4.0/lib/hipblaslt/library", ["gfx90a"]),
  });
  const opt = join(options.env.TUNEDB_SYSROOT, "opt");
  symlinkSync("rocm-7.1.1", join(opt, "rocm"));
  symlinkSync("libhipblaslt.so.1.1.70101", join(opt, "rocm/lib/libhipblaslt.so.1"));
  return options;
}

test("doctor says whether each GPU has tables, a fallback or nothing, with the remedy", () => {
  const found = doctor(twoReleases(MI300X, MI210, RX_6700, gpu(100100, 40)));
  assert.equal(found.status, 1);
  assert.deepEqual(
    found.installations.map(({ name, taken, version, release }) => [name, taken, version, release]),
    [
      ["hipblaslt", true, "1.1.70101", "7.1.1"],
      ["rocblas", true, null, "7.1.1"],
      ["hipblaslt", false, null, null],
    ],
  );
  assert.deepEqual(
    found.gpus.map(({ libraries }) => libraries.map(({ has }) => has).join()),
    ["tables,tables", "nothing,nothing", "nothing,nothing", "nothing,fallback"],
  );
  const remedies = found.gpus.map(({ libraries }) => libraries.map(({ remedy }) => remedy));
  assert.match(remedies[1][0], /^Use the hipBLASLt whose tables are in .*rocm-6.4.0/);
  assert.equal(remedies[1][1], "Install a ROCm or a PyTorch that was built for gfx90a.");
  assert.match(
    remedies[2][1],
    /HSA_OVERRIDE_GFX_VERSION=10.3.0, which runs the kernels of gfx1030/,
  );
  assert.equal(doctor(twoReleases(MI300X)).status, 0);
  const overridden = twoReleases(MI300X);
  overridden.env.HSA_OVERRIDE_GFX_VERSION = "11.0.0";
  assert.match(doctor(overridden).gpus[0].libraries[0].remedy, /^Unset HSA_OVERRIDE_GFX_VERSION/);
});

test("both builds see the same machine", () => {
  const options = twoReleases(MI300X, RX_6700);
  options.env.HIP_VISIBLE_DEVICES = "1";
  for (const commandLine of [["doctor"], ["doctor", "--json"], ["pick", SHORT_FORM]]) {
    assert.deepEqual(run(WASM, commandLine, options), run(NATIVE, commandLine, options));
  }
  const { stdout } = run(NATIVE, ["doctor"], options);
  assert.match(stdout, /Node 1: gfx942 \(304 CUs\), hidden by HIP_VISIBLE_DEVICES/);
  assert.match(stdout, /rocBLAS has nothing for it, and aborts/);
  assert.match(run(NATIVE, ["doctor"], machine({})).stdout, /None: .*No hipBLASLt .*No rocBLAS/s);
});

test("with no source, a library's line asks the installed one, and the short form does not", () => {
  const options = machine({ ...THREE, [`opt/rocm/lib/hipblaslt/library/${NAME}`]: listLogic() });
  const ask = (lines, ...rest) => {
    const commandLine = ["pick", "--json", "--problems=-", ...rest];
    const { stdout, stderr } = run(NATIVE, commandLine, { ...options, input: lines.join("\n") });
    const libraries = [...stdout.matchAll(/"library":"(\w+)"/g)].map(([, name]) => name);
    return [libraries.join(), /taking the tables of hipBLASLt in .*opt\/rocm/.test(stderr)];
  };
  assert.deepEqual(ask([BENCH_LINE]), ["hipblaslt", true]);
  assert.deepEqual(ask([SHORT_FORM]), ["custom", false]);
  assert.deepEqual(ask([SHORT_FORM, BENCH_LINE]), ["custom,hipblaslt", true]);
  assert.deepEqual(ask([SHORT_FORM], "--library=hipblaslt"), ["hipblaslt", true]);
  assert.deepEqual(ask([SHORT_FORM], "--db=installed"), ["hipblaslt", true]);
  assert.deepEqual(ask([BENCH_LINE], "--library=custom"), ["custom", false]);
  const audit = run(NATIVE, ["audit", "-"], {
    ...options,
    input: "rocblas-bench -m 8 -n 8 -k 8\n",
  });
  assert.match(audit.stderr, /a library that is not installed are put to hipBLASLt/);
  assert.doesNotMatch(audit.stderr, /bundled/);
  assert.equal(run(NATIVE, ["diff", "installed", "installed"], options).status, 0);
});

test("with nothing installed, a library's line asks the bundled database, and says so", () => {
  const options = machine(THREE);
  assert.match(run(NATIVE, ["pick", BENCH_LINE], options).stderr, /the bundled database answers/);
  for (const option of ["--db=installed", "--library=rocblas"]) {
    const { status, stderr } = run(NATIVE, ["pick", option, SHORT_FORM], options);
    assert.equal(status, 2);
    assert.match(stderr, /no such library is installed here/);
  }
});
