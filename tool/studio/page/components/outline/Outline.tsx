import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { Search } from "lucide-preact";

import { pick } from "../../state/picking.ts";
import { scene } from "../../state/scene.ts";
import { selected } from "../../state/view.ts";
import { counted } from "../words.ts";
import { ancestorsOf, matching, unfolded } from "./rows.ts";
import { Tree, TREE_ID } from "./Tree.tsx";

export function Outline() {
  const query = useSignal("");
  const folded = useSignal<ReadonlySet<number>>(new Set());
  const isSearching = useComputed(() => query.value.trim() !== "");
  const lowerNames = useComputed(() =>
    scene.value!.contents.names.map((name) => name.toLowerCase()),
  );
  const rows = useComputed(() => {
    const { graph } = scene.value!;
    return isSearching.value
      ? matching(graph, lowerNames.value, query.value)
      : unfolded(graph, folded.value);
  });
  useSignalEffect(() => {
    const hiding = new Set(ancestorsOf(scene.value!.graph, selected.value ?? -1));
    const others = [...folded.peek()].filter((node) => !hiding.has(node));
    if (others.length < folded.peek().size) folded.value = new Set(others);
  });

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Enter") pick(rows.value[0], event.shiftKey);
    if (event.key !== "ArrowDown") return;
    event.preventDefault();
    document.getElementById(TREE_ID)?.focus();
  };
  const total = counted(scene.value!.graph.order.length, "node");
  return (
    <section class="outline" aria-label="Outline">
      <div class="panel-title">
        <h2>Outline</h2>
        <span class="aside" role="status">
          {isSearching.value ? `${rows.value.length.toLocaleString("en")} of ${total}` : total}
        </span>
      </div>
      <div class="search">
        <Search />
        <input
          type="search"
          aria-label="Search nodes"
          placeholder="Search nodes"
          spellcheck={false}
          value={query.value}
          onInput={({ currentTarget }) => (query.value = currentTarget.value)}
          onKeyDown={onKeyDown}
        />
      </div>
      {rows.value.length > 0 ? (
        <Tree rows={rows.value} folded={isSearching.value ? undefined : folded} />
      ) : (
        <p class="nothing">
          {isSearching.value ? "No node has such a name." : "The scene has no nodes."}
        </p>
      )}
    </section>
  );
}
