// Runs the benchmarks that the arguments name, or all.
import { cpus } from "node:os";
import { audit, trace } from "./audit.js";
import { dashboard } from "./dashboard.js";
import { gen, predict, training } from "./generate.js";
import { installed } from "./installed.js";
import { keyed } from "./keyed.js";
import { logic } from "./logic.js";
import { lookup, wasm } from "./lookup.js";

const benchmarks = {
  lookup,
  wasm,
  gen,
  predict,
  training,
  logic,
  installed,
  keyed,
  audit,
  trace,
  dashboard,
};
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks);
console.log(`${cpus()[0].model}, Node ${process.version}`);
for (const name of names) {
  console.log();
  await benchmarks[name]();
}
