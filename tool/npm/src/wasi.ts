import { errnoOf } from "./errno.js";
import type { Heap } from "./heap.js";
import type { Host } from "./host.js";

const SUCCESS = 0;
const NOT_SUPPORTED = 58;
const CHARACTER_DEVICE = 2;

/** Returns the part of WASI that the C library needs for its streams, clock and environment. */
export function wasiImports(heap: Heap, host: () => Host): WebAssembly.ModuleImports {
  const variables = () =>
    Object.entries(host().environment).map(([name, value]) =>
      new TextEncoder().encode(`${name}=${value}\0`),
    );
  const put = (address: number, value: number) => heap.view(address).setUint32(0, value, true);
  const get = (address: number) => heap.view(address).getUint32(0, true);

  return {
    fd_write(stream: number, pieces: number, count: number, written: number) {
      let total = 0;
      try {
        for (let piece = pieces; piece < pieces + 8 * count; piece += 8) {
          const bytes = heap.bytes(get(piece), get(piece + 4));
          if (bytes.length > 0) host().print(stream, bytes);
          total += bytes.length;
        }
      } catch (error) {
        return errnoOf(error);
      }
      put(written, total);
      return SUCCESS;
    },
    fd_fdstat_get(stream: number, status: number) {
      heap.bytes(status, 24).fill(0)[0] = host().isTerminal(stream) ? CHARACTER_DEVICE : 0;
      return SUCCESS;
    },
    fd_read: () => NOT_SUPPORTED,
    fd_seek: () => NOT_SUPPORTED,
    fd_close: () => NOT_SUPPORTED,

    environ_sizes_get(count: number, size: number) {
      const lengths = variables().map((variable) => variable.length);
      put(count, lengths.length);
      put(
        size,
        lengths.reduce((sum, length) => sum + length, 0),
      );
      return SUCCESS;
    },
    environ_get(addresses: number, text: number) {
      for (const [i, variable] of variables().entries()) {
        put(addresses + 4 * i, text);
        heap.bytes(text).set(variable);
        text += variable.length;
      }
      return SUCCESS;
    },

    clock_time_get(_clock: number, _precision: bigint, time: number) {
      const nanoseconds = Math.round((performance.timeOrigin + performance.now()) * 1e6);
      heap.view(time).setBigUint64(0, BigInt(nanoseconds), true);
      return SUCCESS;
    },
    proc_exit(status: number) {
      throw new WebAssembly.RuntimeError(`the module stopped with status ${status}`);
    },
  };
}
