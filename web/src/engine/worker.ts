import wasmUrl from "tunedb/tunedb.wasm?url";
import type { Call, Reply } from "./protocol";
import { Service } from "./service";

const starting: Promise<Service> = fetch(wasmUrl)
  .then((response) => response.arrayBuffer())
  .then(Service.start);

async function answer({ id, method, parameters }: Call): Promise<Reply> {
  try {
    const service = await starting;
    return { id, result: Reflect.apply(service[method], service, parameters) };
  } catch (error) {
    return { id, failure: (error as Error).message };
  }
}

self.onmessage = async (event: MessageEvent<Call>): Promise<void> => {
  self.postMessage(await answer(event.data));
};
