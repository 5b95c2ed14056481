import { closeSync, openSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import { NATIVE, scratch } from "../support/programs.js";
import { seeded } from "../support/tables.js";
import { bestSeconds, figure, peakMebibytes, target } from "./report.js";

const SOLVERS = {
  ConvAsmImplicitGemmGTCDynamicFwdXdlopsNHWC: "ImplicitGEMM",
  ConvBinWinogradRxSf2x3: "Winograd",
  GemmFwdRest: "GEMM",
  ConvDirectNaiveConvFwd: "Direct",
};

/** Records with four solvers each, which is as long as real ones are. */
function writeFindDb(count) {
  const random = seeded(3);
  const path = join(scratch(), "gfx942130.HIP.fdb.txt");
  const file = openSync(path, "w");
  for (let number = 0; number < count; number++) {
    const side = 7 + (number % 211);
    const key = `${8 + Math.floor(number / 211)}-${side}-${side}-3x3-${1 + random.below(2048)}-${side}-${side}-${2 ** random.below(8)}-1x1-1x1-1x1-0-NCHW-FP16-F`;
    const items = Object.entries(SOLVERS).map(
      ([solver, kind]) =>
        `${solver}:${(1 + random.below(1e6)) / 1e5},${random.below(1e8)},miopenConvolutionFwdAlgo${kind}`,
    );
    writeSync(file, `${key}=${items.join(";")}\n`);
  }
  closeSync(file);
  return path;
}

export function keyed() {
  const [small, large] = [200_000, 2_000_000].map(writeFindDb);
  const output = join(scratch(), "out.tdb");
  const importing = (path) => [...NATIVE, "import", path, "-o", output];
  const seconds = bestSeconds([importing(large), importing(small)], 3);
  const pick = [
    ...NATIVE,
    "pick",
    "--db",
    output,
    "--gpu=mi300x",
    "conv f16 n=1 c=8 h=7 w=7 k=8 y=3 x=3",
  ];
  console.log(
    `Import of a find-db of 200,000 records and ${(statSync(small).size / 1e6).toFixed(0)} MB`,
  );
  target("seconds", seconds[1], { atMost: 1 });
  figure("peak MiB", peakMebibytes(importing(small)).toFixed(0));
  figure("one pick from the .tdb, the whole command", `${bestSeconds([pick])[0].toFixed(3)} s`);
  target("time of ten times as many, against that", seconds[0] / seconds[1], { atMost: 12 });
}
