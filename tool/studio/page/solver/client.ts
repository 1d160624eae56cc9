import { type Remote, wrap } from "comlink";

import type { Service } from "./worker.ts";

export class Stopped extends Error {}

/** A worker that starts when it is first needed, and again after it has been stopped. */
export class Solver {
  #running?: { worker: Worker; service: Remote<Service> };
  readonly #waiting = new Set<(error: Error) => void>();

  get isBusy() {
    return this.#waiting.size > 0;
  }

  /** The promise is rejected with `Stopped` if the worker is stopped first. */
  run<T>(work: (service: Remote<Service>) => Promise<T>): Promise<T> {
    const { service } = (this.#running ??= this.#start());
    return new Promise<T>((resolve, reject) => {
      this.#waiting.add(reject);
      void work(service)
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }

  stop(reason: Error = new Stopped()) {
    this.#running?.worker.terminate();
    this.#running = undefined;
    for (const reject of this.#waiting) reject(reason);
    this.#waiting.clear();
  }

  #start() {
    const worker = new Worker(new URL("worker.ts", import.meta.url), { type: "module" });
    worker.onerror = () => this.stop(new Error("The solver could not be started."));
    return { worker, service: wrap<Service>(worker) };
  }
}
