import { load, NodeHost } from "./index.js";

const tunedb = await load();
const host = new NodeHost();
try {
  process.exitCode = tunedb.run(process.argv.slice(2), host);
} finally {
  host.close();
}
