import type { Service } from "./service";

export type Method = keyof Service;

export interface Call {
  id: number;
  method: Method;
  parameters: unknown[];
}

export type Reply = { id: number; result: unknown } | { id: number; failure: string };
