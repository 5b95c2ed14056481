// A made-up PyTorch wheel, whose libraries load the runtime beside them, and Debian's real ones.
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { UNSET } from "./machine.js";
import { NATIVE, ROOT, scratch, succeed } from "./programs.js";

export const ASK = [join(NATIVE[0], "../../libexec/tunedb/tunedb-ask")];
export const DEBIAN = process.env.TUNEDB_DEBIAN_ROCM ?? join(ROOT, "build/debian-rocm");
export const DEBIAN_LIBRARIES = join(DEBIAN, "usr/lib/x86_64-linux-gnu");
export const needsDebian = {
  skip:
    !existsSync(join(DEBIAN, "fetched-all")) &&
    "Debian's hipBLASLt and rocBLAS are missing: packaging/fetch-rocm has failed, or has not run",
};

/** A site-packages folder. `files` lie in its torch/lib. */
export function makeWheel(files = {}) {
  const packages = scratch(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`torch/lib/${name}`, text])),
  );
  const cwd = join(packages, "torch/lib");
  mkdirSync(cwd, { recursive: true });
  const compile = (name, ...options) =>
    succeed(
      ["cc", "-shared", "-fPIC", `-I${join(ROOT, "native-worker")}`, "-o", name],
      [join(ROOT, "tests/support/mock_blas.c"), "-L.", "-Wl,-z,now,-rpath,$ORIGIN", ...options],
      { cwd },
    );
  compile("libamdhip64.so", "-DMOCK_RUNTIME");
  compile("libhipblaslt.so", "-lamdhip64");
  compile("librocblas.so", "-DMOCK_ROCBLAS", "-lhipblaslt");
  return packages;
}

const onStandIn = (library, program, flags) =>
  `'${ASK}' --gpu=7900xt '${join(DEBIAN_LIBRARIES, library)}' -- '${join(DEBIAN, "usr/libexec/rocm", program)}' ${flags} -j 0 >/dev/null`;
const layer = (m, n, k, calls) =>
  onStandIn(
    "libhipblaslt.so.1",
    "libhipblaslt1-bench/hipblaslt-bench",
    `-m ${m} -n ${n} -k ${k} --transA T --precision f16_r -i ${calls}`,
  );

/** A shell script that stands for a user's model. It makes 56 calls of Debian's real libraries. */
export const MODEL = `#!/bin/sh -e
${layer(2304, 77, 768, 32)}
${layer(768, 77, 3072, 16)}
${onStandIn("librocblas.so.4", "librocblas4-bench/rocblas-bench", "-f gemm -r f32_r -m 512 -n 300 -k 256 -i 8")}
`;

/** Has a program of a package audit a log on Debian's installed tables, and gives the grades. */
export function auditInstalled(program) {
  const cwd = scratch({ log: "hipblaslt-bench -m 256 -n 77 -k 512 --transA T -r f16_r\n" });
  const env = { ...UNSET, TUNEDB_SYSROOT: DEBIAN };
  const report = succeed(program, ["audit", "--gpu=7900xt", "--json", "log"], { cwd, env });
  return JSON.parse(report).problems.map(({ table, grade }) => `${table} ${grade}`);
}

export const AUDITED = ["gfx1100_GridBased_TN_HHS_Bias_HAS_SAV_UserArgs nearest"];
