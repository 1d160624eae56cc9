// Each recipe of rules/ does to its sample what it says, as three.js sees the output.

import "./recipes/characters.js";
import "./recipes/props.js";
import "./recipes/scenes.js";
import "./recipes/vehicles.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { recipeFiles } from "./support/files.js";
import { RECIPES, testedRecipes } from "./support/recipes.js";

test("every rule file has a test, and a row in the table of recipes", () => {
  assert.deepEqual(testedRecipes, new Set(recipeFiles()));
  assert.deepEqual(new Set(RECIPES.map(({ recipe }) => recipe)), new Set(recipeFiles()));
});
