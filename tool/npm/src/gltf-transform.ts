import {
  type Document,
  type Extension,
  Format,
  type GLTF,
  Logger,
  type Transform,
  WebIO,
} from "@gltf-transform/core";

import { copyEdits } from "./document-edits.js";
import { apply } from "./index.js";
import type { Diagnostic, RuleOptions, Rules } from "./types.js";

export type AimOptions = Omit<RuleOptions, "resources" | "explain">;

const describe = ({ where, severity, message, hint }: Diagnostic) =>
  `${where}: ${severity}: ${message}${hint && `\n  hint: ${hint}`}`;

/** The rules could not be applied, and the document is as it was. */
export class AimError extends Error {
  override readonly name = "AimError";

  constructor(readonly diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(describe).join("\n"));
  }
}

/** It leaves out the extensions that compress, as the document's data is decoded already. */
function ioFor(document: Document): WebIO {
  const extensions = document
    .getRoot()
    .listExtensionsUsed()
    .filter((extension) => extension.writeDependencies.length === 0)
    .map((extension) => extension.constructor as typeof Extension);
  return new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(extensions);
}

/**
 * A step for `document.transform()`. It edits the document's own nodes and clips, so references to
 * them stay good. Warnings go to the document's logger, and a failure throws an `AimError`.
 */
export function aim(rules: Rules, options?: AimOptions): Transform {
  // glTF-Transform knows a step by its function's name.
  const step = async (document: Document) => {
    const io = ioFor(document);
    const { json: before, resources } = await io.writeJSON(document, { format: Format.GLTF });
    const scene = new TextEncoder().encode(JSON.stringify(before));
    const { ok, bytes, diagnostics } = await apply(scene, rules, { ...options, resources });
    if (!ok) throw new AimError(diagnostics);
    for (const diagnostic of diagnostics) {
      document.getLogger()[diagnostic.severity === "note" ? "info" : "warn"](describe(diagnostic));
    }
    const after = JSON.parse(new TextDecoder().decode(bytes)) as GLTF.IGLTF;
    copyEdits(await io.readJSON({ json: after, resources }), document, before.nodes ?? []);
  };
  return Object.defineProperty(step, "name", { value: "aim" });
}
