/** Has the core say what each file of a drop is, and gives each its own outcome. */
import type { Upload } from "../engine/blobs";
import type { Engine } from "../engine/client";
import type { Identified, Imported } from "../engine/service";
import { counted } from "../words";
import { type Draft, type Kind, nameOfMany } from "./input";
import { filesOf } from "./uploads";

/** A few sources can be compared. Many are the files of one. */
const MOST_SOURCES_APART = 4;
const MOST_LOOSE_FILES = 2000;

export interface Receiver {
  /** Takes an input, in place of any earlier one of the same uploads. */
  accept(draft: Omit<Draft, "origin">, given: Upload[]): Promise<void>;
  refuse(upload: Upload, reason: string): void;
  /** The folder's files have taken its place. */
  open(folder: Upload, files: Upload[]): void;
}

function tablesOf(uploads: Upload[], imported?: Imported): Omit<Draft, "origin"> {
  const paths = uploads.map(({ name }) => name);
  return {
    name: nameOfMany(paths),
    kind: "tables",
    summary: imported ? counted(imported.tableCount, "table") : "still being read",
    warnings: imported?.warnings ?? [],
    paths,
    uploads,
    database: imported?.database,
  };
}

export class Intake {
  readonly #engine: Engine;
  readonly #receiver: Receiver;

  constructor(engine: Engine, receiver: Receiver) {
    this.#engine = engine;
    this.#receiver = receiver;
  }

  async take(uploads: Upload[]): Promise<void> {
    const tables: Identified[] = [];
    for (const upload of uploads) {
      await this.#attempt(upload, () => this.#sort(upload, tables));
    }
    if (tables.length > MOST_SOURCES_APART) {
      return this.#takeTogether(tables.map(({ upload }) => upload));
    }
    for (const { upload, is_installed } of tables) {
      await this.takeTables(upload, is_installed);
    }
  }

  /** An installed library can answer a pick before all of it has been read. */
  takeTables(upload: Upload, isInstalled = false): Promise<void> {
    return this.#attempt(upload, async () => {
      const importing = this.#engine.call("import", [upload]);
      const early = isInstalled && this.#receiver.accept(tablesOf([upload]), []);
      const [imported] = await Promise.all([importing, early]);
      await this.#receiver.accept(tablesOf([upload], imported), [upload]);
    });
  }

  async #attempt(upload: Upload, work: () => Promise<unknown>): Promise<void> {
    await work().catch(({ message }: Error) => this.#receiver.refuse(upload, message));
  }

  async #sort(given: Upload, tables: Identified[]): Promise<void> {
    const identified = await this.#engine.call("identify", given);
    const { kind, summary, warnings, upload, is_also_tables: isAlsoTables } = identified;
    if (kind === "unusable") {
      this.#receiver.refuse(given, summary);
    } else if (kind === "tables") {
      tables.push({ ...identified, upload: given });
    } else if (kind === "folder") {
      await this.#open(given, tables);
    } else {
      const { name } = upload;
      const facts = { kind: kind satisfies Kind, summary, warnings, isAlsoTables };
      await this.#receiver.accept({ ...facts, name, paths: [name], uploads: [upload] }, [given]);
    }
  }

  async #open(folder: Upload, tables: Identified[]): Promise<void> {
    const files = filesOf([folder]);
    if (files.length === 0) {
      throw new Error("the folder is empty");
    }
    if (files.length > MOST_LOOSE_FILES) {
      throw new Error(
        `it has no tables, and more than the limit of ${MOST_LOOSE_FILES} other files`,
      );
    }
    this.#receiver.open(folder, files);
    for (const file of files) {
      await this.#attempt(file, () => this.#sort(file, tables));
    }
  }

  /** If they fail together, each is tried alone, so that only the bad ones are left out. */
  async #takeTogether(uploads: Upload[]): Promise<void> {
    const take = async (chosen: Upload[]): Promise<void> =>
      this.#receiver.accept(tablesOf(chosen, await this.#engine.call("import", chosen)), chosen);
    try {
      await take(uploads);
    } catch {
      const good: Upload[] = [];
      for (const upload of uploads) {
        await this.#attempt(upload, () =>
          this.#engine.call("import", [upload]).then(() => good.push(upload)),
        );
      }
      await (good.length > 0 && take(good));
    }
  }
}
