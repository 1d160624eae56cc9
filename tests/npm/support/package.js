// The package under test.

import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { ROOT } from "../../clients/support/files.js";

export const PACKAGE = resolve(process.env.GLTFAIM_PACKAGE || join(ROOT, "build/npm/package"));

/** Imports a module by the name that the package exports it under. */
export const importFromPackage = (name) =>
  import(pathToFileURL(createRequire(join(PACKAGE, "package.json")).resolve(name)));
