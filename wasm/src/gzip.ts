/** What a host in JavaScript allows of a gzip file, which it must hold whole. */
export const GZIP_DAMAGED = "the gzip data is damaged or cut short";
export const GZIP_PAST_LIMIT =
  "it unpacks to more than the limit of 500 times its size, or of 2 GiB. Unpack it first";

/** A small file may always unpack to 64 MiB. */
export function mostUnpackedBytes(packedBytes: number): number {
  return Math.min(2 ** 31 - 1, Math.max(64 << 20, 500 * packedBytes));
}
