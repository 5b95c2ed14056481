import { Tunedb } from "tunedb";
import type { Call, Message, Reply, Request } from "./protocol";
import { Service } from "./service";

let starting: Promise<Service>;

function send(message: Message): void {
  self.postMessage(message);
}

async function start(wasm: ArrayBuffer): Promise<Service> {
  return new Service(await Tunedb.instantiate(wasm), (progress) => send({ progress }));
}

async function answer({ id, method, parameters }: Call): Promise<Reply> {
  try {
    const service = await starting;
    return { id, result: await Reflect.apply(service[method], service, parameters) };
  } catch (error) {
    return { id, failure: (error as Error).message };
  }
}

self.onmessage = async ({ data }: MessageEvent<Request>): Promise<void> => {
  if (data instanceof ArrayBuffer) {
    starting = start(data);
  } else {
    send(await answer(data));
  }
};
