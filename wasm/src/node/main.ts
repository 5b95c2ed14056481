import { load, NodeHost } from "./index.js";

/** Node hears a signal only between tasks, so a command that has begun to save runs to its end. */
class CommandHost extends NodeHost {
  override save(path: string, bytes: Uint8Array): void {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
      if (process.listenerCount(signal) === 0) {
        process.once(signal, () => process.kill(process.pid, signal));
      }
    }
    super.save(path, bytes);
  }
}

const tunedb = await load();
const host = new CommandHost();
try {
  process.exitCode = tunedb.run(process.argv.slice(2), host);
} finally {
  host.close();
}
