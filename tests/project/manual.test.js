// The manual and the code agree.

import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { ROOT, scratchFolder } from "../clients/support/files.js";
import { gltfaim } from "../clients/support/program.js";
import { followPage, PAGES, picturesOf, read } from "./support/pages.js";
import { referencePage } from "./support/reference.js";

const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

/** Returns each source file of a folder of lib/, paired with each project header that it includes. */
const includesOf = (layer) =>
  readdirSync(join(ROOT, "lib", layer), { recursive: true })
    .filter((name) => name.endsWith("pp"))
    .map((name) => `lib/${layer}/${name}`)
    .flatMap((file) =>
      found(read(file), /^#include "(\w+\/.+)"/gm).map((header) => [file, header]),
    );

for (const page of PAGES.filter((one) => /^```(sh|yaml)/m.test(read(one)))) {
  test(`every command and rule of ${page} works`, (t) => {
    const folder = followPage(page, scratchFolder(t));
    for (const name of picturesOf(page)) assert.ok(existsSync(join(folder, name)), name);
  });
}

test("the reference is current", () => {
  assert.equal(read("docs/reference.md"), referencePage(), "run `make pictures`");
});

test("every flag and rule key is in the manual", () => {
  const manual = PAGES.filter((page) => page !== "docs/reference.md")
    .map(read)
    .join("\n");
  const help = ["apply", "check", "list", "preview"].map((command) => gltfaim(command, "--help"));
  const flags = new Set(found(help.join("\n"), /^ {2}--([a-z-]+)/gm));
  assert.ok(flags.size > 40);
  for (const flag of flags) assert.match(manual, new RegExp(`(--|\`)${flag}[\` ]`), flag);
});

test("every link leads to a file, and to a heading if it names one", () => {
  const anchorOf = (heading) => heading.toLowerCase().replaceAll(" ", "-").replaceAll(",", "");
  for (const page of PAGES) {
    for (const link of found(read(page), /\]\(([^):]+)\)/g)) {
      const [file, anchor] = link.split("#");
      const target = file ? join(dirname(page), file) : page;
      assert.ok(existsSync(join(ROOT, target)), `${page}: ${link}`);
      if (!anchor) continue;
      const anchors = found(read(target), /^#+ (.+)$/gm).map(anchorOf);
      assert.ok(anchors.includes(anchor), `${page}: ${link}`);
    }
  }
});

test("each folder of lib/ includes only those above it on the architecture page", () => {
  const section = read("docs/architecture.md").split("## Layers")[1].split("\n## ")[0];
  const layers = found(section, /^\| `(\w+)` \|/gm);
  const folders = readdirSync(join(ROOT, "lib"), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== "include")
    .map((entry) => entry.name);
  assert.deepEqual([...layers].sort(), folders.sort());

  for (const [rank, layer] of layers.entries()) {
    const allowed = ["gltfaim", ...layers.slice(0, rank + 1)];
    for (const [file, header] of includesOf(layer)) {
      assert.ok(allowed.includes(header.split("/")[0]), `${file} includes ${header}`);
      const knowsMode = layer !== "modes" && /^modes\/(?!modes\.hpp)/.test(header);
      assert.ok(!knowsMode, `${file} includes a mode`);
    }
  }
});
