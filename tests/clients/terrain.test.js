// Props of real scenes stand on their ground, as three.js's ray casting finds it.

import assert from "node:assert/strict";
import { basename, join } from "node:path";

import { Box3, Vector3 } from "three";

import { CORPUS, corpusTest, scratchFolder } from "./support/files.js";
import { assertAtMost, EXACT_DISTANCE, pointOf, positionOf } from "./support/measure.js";
import { applyRule } from "./support/program.js";
import { assertSeated } from "./support/surface.js";
import { Viewer } from "./support/viewer.js";

const SEAT = { mode: "align-normal", normal: "+y", "target-normal": "below", contact: true };

/** The middle of the underside of the box around a node's own mesh, in world space. */
function bottomOf(node) {
  const box = new Box3();
  node.traverse(({ geometry }) => geometry && box.union(geometry.boundingBox));
  return pointOf(node, box.getCenter(new Vector3()).setY(box.min.y));
}

/** Seats the props, and asserts that each foot went straight down or up to the ground. */
async function assertSeats(t, scene, rule, { propsIn, footOf }) {
  const input = join(CORPUS, scene);
  const output = applyRule({ ...SEAT, ...rule }, input, join(scratchFolder(t), basename(scene)));
  const [before, after] = [await Viewer.open(input), await Viewer.open(output)];

  const assertAllSeated = (viewer) => {
    const grounds = rule.target.map((name) => viewer.node(name));
    for (const prop of propsIn(viewer)) assertSeated(prop, footOf(prop), grounds);
  };
  assertAllSeated(after);
  assert.throws(() => assertAllSeated(before), assert.AssertionError);

  for (const prop of propsIn(after)) {
    const slide = footOf(prop)
      .sub(footOf(before.node(prop.userData.name)))
      .setY(0);
    assertAtMost(slide.length(), EXACT_DISTANCE, `sideways move of ${prop.name}`);
  }
}

corpusTest("the trees of LowPolyTerrain, whose origins are far from their trunks", async (t) => {
  const rule = { source: "Arbol*", target: ["Terreno"], pivot: "bottom" };
  await assertSeats(t, "LowPolyTerrain/terrain.glb", rule, {
    propsIn: (viewer) => viewer.nodes(/^Arbol/, 31),
    footOf: bottomOf,
  });
});

corpusTest("the houses of TruckTown, on grass and road", async (t) => {
  const rule = { source: "Houses/House??", target: ["GrassMesh", "RoadMesh"] };
  await assertSeats(t, "TruckTown/town_model.gltf", rule, {
    propsIn: (viewer) => viewer.nodes(/^House\d\d$/, 10),
    footOf: positionOf,
  });
});
