// A made-up PyTorch wheel, whose libraries load the runtime beside them, and Debian's real ones.
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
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
