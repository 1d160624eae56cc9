// The operating system is reached only through lib/core/os.hpp and lib/core/parallel.hpp.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT } from "../clients/support/files.js";

const NATIVE_ONLY = /^lib\/core\/linux\/|^tool\/(manual|native)\//;
const sources = ["lib", "tool"]
  .flatMap((top) => readdirSync(join(ROOT, top), { recursive: true }).map((f) => `${top}/${f}`))
  .filter((file) => /\.[ch]pp$/.test(file) && !NATIVE_ONLY.test(file));

const FORBIDDEN = {
  "asks std::filesystem about a file": /\b(fs|filesystem)::(?!path\b)\w+/,
  "opens a file by itself": /\bstd::[io]?fstream\b|\bfopen\(/,
  "includes a header of the system": /#include <(sys\/|linux\/|tbb\/|fcntl\.h|glob\.h|thread>)/,
  "tests for a platform": /__EMSCRIPTEN__|__wasm|_WIN32|__linux__|__APPLE__/,
};

for (const [fault, pattern] of Object.entries(FORBIDDEN)) {
  test(`no portable source ${fault}`, () => {
    assert.ok(sources.length > 100);
    const guilty = sources.filter((file) => pattern.test(readFileSync(join(ROOT, file), "utf8")));
    assert.deepEqual(guilty, []);
  });
}
