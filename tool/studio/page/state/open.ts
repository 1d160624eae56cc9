// Decides what a drop or a sample means: a scene, its missing files, a rule file, or all three.

import { SCENE_EXTENSION } from "../../shared/gltf.ts";
import { baseName, type Pool } from "../files/pool.ts";
import { fetchSample, type Recipe, type Sample } from "../files/samples.ts";
import { decodeRules } from "../rules/encoding.ts";
import { diskRules } from "./disk.ts";
import { DEFAULT_RULES_PATH, replaceRules, ruleText, rulesPath } from "./document.ts";
import { ask, causeOf, dismiss, notify } from "./feedback.ts";
import { incomplete, openScene } from "./scene.ts";

/** Returns the one path, or the one that the user chooses of several. */
const choose = async (paths: string[], title: string) =>
  paths.length > 1 ? ask(title, "There are several among these files.", paths.sort()) : paths[0];

/** A rule file that the studio was started on keeps its path, and takes the new text. */
function takeRules(path: string, text: string, newline = "\n") {
  const hadRules = ruleText.peek().trim() !== "" && ruleText.peek() !== text;
  replaceRules({ text, newline });
  if (!diskRules.peek()) rulesPath.value = path;
  dismiss("rules");
  if (!hadRules) return;
  const lines = ["Undo brings the earlier ones back."];
  notify({ topic: "rules", tone: "success", title: "The rules were replaced", lines });
}

async function openRules(path: string, file: Blob) {
  try {
    const { text, newline } = await decodeRules(file);
    takeRules(path, text, newline);
  } catch (error) {
    const title = `${baseName(path)} could not be opened`;
    notify({ topic: "rules", tone: "error", title, lines: [causeOf(error)] });
  }
}

export async function openFiles(pool: Pool) {
  const paths = [...pool.keys()].filter((path) => !baseName(path).startsWith("."));
  const scenes = paths.filter((path) => SCENE_EXTENSION.test(path));
  const ruleFiles = paths.filter((path) =>
    (pool.size === 1 ? /\.(ya?ml|json)$/i : /\.ya?ml$/i).test(path),
  );
  const waiting = incomplete.peek();

  if (scenes.length > 0) {
    const path = await choose(scenes, "Which scene?");
    if (path === undefined) return;
    const isOpen = await openScene(path, () => Promise.resolve(pool));
    if (!isOpen && incomplete.peek()?.pool !== pool) return;
  } else if (waiting && ruleFiles.length < paths.length) {
    await openScene(waiting.path, () => Promise.resolve(new Map([...waiting.pool, ...pool])));
  } else if (ruleFiles.length === 0) {
    const title =
      paths.length === 1 ? `${baseName(paths[0]!)} is not a scene` : "No scene was found";
    const lines = ["The studio opens .glb, .gltf, .vrm and .vrma scenes, and .yaml rule files."];
    notify({ topic: "scene", tone: "error", title, lines });
  }

  const rules = await choose(ruleFiles, "Which rule file?");
  if (rules !== undefined) await openRules(rules, pool.get(rules)!);
}

export async function openSample(sample: Sample, recipe?: Recipe) {
  if (await openScene(sample.name, () => fetchSample(sample))) {
    takeRules(recipe?.name ?? DEFAULT_RULES_PATH, recipe?.text ?? "");
  }
}
