// What is known of the selected node, and what the rules did to it.

import { useSignal, useSignalEffect } from "@preact/signals";
import type { ListedNode, NodeResult } from "gltfaim";

import { nameOf } from "../../state/picking.ts";
import { scene, solver } from "../../state/scene.ts";
import { fix } from "../../state/solution.ts";
import { selected } from "../../state/view.ts";
import { rounded } from "../words.ts";
import { KindIcon } from "./KindIcon.tsx";

type Fact = [term: string, value: string | false | null | undefined];

/** Listing a node reads the whole scene, which in a larger one would hold up the next edit. */
const MOST_LISTED_NODES = 20_000;

function useListing() {
  const listing = useSignal<ListedNode>();
  useSignalEffect(() => {
    const [node, { files, graph }] = [selected.value, scene.value!];
    listing.value = undefined;
    if (node === undefined || graph.order.length > MOST_LISTED_NODES) return;
    const show = (found?: ListedNode) => selected.peek() === node && (listing.value = found);
    const ask = () =>
      solver.run((service) => service.describe(files, node)).then(show, () => undefined);
    const timer = setTimeout(() => void ask(), 80);
    return () => clearTimeout(timer);
  });
  return listing.value;
}

const inputFacts = (node: ListedNode): Fact[] => [
  ["Position", node.position.map((number) => rounded(number, 2)).join(", ")],
  ["Size", node.size?.map((number) => rounded(number, 2)).join(" × ")],
  ["Axes", `${node.forwardAxis} front, ${node.upAxis} up`],
  ["Bone", node.bone],
  ["Clips", node.clips.join(", ")],
];

const resultFacts = (node: NodeResult): Fact[] => [
  ["Status", node.status],
  ["Target", node.target],
  ["Turned", node.turned > 0 && `${rounded(node.turned, 1)}°`],
  ["Moved", node.moved > 0 && rounded(node.moved)],
  ["Left over", node.residual >= 0.05 && `${rounded(node.residual, 1)}°`],
];

function Facts({ title, facts }: { title: string; facts: Fact[] }) {
  return (
    <>
      <h3>{title}</h3>
      <dl class="facts">
        {facts
          .filter(([, value]) => value)
          .map(([term, value]) => (
            <div key={term}>
              <dt>{term}</dt>
              <dd>{value}</dd>
            </div>
          ))}
      </dl>
    </>
  );
}

export function Inspector() {
  const listing = useListing();
  const node = selected.value;
  const kind = scene.value!.contents.kinds[node ?? -1];
  const result = fix.value?.nodes.get(node ?? -1);
  return (
    <section class="inspector" aria-label="Selected node" tabIndex={0}>
      {node === undefined || !kind ? (
        <p class="nothing">Click a node in the view or in the outline to see its axes.</p>
      ) : (
        <>
          <h2>
            <KindIcon kind={kind} />
            <span class="name">{nameOf(node)}</span>
            <span class="aside">#{node}</span>
          </h2>
          {result && <Facts title="After the rules" facts={resultFacts(result)} />}
          {result?.explanation && (
            <details>
              <summary>Why</summary>
              <pre>{result.explanation.join("\n")}</pre>
            </details>
          )}
          {listing && <Facts title="In the file" facts={inputFacts(listing)} />}
        </>
      )}
    </section>
  );
}
