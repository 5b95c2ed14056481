/** The core, in a Web Worker, behind promises. */
import type { Call, Method, Reply } from "./protocol";
import type { Service } from "./service";
import CoreWorker from "./worker?worker&inline";

const worker = new CoreWorker();
const waiting = new Map<number, (reply: Reply) => void>();
let nextId = 0;

worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
  waiting.get(data.id)?.(data);
  waiting.delete(data.id);
};

export function call<Name extends Method>(
  method: Name,
  ...parameters: Parameters<Service[Name]>
): Promise<ReturnType<Service[Name]>> {
  const request: Call = { id: nextId++, method, parameters };
  worker.postMessage(request);
  return new Promise((resolve, reject) => {
    waiting.set(request.id, (reply) =>
      "failure" in reply
        ? reject(new Error(reply.failure))
        : resolve(reply.result as ReturnType<Service[Name]>),
    );
  });
}
