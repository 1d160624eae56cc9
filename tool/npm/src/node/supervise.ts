import { rmSync } from "node:fs";
import { Worker } from "node:worker_threads";

import type { Notice } from "./node-host.js";

const FAILED = 2;
/** A thread that waits for its input cannot be stopped, but then it writes nothing either. */
const STOP_MILLISECONDS = 200;

/**
 * Runs the program on a thread of its own. The module never yields, so only another thread can
 * notice an interrupt and remove the file that is being written.
 */
export function supervise(words: readonly string[]): void {
  const worker = new Worker(new URL("command.js", import.meta.url), {
    workerData: words,
    resourceLimits: { stackSizeMb: 16 },
    // Otherwise Node would set up the process's streams, and make pipes non-blocking.
    stdout: true,
    stderr: true,
  });

  let tempFile: string | undefined;
  const cleanUp = () => tempFile !== undefined && rmSync(tempFile, { force: true });
  worker.on("message", (notice: Notice) => {
    if ("tempFile" in notice) tempFile = notice.tempFile;
    else (notice.stream === 1 ? process.stdout : process.stderr).write(notice.bytes);
  });
  worker.on("error", (error) => {
    cleanUp();
    process.stderr.write(`gltfaim: error: ${error.message}\n`);
    process.exitCode = FAILED;
  });
  worker.on("exit", (status) => (process.exitCode ??= status));

  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(signal, () => {
      const die = () => {
        cleanUp();
        process.kill(process.pid, process.platform === "win32" ? "SIGKILL" : signal);
      };
      setTimeout(die, STOP_MILLISECONDS);
      void worker.terminate().then(die);
    });
  }
}
