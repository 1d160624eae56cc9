// Marks for what has no mesh to show it, and for the selected node.

import { type Box3, type Matrix4, Vector2, Vector3 } from "three";

import { type Contents, NONE } from "../solver/types.ts";
import type { Painter, Pen } from "./painter.ts";
import type { Pose } from "./pose.ts";

type Segment = [Vector3, Vector3];

const MOST_MARKERS = 200;
const PICK_PIXELS = 11;
const SELECTED = "#6ea8ff";
const AXES = [
  { name: "x", color: "#ff7a7a", axis: new Vector3(1, 0, 0) },
  { name: "y", color: "#8be08b", axis: new Vector3(0, 1, 0) },
  { name: "z", color: "#7fb4ff", axis: new Vector3(0, 0, 1) },
];
const PENS: Partial<Record<string, Pen>> = {
  camera: { color: "#dfe5ee", width: 1.25 },
  light: { color: "#ffd866", width: 1.25 },
  joint: { color: "#c9a7ff", width: 1.25, opacity: 0.75 },
  empty: { color: "#b4bdca", width: 1.25, opacity: 0.8 },
};

/** Returns the nodes that get a mark: cameras and lights first, then joints and childless empties. */
export function markedNodes({ kinds, cameras, lights }: Contents, sizes: Int32Array): number[] {
  const isBare = (node: number) =>
    kinds[node] === "joint" || (kinds[node] === "empty" && sizes[node] === 1);
  const bare = [...kinds.keys()].filter(isBare);
  const optics = [...cameras.keys(), ...lights.keys()].slice(0, MOST_MARKERS);
  return bare.length > MOST_MARKERS ? optics : [...optics, ...bare];
}

/** Returns the edges of a pyramid that opens along the local -z. */
function pyramid(world: Matrix4, length: number, sides: number, spread: number): Segment[] {
  const apex = new Vector3().setFromMatrixPosition(world);
  const corner = (i: number) => {
    const angle = (2 * Math.PI * (i + 0.5)) / sides;
    const local = new Vector3(spread * Math.cos(angle), spread * Math.sin(angle), -1);
    return local.transformDirection(world).multiplyScalar(length).add(apex);
  };
  return [...Array(sides).keys()].flatMap((i): Segment[] => [
    [corner(i), corner(i + 1)],
    ...(i % (sides / 4) === 0 ? [[apex, corner(i)] as Segment] : []),
  ]);
}

export function drawMarkers(painter: Painter, pose: Pose, contents: Contents, nodes: number[]) {
  for (const node of nodes) {
    const kind = contents.kinds[node]!;
    const pen = PENS[kind]!;
    const origin = pose.origin(node);
    const parent = pose.graph.parents[node] ?? NONE;
    const length = painter.lengthAt(origin, 30);
    if (kind === "camera") painter.lines(pyramid(pose.world(node), length, 4, 0.6), pen);
    if (kind === "joint" && contents.kinds[parent] === "joint")
      painter.line(pose.origin(parent), origin, pen);
    const light = contents.lights.get(node);
    if (light && light.type !== "point" && contents.meshes[node] === NONE) {
      painter.lines(pyramid(pose.world(node), length, 12, 0.35), pen);
    }
    painter.ring(origin, kind === "joint" ? 2 : 3.5, pen);
  }
}

/** Returns the node whose mark is nearest to the pixel, if one is near. */
export function markerAt(painter: Painter, pose: Pose, nodes: number[], pixel: Vector2) {
  const gapOf = (node: number) => painter.project(pose.origin(node))?.distanceTo(pixel) ?? Infinity;
  return nodes.filter((node) => gapOf(node) <= PICK_PIXELS).sort((a, b) => gapOf(a) - gapOf(b))[0];
}

/** Draws a node's axes, and the box that is given in those axes. */
export function drawSelection(painter: Painter, world: Matrix4, box?: Box3) {
  if (box && !box.isEmpty()) {
    const end = (bit: number) => (bit ? box.max : box.min);
    const corner = (bits: number) =>
      new Vector3(end(bits & 1).x, end(bits & 2).y, end(bits & 4).z).applyMatrix4(world);
    const edges = [...Array(8).keys()].flatMap((bits) =>
      [1, 2, 4]
        .filter((bit) => !(bits & bit))
        .map((bit): Segment => [corner(bits), corner(bits | bit)]),
    );
    painter.lines(edges, { color: SELECTED, width: 1.25 });
  }
  const origin = new Vector3().setFromMatrixPosition(world);
  const length = painter.lengthAt(origin, 52);
  for (const { name, color, axis } of AXES) {
    const along = (share: number) =>
      axis
        .clone()
        .transformDirection(world)
        .multiplyScalar(share * length)
        .add(origin);
    painter.line(origin, along(1), { color, width: 2.25 });
    painter.text(name, painter.project(along(1.2)), color);
  }
  painter.ring(origin, 2, { color: "#ffffff", width: 3 });
}

/** Draws the world's axes in a corner. */
export function drawCompass(painter: Painter) {
  const center = new Vector2(44, painter.size.y - 44);
  for (const { name, color, axis } of AXES) {
    const { x, y } = axis.clone().transformDirection(painter.camera.matrixWorldInverse);
    const along = (pixels: number) => new Vector2(x, -y).multiplyScalar(pixels).add(center);
    painter.path([center, along(20)], { color, width: 1.75 });
    painter.text(name, along(30), color);
  }
}
