// Which nodes the outline lists. Each function is one pass over flat arrays.

import { type Graph, NONE } from "../../solver/types.ts";

/** Returns the nodes that no folded node hides, in tree order. */
export function unfolded({ order, sizes }: Graph, folded: ReadonlySet<number>): Int32Array {
  if (folded.size === 0) return order;
  const rows: number[] = [];
  for (let rank = 0; rank < order.length;) {
    const node = order[rank]!;
    rows.push(node);
    rank += folded.has(node) ? sizes[node]! : 1;
  }
  return Int32Array.from(rows);
}

/** `texts` holds a text in lower case for each node. */
export function matching({ order }: Graph, texts: string[], query: string): Int32Array {
  const words = query.toLowerCase().split(/\s+/);
  return order.filter((node) => words.every((word) => texts[node]!.includes(word)));
}

export function depthsOf({ order, parents }: Graph): Int32Array {
  const depths = new Int32Array(order.length);
  for (const node of order) depths[node] = parents[node] === NONE ? 0 : depths[parents[node]!]! + 1;
  return depths;
}

export function ancestorsOf({ parents }: Graph, node: number): number[] {
  const ancestors: number[] = [];
  for (let above = parents[node]; above !== undefined && above !== NONE; above = parents[above]) {
    ancestors.push(above);
  }
  return ancestors;
}
