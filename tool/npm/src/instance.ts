import { Heap } from "./heap.js";
import type { Host } from "./host.js";
import { hostImports } from "./imports.js";
import { wasiImports } from "./wasi.js";

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  run_command(length: number): number;
  answer(length: number): number;
}

export async function compile(): Promise<WebAssembly.Module> {
  const url = new URL("gltfaim.wasm", import.meta.url);
  if (url.protocol === "file:") {
    // Bundlers for browsers must not follow this import.
    const name = "node:fs";
    const fs: typeof import("node:fs") = await import(
      /* webpackIgnore: true */ /* @vite-ignore */ name
    );
    return WebAssembly.compile(fs.readFileSync(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`gltfaim cannot load ${url.href}: ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** A running copy of the module. It is of no more use once a call has thrown. */
export class Instance {
  #exports!: Exports;
  readonly #heap = new Heap(() => this.#exports.memory);

  /** `host` returns the host of the present call. */
  static async start(module: WebAssembly.Module, host: () => Host): Promise<Instance> {
    const instance = new Instance();
    const { exports } = await WebAssembly.instantiate(module, {
      host: hostImports(instance.#heap, host),
      wasi_snapshot_preview1: wasiImports(instance.#heap, host),
      // Qhull refers to `freopen`, and so to `dup3`, for an option that gltfaim never gives it.
      env: { emscripten_notify_memory_growth() {}, __syscall_dup3: () => -1 },
    });
    instance.#exports = exports as unknown as Exports;
    instance.#exports._initialize();
    return instance;
  }

  /** It never shrinks. */
  get memorySize(): number {
    return this.#heap.size;
  }

  /** Runs the program, and returns its exit status. */
  runCommand(words: readonly string[]): number {
    return this.#exports.run_command(this.#heap.keep(words.map((word) => `${word}\0`).join("")));
  }

  answer(request: string): string {
    return this.#heap.text(this.#exports.answer(this.#heap.keep(request)));
  }
}
