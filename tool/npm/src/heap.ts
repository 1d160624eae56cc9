const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

/** The module's memory. Addresses past 2 GiB arrive as negative numbers. */
export class Heap {
  #kept = new Uint8Array();

  constructor(private readonly memory: () => WebAssembly.Memory) {}

  get size(): number {
    return this.memory().buffer.byteLength;
  }

  bytes(address: number, size?: number): Uint8Array {
    return new Uint8Array(this.memory().buffer, address >>> 0, size && size >>> 0);
  }

  view(address: number): DataView {
    return new DataView(this.memory().buffer, address >>> 0);
  }

  /** Reads a text that ends in a null character. */
  text(address: number): string {
    const rest = this.bytes(address);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  /** Holds a text until the module has made room for it, and returns its length. */
  keep(text: string): number {
    this.#kept = encoder.encode(text);
    return this.#kept.length;
  }

  handOver(address: number): void {
    this.bytes(address).set(this.#kept);
    this.#kept = new Uint8Array();
  }
}
