// The JSON Schema, as an editor's validator applies it to rule files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import Ajv from "ajv";
import { parse } from "yaml";

import { recipeFiles, RULES } from "./support/files.js";
import { gltfaim } from "./support/program.js";

const shipped = readFileSync(join(RULES, "schema.json"), "utf8");
const conforms = new Ajv({ strictTypes: false }).compile(JSON.parse(shipped));

function assertAccepted(document) {
  assert.ok(conforms(document), JSON.stringify(conforms.errors, null, 2));
}

test("rules/schema.json is what `gltfaim schema` prints", () => {
  assert.equal(gltfaim("schema"), shipped);
});

for (const recipe of recipeFiles()) {
  test(`${recipe} names the schema and conforms to it`, () => {
    const text = readFileSync(join(RULES, recipe), "utf8");
    assert.equal(text.split("\n")[0], "# yaml-language-server: $schema=schema.json");
    assertAccepted(parse(text));
  });
}

const rule = { source: "Spot", target: "Statue", mode: "look-at" };
const fileWith = (keys) => ({ rules: [{ ...rule, ...keys }] });

test("the schema tells which keys each mode takes", () => {
  const { definitions } = JSON.parse(shipped);
  const fits = new Ajv({ strictTypes: false }).compile({ definitions, ...definitions.modes });
  assert.ok(fits({ ...rule, roll: 5 }));
  assert.ok(!fits({ source: "Spot", mode: "look-at" }));
  const keysOf = (mode) => definitions.modes.oneOf.find(({ title }) => title === mode).properties;
  assert.ok("speed" in keysOf("turn-toward") && "roll" in keysOf("turn-toward"));
  assert.ok(!("speed" in keysOf("look-at")) && !("roll" in keysOf("align-normal")));
});

const RIGHT = {
  "a minimal file": fileWith({}),
  "a bare list of rules": [rule],
  "a version": { version: 1, rules: [rule] },
  "a union of selectors": fileWith({ source: ["A", { kind: ["spot", "camera"], not: "B*" }] }),
  "a point as target": fileWith({ target: { point: [0, 1, 0] } }),
  "a vector as axis": fileWith({ forward: [1, 0, 1] }),
  "a node as world-up": fileWith({ "world-up": { node: "Pole", axis: "+z" } }),
  "limits on yaw and pitch": fileWith({ limit: { yaw: [-70, 70], pitch: [-10, 30] } }),
  "a list of clips": fileWith({ bake: ["Walk", "#1"] }),
};

const WRONG = {
  "a file without rules": { defaults: { mode: "look-at" } },
  "an unknown key at the top": { rules: [rule], rulez: [] },
  "an unknown version": { version: 2, rules: [rule] },
  "a rule that is only a name": { rules: ["Spot"] },
  "an unknown key in a rule": fileWith({ foward: "+z" }),
  "an unknown key in defaults": { defaults: { foward: "+z" }, rules: [rule] },
  "an unknown key in a selector": fileWith({ source: { nmae: "Spot" } }),
  "an unknown mode": fileWith({ mode: "stare" }),
  "an unknown kind": fileWith({ source: { kind: "lamp" } }),
  "an unknown axis": fileWith({ forward: "+w" }),
  "a vector of two numbers": fileWith({ forward: [1, 0] }),
  "a weight above 1": fileWith({ weight: 1.5 }),
  "a word for a number": fileWith({ roll: "slightly" }),
};

for (const [what, document] of Object.entries(RIGHT)) {
  test(`the schema accepts ${what}`, () => assertAccepted(document));
}

for (const [what, document] of Object.entries(WRONG)) {
  test(`the schema rejects ${what}`, () => assert.equal(conforms(document), false));
}
