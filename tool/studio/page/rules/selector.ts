import { NONE, type Opened } from "../solver/types.ts";
import type { Value } from "./value.ts";

/**
 * Returns a selector for just this node: its name, or the shortest end of its path that no other
 * node has, or else its index. Names outlast a new export of the scene, and indices may not.
 */
export function selectorFor(
  { graph: { parents }, contents: { names } }: Opened,
  node: number,
): Value {
  const byIndex = { index: String(node) };
  const name = names[node]!;
  if (name === "" || name.includes("${")) return byIndex;

  const steps = [name];
  let rivals = [...names.keys()].filter((other) => other !== node && names[other] === name);
  for (let own = parents[node]!; rivals.length > 0; own = parents[own]!) {
    if (own === NONE) return byIndex;
    steps.unshift(names[own]!);
    rivals = rivals.map((rival) => parents[rival]!).filter((rival) => names[rival] === names[own]);
  }
  const path = steps.join("/");
  const isPlain = steps.every((step) => /^[^*?/$]+$/.test(step)) && !names.includes(path);
  return steps.length === 1 || isPlain ? path : byIndex;
}
