// Reads the pages of the manual, and follows one as a reader would. docs/architecture.md lists the
// conventions.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

import { parse } from "yaml";

import { ROOT } from "../../clients/support/files.js";
import { PROGRAM } from "../../clients/support/program.js";

export const read = (path) => readFileSync(join(ROOT, path), "utf8");

export const PAGES = [
  "README.md",
  "rules/README.md",
  "samples/README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

/** Returns the file names of the pictures that a page shows and one of its commands draws. */
export const picturesOf = (page) =>
  [...read(page).matchAll(/\]\((?:docs\/)?pictures\/([^)]+\.png)\)/g)]
    .map((match) => match[1])
    .filter((name) => read(page).includes(`-o ${name}`));

/** A command in an HTML comment counts as a block of its own. */
function blocksOf(page) {
  const text = read(page);
  const pattern = /^```(\w*) *(.*)\n([^]*?)^```$|^<!-- (gltfaim .*) -->$/gm;
  let lastEnd = 0;
  return [...text.matchAll(pattern)].map(
    ({ 0: whole, 1: kind, 2: info, 3: body, 4: hidden, index }) => {
      const isAttached = text.slice(lastEnd, index).trim() === "";
      lastEnd = index + whole.length;
      const place = `${page}:${text.slice(0, index).split("\n").length}`;
      return {
        kind: hidden ? "sh" : kind,
        info: info ?? "",
        body: hidden ?? body,
        place,
        isAttached,
      };
    },
  );
}

/** Returns what the script prints, on both streams. */
function runScript(script, folder, place) {
  const strict = script.replace(/ +# exits with (\d)$/gm, " && exit 99 || test $? = $1");
  const run = spawnSync("bash", ["-e", "-o", "pipefail", "-c", `exec 2>&1\n${strict}`], {
    cwd: folder,
    encoding: "utf8",
    env: { ...process.env, PATH: dirname(PROGRAM) + delimiter + process.env.PATH },
  });
  assert.equal(run.status, 0, `${place}:\n${script}\n${run.stdout}`);
  return run.stdout;
}

/** Each line that is shown must be printed, in that order. A line of "..." stands for any. */
function expectOutput(shown, printed, place) {
  const words = (line) => line.trim().replace(/ +/g, " ");
  const lines = printed.split("\n").map(words);
  let next = 0;
  for (const line of shown.split("\n").map(words)) {
    if (line === "" || line === "...") continue;
    next = lines.indexOf(line, next) + 1;
    assert.ok(next > 0, `${place}: the command does not print\n${line}\nbut\n${printed}`);
  }
}

/** Rules with no scene are still read, and then match no file. */
function runRules({ body, info, place }, folder) {
  const scene = /^on=(\S+)/.exec(info)?.[1];
  const file = parse(body);
  for (const rule of scene ? [] : (file.rules ?? file)) rule.files = "no-such-scene";
  writeFileSync(join(folder, ".example.yaml"), scene ? body : JSON.stringify(file));
  const command = `gltfaim apply ${scene ?? "samples/turret.glb"} -r .example.yaml --dry-run --strict`;
  runScript(command, folder, place);
}

function runSteps({ body, place }, folder) {
  for (const [, command] of body.matchAll(/(?:script|run): (gltfaim .*)/g)) {
    runScript(command.replace(/\$\{\{.*?\}\}/g, "1"), folder, place);
  }
}

/** Runs every rule and command of a page in `root`, which is empty. Returns the folder it ends in. */
export function followPage(page, root) {
  let folder = root;
  for (const name of ["samples", "rules"]) {
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  }
  const blocks = blocksOf(page).filter((block) => block.info !== "untested");
  let printed;
  for (const block of blocks) {
    const { kind, body, place, isAttached } = block;
    const name = kind === "sh" ? undefined : /^# ([\w./-]+\.\w+|Makefile)\n/.exec(body)?.[1];
    if (kind === "text" && isAttached && printed !== undefined) expectOutput(body, printed, place);
    printed = kind === "sh" ? runScript(body, folder, place) : undefined;
    if (kind === "sh") folder = join(folder, /^cd (\S+)$/m.exec(body)?.[1] ?? "");
    if (name) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), body);
    }
    if (kind !== "yaml") continue;
    const isUsed = blocks.some((other) => other.kind === "sh" && other.body.includes(`-r ${name}`));
    if (name?.endsWith(".yml")) runSteps(block, folder);
    else if (!isUsed || block.info) runRules(block, folder);
  }
  return folder;
}
