import { spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isatty } from "node:tty";
import { fileURLToPath } from "node:url";
import type { FolderEntry, Host } from "../host.js";
import { causeOf } from "./cause.js";
import * as files from "./files.js";
import { Saver } from "./saver.js";
import { servePage } from "./server.js";

export const SHARE: string = fileURLToPath(new URL("../../share/tunedb", import.meta.url));

const STANDARD_OUTPUT = 1;
const STANDARD_ERROR = 2;
const BROKEN_PIPE_STATUS = 141;

function withBareCause<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new Error(causeOf(error));
  }
}

/** The process's own files, streams and environment. Close it when the command has ended. */
export class NodeHost implements Host {
  readonly colour: boolean = isatty(STANDARD_OUTPUT) && !process.env.NO_COLOR;
  readonly share: string = SHARE;
  readonly #scratchFolders: string[] = [];
  readonly #saver = new Saver();
  #progressIsShown = false;

  inspect(path: string): "file" | "folder" | "missing" {
    return files.inspect(path);
  }

  resolve(path: string): string {
    return withBareCause(() => realpathSync(path));
  }

  list(path: string): FolderEntry[] {
    return withBareCause(() => files.list(path));
  }

  *read(path: string, unpack: boolean): Generator<Uint8Array> {
    try {
      this.#saver.noteRead(path);
      yield* files.read(path, unpack);
    } catch (error) {
      throw new Error(causeOf(error));
    }
  }

  save(path: string, bytes: Uint8Array): void {
    withBareCause(() => this.#saver.save(path, bytes));
  }

  holdSaves(): void {
    this.#saver.hold();
  }

  releaseSaves(keeps: boolean): void {
    withBareCause(() => this.#saver.release(keeps));
  }

  print(stream: "output" | "messages", bytes: Uint8Array): void {
    try {
      files.writeAll(stream === "output" ? STANDARD_OUTPUT : STANDARD_ERROR, bytes);
    } catch (error) {
      // A native program ends quietly when its reader, such as `head`, has had enough.
      if ((error as NodeJS.ErrnoException).code === "EPIPE") {
        this.close();
        process.exit(BROKEN_PIPE_STATUS);
      }
      throw new Error(causeOf(error));
    }
  }

  environment(name: string): string | undefined {
    return process.env[name];
  }

  runGit(gitArguments: string[]): void {
    // Inside a git hook these point at the user's own repository.
    const env = {
      ...process.env,
      GIT_DIR: undefined,
      GIT_WORK_TREE: undefined,
      GIT_INDEX_FILE: undefined,
    };
    const result = spawnSync("git", gitArguments, {
      env,
      stdio: ["inherit", STANDARD_ERROR, STANDARD_ERROR],
    });
    if (result.status !== 0) {
      throw new Error(result.error ? "git cannot be started; is it installed?" : "git failed");
    }
  }

  makeScratchFolder(): string {
    const folder = withBareCause(() => mkdtempSync(join(tmpdir(), "tunedb-")));
    this.#scratchFolders.push(folder);
    return folder;
  }

  /** The server starts once the command has returned, and keeps the process alive. */
  serve(page: Uint8Array, port: number, openBrowser: boolean): void {
    servePage(page.slice(), port, openBrowser);
  }

  progress(text: string): void {
    if (isatty(STANDARD_ERROR) && (this.#progressIsShown || text !== "")) {
      files.writeAll(STANDARD_ERROR, Buffer.from(`\r\x1b[K${text}`));
    }
    this.#progressIsShown = text !== "";
  }

  close(): void {
    this.#saver.release(false);
    for (const folder of this.#scratchFolders.splice(0)) {
      rmSync(folder, { recursive: true, force: true });
    }
  }
}
