import { chmodSync } from "node:fs";
import { join } from "node:path";
import { ROOT, scratch } from "./programs.js";

export const LLVM = "build/external/llvm-project/llvm";

/** A folder whose `build` has stand-ins for rocMLIR's programs. They follow `script`. */
export function makeBuild(script, files = {}) {
  const programs = ["rocmlir-gen", "rocmlir-tuning-driver", "rocmlir-driver"]
    .map((name) => `build/bin/${name}`)
    .concat(`${LLVM}/bin/mlir-runner`);
  const standIn = join(ROOT, "tests/support/rocmlir-stand-in.js");
  const launcher = `#!/bin/sh\nexec "${process.execPath}" "${standIn}" "\${0##*/}" "$@"\n`;
  const cwd = scratch({
    ...Object.fromEntries(programs.map((path) => [path, launcher])),
    "build/lib/libconv-validation-wrappers.so": "",
    [`${LLVM}/lib/libmlir_rocm_runtime.so`]: "",
    [`${LLVM}/lib/libmlir_runner_utils.so`]: "",
    "script.json": JSON.stringify({ vintage: "new", ...script }),
    ...files,
  });
  for (const path of programs) {
    chmodSync(join(cwd, path), 0o755);
  }
  return cwd;
}
