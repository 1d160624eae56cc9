// What may be typed at the cursor: keys and keywords from the schema, and names from the scene.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";

import { findPair, holds, readRuleFile } from "./rule-file.ts";
import { allKeys, conditions, type Field, findField, type Key, modes } from "./schema.ts";
import type { Mode, Shape } from "./schema.ts";
import { wordsOf } from "./schema.ts";
import { canonical, spell } from "./value.ts";
import { isMap, isScalar, isSeq, type ParsedNode } from "yaml";

export interface SceneNames {
  /** Returns some of the nodes' names that hold the text. */
  nodes(text: string): string[];
  clips: string[];
}

/** It stands at the cursor while the text is parsed, so that half a word still makes YAML. */
const CURSOR = "__cursor__";
const TOP_LEVEL: Field[] = ["defaults", "rules", "version"].map((name) => ({ name, shapes: [] }));

interface Place {
  /** The keys that lead to the cursor, from the top of the file. */
  path: string[];
  isKey: boolean;
  /** The keys that its mapping has already. */
  taken: string[];
}

function locate(node: ParsedNode | null, path: string[]): Place | undefined {
  if (isScalar(node)) return node.value === CURSOR ? { path, isKey: false, taken: [] } : undefined;
  if (isSeq(node)) return node.items.map((item) => locate(item, path)).find(Boolean);
  if (!isMap(node)) return undefined;
  const names = node.items.map(({ key }) => (isScalar(key) ? String(key.value) : ""));
  if (findPair(node, CURSOR)) return { path, isKey: true, taken: names.map(canonical) };
  return node.items.map(({ value }, i) => locate(value, [...path, names[i]!])).find(Boolean);
}

const fieldsIn = (shapes: Shape[]) =>
  shapes.flatMap((s) => (s.kind === "fields" ? s.fields : s.kind === "nodes" ? conditions : []));

const modeField: Field = {
  name: "mode",
  shapes: modes.map(({ name }) => ({ kind: "word", word: name })),
};

/** Follows keys from a rule down, and returns the shapes of the value that they lead to. */
function shapesAt(path: string[], mode: Mode | undefined): Shape[] {
  const rule: Shape = { kind: "fields", fields: [modeField, ...(mode?.keys ?? allKeys)] };
  return path.reduce<Shape[]>(
    (shapes, name) => fieldsIn(shapes).flatMap((f) => findField([f], name)?.shapes ?? []),
    [rule],
  );
}

const keyOption = (field: Field | Key, colon: string): Completion => ({
  label: field.name,
  apply: field.name + colon,
  type: "property",
  info: "help" in field ? field.help : undefined,
});

function valueOptions(shapes: Shape[], key: Key | undefined, typed: string, scene: SceneNames) {
  const words = wordsOf(shapes).map((label) => {
    const info = modes.find(({ name }) => name === label)?.purpose;
    return { label, type: "keyword", info };
  });
  const nodes = shapes.some(({ kind }) => kind === "nodes") ? scene.nodes(typed) : [];
  const clips = key?.placeholder.includes("CLIP") ? scene.clips : [];
  const names = [...nodes, ...clips].map((label) => ({ label, apply: spell(label), type: "text" }));
  return [...words, ...names];
}

export function complete(context: CompletionContext, scene: SceneNames): CompletionResult | null {
  const { state, pos } = context;
  const line = state.doc.lineAt(pos);
  const typed = context.matchBefore(/[\p{L}\p{N}_.+-]*/u)?.text ?? "";
  const from = pos - typed.length;
  const before = state.sliceDoc(line.from, from);
  const isValue = /(: +|[[,] *)$/.test(before);
  if (!context.explicit && (typed === "" ? !/: $/.test(before) : typed === "-" && !isValue)) {
    return null;
  }

  const rest = state.sliceDoc(pos).replace(/^[\p{L}\p{N}_.+-]*/u, "");
  const hasColon = rest.startsWith(":");
  const marker = isValue || hasColon ? CURSOR : `${CURSOR}: `;
  const file = readRuleFile(state.sliceDoc(0, from) + marker + rest);
  const place = locate(file.root, []);
  if (!place) return null;

  const isTop = isMap(file.root);
  const path = place.path.slice(isTop ? 1 : 0);
  const { mode } = file.rules.find(({ node }) => holds(node, from)) ?? {};
  const shapes = shapesAt(path, mode);
  if (!place.isKey) {
    const key = findField(mode?.keys ?? allKeys, path[0] ?? "");
    return { from, options: valueOptions(shapes, key, typed, scene) };
  }
  const fields = isTop && place.path.length === 0 ? TOP_LEVEL : fieldsIn(shapes);
  const free = fields.filter(({ name }) => !place.taken.includes(canonical(name)));
  return { from, options: free.map((field) => keyOption(field, hasColon ? "" : ": ")) };
}
