// The program is a client of the public API.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT } from "../clients/support/files.js";
import { PROGRAM } from "../clients/support/program.js";

test("tool/ includes no folder of lib/ but core/ and the public headers", () => {
  const inner = readdirSync(join(ROOT, "lib")).filter((name) => name !== "core");
  const files = readdirSync(join(ROOT, "tool"), { recursive: true }).filter((name) =>
    /\.[ch]pp$/.test(name),
  );
  assert.ok(files.length > 10);
  for (const file of files) {
    const text = readFileSync(join(ROOT, "tool", file), "utf8");
    for (const [, folder] of text.matchAll(/^#\s*include\s*["<]([^/">]+)\//gm)) {
      assert.ok(![...inner, ".."].includes(folder), `tool/${file} includes ${folder}/`);
    }
  }
});

test("the native program's `studio` says how to get it", () => {
  const words = ["studio", "scene.glb", "-r", "rules.yaml", "--port", "0", "--no-open"];
  const { status, stdout, stderr } = spawnSync(PROGRAM, words, { encoding: "utf8" });
  assert.deepEqual([status, stdout], [2, ""]);
  assert.match(stderr, /npx gltfaim studio.*make studio/);
});
