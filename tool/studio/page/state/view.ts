// How the scene is being looked at.

import { batch, computed, effect, signal } from "@preact/signals";

import { scene } from "./scene.ts";
import { fix } from "./solution.ts";

export interface Orbit {
  position: [number, number, number];
  target: [number, number, number];
}

export const selected = signal<number>();
export const side = signal<"before" | "after">("after");
/** The node to look through. Without one the view orbits freely. */
export const camera = signal<number>();
export const orbit = signal<Orbit>();
export const showsGuides = signal(true);
export const showsLights = signal(true);

export const clipIndex = signal<number>();
export const time = signal(0);
export const isPlaying = signal(false);

/** The graph with all nodes and clips, those that the rules add too. */
export const fullGraph = computed(() => (fix.value ?? scene.value)?.graph);
export const shownGraph = computed(() =>
  side.value === "after" ? fullGraph.value : scene.value?.graph,
);
export const clip = computed(() => fullGraph.value?.clips[clipIndex.value ?? -1]);

export function chooseClip(index?: number) {
  batch(() => {
    clipIndex.value = index;
    time.value = 0;
    if (index === undefined) isPlaying.value = false;
  });
}

export function togglePlaying() {
  if (!clip.peek()) chooseClip(fullGraph.peek()?.clips.length ? 0 : undefined);
  isPlaying.value = !isPlaying.peek() && clip.peek() !== undefined;
}

export function toggleSide() {
  side.value = side.peek() === "after" ? "before" : "after";
}

/** The first clip that the rules add, or else the first that they change. */
const bakedClip = computed(() => {
  if (!fix.value || !scene.value) return undefined;
  const { graph, nodes } = fix.value;
  if (graph.clips.length > scene.value.graph.clips.length) return scene.value.graph.clips.length;
  const name = [...nodes.values()].find(({ worst }) => worst)?.worst?.clip;
  const index = graph.clips.findIndex((one) => one.name === name);
  return index < 0 ? undefined : index;
});

function runClock() {
  const duration = clip.value?.duration;
  if (!isPlaying.value || !duration) return;
  let previous: number | undefined;
  let frame = requestAnimationFrame(function tick(now) {
    frame = requestAnimationFrame(tick);
    time.value = (time.peek() + (now - (previous ?? now)) / 1000) % duration;
    previous = now;
  });
  return () => cancelAnimationFrame(frame);
}

/** A new version of the same file keeps the view, as far as its nodes are still the same. */
function resetForNewScenes() {
  let shown = scene.peek();
  effect(() => {
    const [old, next] = [shown, (shown = scene.value)];
    if (old === next) return;
    const isSameFile = old?.files.path === next?.files.path;
    for (const choice of [selected, camera]) {
      const node = choice.peek() ?? -1;
      const isSame = isSameFile && old?.contents.names[node] === next?.contents.names[node];
      if (!isSame) choice.value = undefined;
    }
    if (isSameFile) return;
    orbit.value = undefined;
    side.value = "after";
    chooseClip();
  });
}

export function keepView() {
  resetForNewScenes();
  effect(runClock);
  effect(() => {
    // A rule that changes only a clip would seem to do nothing at rest.
    if (bakedClip.value !== undefined && clipIndex.peek() === undefined)
      chooseClip(bakedClip.value);
  });
}
