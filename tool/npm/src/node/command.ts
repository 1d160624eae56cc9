// The thread that runs the program.

import { parentPort, workerData } from "node:worker_threads";

import { compile, Instance } from "../instance.js";
import { NodeHost } from "./node-host.js";

const host = new NodeHost((notice) => parentPort?.postMessage(notice));
const instance = await Instance.start(await compile(), () => host);
process.exit(instance.runCommand(workerData as string[]));
