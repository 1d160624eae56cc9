// The form's edits, on rule files of every layout. A YAML parser judges what they leave.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ChangeSet, Text } from "@codemirror/state";
import { runnerImport } from "vite";
import { parse } from "yaml";

import { recipeFiles, ROOT, RULES } from "../clients/support/files.js";

const load = async (name) =>
  (await runnerImport(join(ROOT, "tool/studio/page/rules", name))).module;
const { addRule, removeRule, setKey, swapRules } = await load("edits.ts");
const { readRuleFile } = await load("rule-file.ts");

const LAYOUTS = [
  "",
  "# only a comment",
  "rules: # none yet\ndefaults:\n  mode: look-at\n",
  "[]",
  "- source: A # one\n  # two\n  target: B\n  limit: # three\n    yaw: [-5, 5] # four\n    pitch: [0, 1]",
  "rules:\n- source:\n    - A # one\n    - B # two\n  target: # three\n\n# four\n- {source: C} # five\n",
  "- { source: A, # one\n    target: B, # two\n  }\n-\n  source: C\n  name: |\n    text\n",
  "rules: [\n  {source: A}, # one\n  {}\n]\n",
  '{\n  "rules": [\n    { "source": "A", "weight": 0.5 }\n  ]\n}\n',
];
const VALUES = [
  ...["Lamp", "007", "-z", "*", "a: b", "a, b", " #1 ", '"', "- x", "é\n\u0085", "", "${name}"],
  ...[["0", "1.5", "-2"], { node: "A/*" }, { yaw: ["-9", "9"], pitch: ["0", "1"] }, undefined],
];

const rulesIn = (text) => {
  const file = parse(text, { schema: "failsafe", merge: true });
  return (Array.isArray(file) ? file : file?.rules) || [];
};
const commentsIn = (text) => text.match(/(?<=^|\s)# [^#\n]*[^#\s]/g) ?? [];

function edited(text, change) {
  const changes = ChangeSet.of(change(readRuleFile(text)), text.length);
  return changes.apply(Text.of(text.split("\n"))).toString();
}

test("any run of edits gives the wanted rules, and keeps every comment", () => {
  let seed = 1;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const oneOf = (items) => items[below(items.length)];
  const recipes = recipeFiles().map((name) => readFileSync(join(RULES, name), "utf8"));

  for (const first of [...Array(12).fill(LAYOUTS).flat(), ...recipes]) {
    for (let step = 0, text = first; step < 8; ++step) {
      const wanted = rulesIn(text);
      const place = below(wanted.length || 1);
      const choice = wanted.length === 0 ? 0 : below(8);
      let next;
      if (choice === 0) {
        wanted.push({ source: oneOf(VALUES) ?? "A", mode: "look-at" });
        next = edited(text, (file) => addRule(file, wanted.at(-1)));
      } else if (choice === 1) {
        wanted.splice(place, 1);
        next = edited(text, (file) => removeRule(file, place));
      } else if (choice === 2 && place > 0) {
        wanted.splice(place - 1, 2, wanted[place], wanted[place - 1]);
        next = edited(text, (file) => swapRules(file, place - 1));
      } else {
        const key = oneOf(["source", "target", "limit", "name"]);
        const value = below(3) === 0 ? undefined : oneOf(VALUES);
        wanted[place] = JSON.parse(JSON.stringify({ ...wanted[place], [key]: value }));
        next = edited(text, (file) => setKey(file, file.rules[place], key, value));
      }
      const story = `${text}\n--- became ---\n${next}`;
      assert.doesNotThrow(() => rulesIn(next), story);
      assert.deepEqual(rulesIn(next), wanted, story);
      if (choice !== 1) assert.deepEqual(commentsIn(next).sort(), commentsIn(text).sort(), story);
      if (first.startsWith("{")) assert.doesNotThrow(() => JSON.parse(next), story);
      text = next;
    }
  }
});

test("an edit touches only its own value, however the key is spelled", () => {
  const text = "- Source:   A   # one\n  World_Up: { node: Pole,  axis: +z }\n";
  const set = (key, value) => edited(text, (file) => setKey(file, file.rules[0], key, value));
  assert.equal(set("source", "B"), text.replace(" A ", " B "));
  assert.equal(set("world-up", { node: "Pole", axis: "-x" }), text.replace("+z", "-x"));
});

test("a rule that is an alias, or merges one, is changed alone", () => {
  const text = "- &lamp { source: A, roll: 5 }\n- *lamp\n- <<: *lamp\n";
  for (const place of [1, 2]) {
    const rules = rulesIn(edited(text, (file) => setKey(file, file.rules[place], "roll", "9")));
    assert.deepEqual(rules, rulesIn(text).with(place, { source: "A", roll: "9" }));
  }
});
