import { BadArgument, filesOf, textOf } from "./inputs.js";
import { compile, Instance } from "./instance.js";
import { MemoryHost } from "./memory-host.js";
import type * as Types from "./types.js";

/** What binding/api.cpp reads. */
export interface Request extends Types.ApplyOptions, Types.CheckOptions, Types.ListOptions {
  action: "apply" | "check" | "list";
  rules?: Types.Rules;
}

/** What binding/api.cpp answers. */
interface Reply {
  ok: boolean;
  report: { files: [{ nodes: Types.NodeResult[]; diagnostics: Types.Diagnostic[] }] };
  guides?: Types.Guide[];
  explanations?: (string[] | null)[];
  listing?: { nodes: Types.ListedNode[] };
}

export type Answer = Types.ApplyResult & Pick<Reply, "listing">;

/** An instance that has grown past this is dropped, as that is the only way to free its memory. */
const MOST_KEPT_BYTES = 256 * 2 ** 20;

const idleHost = new MemoryHost();
let host = idleHost;
let module: WebAssembly.Module | undefined;
let instance: Instance | undefined;
let lastCall: Promise<unknown> = Promise.resolve();

async function answerOn(files: MemoryHost, request: string): Promise<Answer> {
  module ??= await compile();
  const running = instance ?? (await Instance.start(module, () => host));
  instance = undefined;
  host = files;
  try {
    const { report, explanations = [], ...reply } = JSON.parse(running.answer(request)) as Reply;
    if (running.memorySize <= MOST_KEPT_BYTES) instance = running;
    const [{ nodes, diagnostics }] = report.files;
    for (const [i, explanation] of explanations.entries()) {
      if (explanation && nodes[i]) nodes[i].explanation = explanation;
    }
    return { ...reply, bytes: reply.ok ? files.output() : new Uint8Array(), nodes, diagnostics };
  } finally {
    host = idleHost;
  }
}

/**
 * Runs one request, after all earlier ones. It rejects only if the module cannot be loaded or has
 * crashed, and the next call then starts afresh.
 */
export async function call(scene: Types.Bytes, request: Request): Promise<Answer> {
  const { resources, rules, ...options } = request;
  const name = String(options.name || "scene").replaceAll("\\", "/");
  const rulesName = options.rulesName || "rules";
  try {
    const files = new MemoryHost(filesOf(scene, name, resources));
    const text = request.action === "list" ? "" : textOf(rules as Types.Rules, rulesName);
    const json = JSON.stringify({ ...options, name, rulesName, rules: text });
    const answer = lastCall.then(() => answerOn(files, json));
    lastCall = answer.then(
      () => {},
      () => {},
    );
    return await answer;
  } catch (error) {
    if (!(error instanceof BadArgument)) throw error;
    const { where, message, hint } = error;
    const diagnostics = [{ severity: "error" as const, where, message, hint }];
    return { ok: false, bytes: new Uint8Array(), nodes: [], diagnostics };
  }
}
