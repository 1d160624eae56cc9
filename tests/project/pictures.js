// Remakes the pictures in docs/pictures, by following the pages that show them, and the
// reference.
// Usage: node tests/project/pictures.js [PAGE...]

import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { ROOT } from "../clients/support/files.js";
import { followPage, PAGES, picturesOf } from "./support/pages.js";
import { referencePage } from "./support/reference.js";

writeFileSync(join(ROOT, "docs/reference.md"), referencePage());

const pages = process.argv.length > 2 ? process.argv.slice(2) : PAGES;
for (const page of pages.filter((one) => picturesOf(one).length > 0)) {
  const folder = mkdtempSync(join(tmpdir(), "gltfaim-"));
  const workingFolder = followPage(page, folder);
  for (const name of picturesOf(page)) {
    copyFileSync(join(workingFolder, name), join(ROOT, "docs/pictures", name));
    console.log(`docs/pictures/${name}`);
  }
  rmSync(folder, { recursive: true });
}
