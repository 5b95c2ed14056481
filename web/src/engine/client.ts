/** The core, in a Web Worker, behind promises. */
import packedCore from "virtual:packed-core";
import { blobOfBase64, gunzip } from "./blobs";
import type { Call, Message, Method, Reply } from "./protocol";
import type { Command, Query } from "./query";
import type { Answered, Service } from "./service";
import CoreWorker from "./worker?worker&inline";

const core: Promise<ArrayBuffer> = blobOfBase64(packedCore)
  .then(gunzip)
  .then((blob) => blob.arrayBuffer());

type Result<Name extends Method> = Awaited<ReturnType<Service[Name]>>;

export class Engine {
  readonly #worker = new CoreWorker();
  readonly #started = core.then((wasm) => this.#worker.postMessage(wasm));
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #nextId = 0;

  constructor(onProgress?: (text: string) => void) {
    this.#worker.onmessage = ({ data }: MessageEvent<Message>): void => {
      if ("progress" in data) {
        onProgress?.(data.progress);
      } else {
        this.#waiting.get(data.id)?.(data);
        this.#waiting.delete(data.id);
      }
    };
  }

  async call<Name extends Method>(
    method: Name,
    ...parameters: Parameters<Service[Name]>
  ): Promise<Result<Name>> {
    const request: Call = { id: this.#nextId++, method, parameters };
    await this.#started;
    this.#worker.postMessage(request);
    const reply = await new Promise<Reply>((resolve) => this.#waiting.set(request.id, resolve));
    if ("failure" in reply) {
      throw new Error(reply.failure);
    }
    return reply.result as Result<Name>;
  }

  answer<Name extends Command>(query: Query<Name>): Promise<Answered<Name>> {
    return this.call("answer", query) as Promise<Answered<Name>>;
  }

  /** Calls that are under way never settle. */
  stop(): void {
    this.#worker.terminate();
  }
}

/** Holds the loaded tables, and answers what is quick. Long work gets an engine of its own. */
export const resident = new Engine();
