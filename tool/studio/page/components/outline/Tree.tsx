// A tree of any size, of which only the rows in sight exist.

import { type Signal, useComputed, useSignal } from "@preact/signals";
import { ChevronRight } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { nameOf, pick, picking } from "../../state/picking.ts";
import { scene } from "../../state/scene.ts";
import { fix } from "../../state/solution.ts";
import { selected } from "../../state/view.ts";
import { KindIcon } from "./KindIcon.tsx";
import { depthsOf } from "./rows.ts";

export const TREE_ID = "outline-tree";
const ROW_PIXELS = 26;
const SPARE_ROWS = 8;
const DEEPEST_INDENT = 9;

interface Props {
  rows: Int32Array;
  /** Without it, the rows are a flat list. */
  folded?: Signal<ReadonlySet<number>>;
}

interface RowProps {
  node: number;
  place: number;
  depth: number;
  isActive: boolean;
  /** It is not set for a row that cannot be folded. */
  isOpen?: boolean;
  /** The parent's name, which tells namesakes apart in a flat list. */
  context?: string;
  onFold: () => void;
  onPick: (adds: boolean) => void;
}

function Row({ node, place, depth, isActive, isOpen, context, onFold, onPick }: RowProps) {
  return (
    <div
      id={`node-${node}`}
      role="treeitem"
      class={isActive ? "row active" : "row"}
      style={{ top: `${place * ROW_PIXELS}px`, "--depth": Math.min(depth, DEEPEST_INDENT) }}
      aria-level={depth + 1}
      aria-selected={selected.value === node}
      aria-expanded={isOpen}
      aria-description={fix.value?.changed[node] ? "changed" : undefined}
      onClick={({ shiftKey }) => onPick(shiftKey)}
    >
      <span
        class="fold"
        onClick={(event) => {
          if (isOpen === undefined) return;
          event.stopPropagation();
          onFold();
        }}
      >
        {isOpen !== undefined && <ChevronRight />}
      </span>
      <KindIcon kind={scene.value!.contents.kinds[node]!} />
      <span class="name">{nameOf(node)}</span>
      {context && (
        <span class="context" aria-hidden="true">
          {context}
        </span>
      )}
    </div>
  );
}

export function Tree({ rows, folded }: Props) {
  const { graph, contents } = scene.value!;
  const element = useRef<HTMLDivElement>(null);
  const scrollTop = useSignal(0);
  const cursor = useSignal<number>();
  const depths = useComputed(() => depthsOf(scene.value!.graph));
  const activePlace = Math.max(0, rows.indexOf(cursor.value ?? -1));
  const active = rows[activePlace]!;

  const moveTo = (node: number | undefined) => {
    const list = element.current!;
    const top = rows.indexOf(node ?? -1) * ROW_PIXELS;
    if (top < 0) return;
    cursor.value = node;
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + ROW_PIXELS - list.clientHeight));
    scrollTop.value = list.scrollTop;
  };
  const isFlat = !folded;
  useLayoutEffect(() => void (isFlat && element.current!.scrollTo(0, 0)), [rows, isFlat]);
  useLayoutEffect(() => moveTo(selected.value), [selected.value, isFlat]);

  const isOpen = (node: number) =>
    folded && graph.sizes[node]! > 1 ? !folded.value.has(node) : undefined;
  const toggle = (node: number) => {
    const next = new Set(folded!.value);
    if (!next.delete(node)) next.add(node);
    folded!.value = next;
  };
  /** The selection follows the arrows, unless a node is being picked. */
  const go = (node: number | undefined) => {
    moveTo(node);
    if (!picking.peek()) selected.value = cursor.value ?? active;
  };
  const step = (by: number) => go(rows[Math.min(Math.max(activePlace + by, 0), rows.length - 1)]);
  const onKeyDown = (event: KeyboardEvent) => {
    const page = Math.floor(element.current!.clientHeight / ROW_PIXELS);
    const actions: Record<string, (() => void) | undefined> = {
      ArrowDown: () => step(1),
      ArrowUp: () => step(-1),
      PageDown: () => step(page),
      PageUp: () => step(-page),
      Home: () => step(-Infinity),
      End: () => step(Infinity),
      ArrowRight: () => (isOpen(active) === false ? toggle(active) : step(isOpen(active) ? 1 : 0)),
      ArrowLeft: () => (isOpen(active) ? toggle(active) : go(graph.parents[active])),
      Enter: () => pick(active, event.shiftKey),
      " ": () => pick(active, event.shiftKey),
    };
    if (actions[event.key]) event.preventDefault();
    actions[event.key]?.();
  };

  const count = Math.ceil(innerHeight / ROW_PIXELS) + 2 * SPARE_ROWS;
  const first = Math.max(
    0,
    Math.min(Math.floor(scrollTop.value / ROW_PIXELS) - SPARE_ROWS, rows.length - count),
  );
  const inSight = [...rows.subarray(first, first + count)];
  return (
    <div
      ref={element}
      id={TREE_ID}
      class="tree"
      role="tree"
      aria-label="Nodes"
      aria-activedescendant={inSight.includes(active) ? `node-${active}` : undefined}
      tabIndex={0}
      onScroll={({ currentTarget }) => (scrollTop.value = currentTarget.scrollTop)}
      onKeyDown={onKeyDown}
    >
      <div role="none" style={{ height: `${rows.length * ROW_PIXELS}px` }}>
        {inSight.map((node, offset) => (
          <Row
            key={(first + offset) % count}
            node={node}
            place={first + offset}
            depth={folded ? depths.value[node]! : 0}
            isActive={node === active}
            isOpen={isOpen(node)}
            context={folded ? undefined : contents.names[graph.parents[node]!]}
            onFold={() => toggle(node)}
            onPick={(adds) => {
              cursor.value = node;
              pick(node, adds);
            }}
          />
        ))}
      </div>
    </div>
  );
}
