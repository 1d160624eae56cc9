// Choosing nodes, in the view or in the outline: to look at, for a key, or for a new rule.

import { signal } from "@preact/signals";

import { addRule } from "../rules/edits.ts";
import { findField, type Mode, wordsOf } from "../rules/schema.ts";
import { selectorFor } from "../rules/selector.ts";
import type { Mapping, Value } from "../rules/value.ts";
import { NONE } from "../solver/types.ts";
import { edit, openRule, ruleFile } from "./document.ts";
import { scene } from "./scene.ts";
import { selected, side } from "./view.ts";

export interface Picking {
  prompt: string;
  /** It tells the button that began this from the others. */
  owner?: string;
  /** With `adds`, the node is to join those that are there, and the picking goes on. */
  take: (node: number, adds: boolean) => void;
  /** Goes on without a node. */
  skip?: { label: string; run: () => void };
}

export const picking = signal<Picking>();

export const nameOf = (node: number) => scene.value?.contents.names[node] || `Node ${node}`;

/** Returns the first few names that hold a text, to suggest. */
export function namesWith(text: string): string[] {
  const MOST = 200;
  const wanted = text.toLowerCase();
  const found = new Set<string>();
  for (const name of scene.peek()?.contents.names ?? []) {
    if (name && name.toLowerCase().includes(wanted) && found.add(name).size === MOST) break;
  }
  return [...found];
}

export const selectorOf = (node: number): Value => selectorFor(scene.peek()!, node);

export function stopPicking() {
  picking.value = undefined;
}

/** A click on nothing gives no node. */
export function pick(node: number | undefined, adds = false) {
  const waiting = picking.peek();
  if (!waiting) selected.value = node;
  else if (node !== undefined) waiting.take(node, adds);
}

function hasGeometry(node: number) {
  const { graph, contents } = scene.peek()!;
  const first = graph.ranks[node]!;
  const subtree = graph.order.subarray(first, first + graph.sizes[node]!);
  return subtree.some((member) => contents.meshes[member] !== NONE);
}

function finishRule(rule: Mapping) {
  stopPicking();
  edit((file) => addRule(file, rule));
  openRule.value = ruleFile.peek().rules.length - 1;
  side.value = "after";
}

function pickTarget(mode: Mode, source?: number) {
  const rule = { source: source === undefined ? undefined : selectorOf(source) };
  if (!findField(mode.keys, "target")?.isRequired) return finishRule({ ...rule, mode: mode.name });
  // Whoever clicks a statue means its middle, not its origin on the floor.
  const canCenter = wordsOf(findField(mode.keys, "at")?.shapes ?? []).includes("center");
  picking.value = {
    prompt: `Click the target${source === undefined ? "" : ` for ${nameOf(source)}`}`,
    take(target) {
      if (target === source) return;
      const at = canCenter && hasGeometry(target) ? "center" : undefined;
      finishRule({ ...rule, target: selectorOf(target), mode: mode.name, at });
    },
    skip: { label: "Set it in the form", run: () => finishRule({ ...rule, mode: mode.name }) },
  };
}

/** Starts a rule on the selected node, and asks for the nodes that it still needs. */
export function beginRule(mode: Mode) {
  const source = selected.peek();
  const needsSource = findField(mode.keys, "source")?.isRequired;
  if (source !== undefined || !needsSource) return pickTarget(mode, source);
  picking.value = {
    prompt: "Click the node that should turn",
    take: (node) => pickTarget(mode, (selected.value = node)),
    skip: { label: "Set it in the form", run: () => finishRule({ mode: mode.name }) },
  };
}
