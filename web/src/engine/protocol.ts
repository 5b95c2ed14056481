import type { Service } from "./service";

export type Method = keyof Service;

export interface Call {
  id: number;
  method: Method;
  parameters: unknown[];
}

/** A worker's first message is the core's bytes. */
export type Request = Call | ArrayBuffer;

export type Reply = { id: number; result: unknown } | { id: number; failure: string };

export type Message = Reply | { progress: string };
