// Props dropped onto hills and tilted to the slope: the cost of geometry and of ray casts.

import { writeFileSync } from "node:fs";

import { Plane, Vector3 } from "three";

import { Glb } from "../checks/glb.js";
import { assertOnlyEdited } from "../checks/lossless.js";
import {
  assertWithin,
  axisOf,
  degreesBetween,
  exactDeg,
  numbered,
  originOf,
  worldMatrices,
  worst,
} from "../checks/world.js";
import { gltfaim, script } from "../contenders.js";
import { inputFile, outputFile, rulesFile } from "../files.js";
import { memoryWithin, timesAsFast } from "../floors.js";
import { digits } from "../report.js";
import { SceneBuilder } from "../scenes/builder.js";
import { hills, triangleAt } from "../scenes/hills.js";
import { between, rotation } from "../scenes/random.js";

const rule = `- source: "Prop_*"
  target: Terrain
  mode: align-normal
  target-normal: below
  contact: true
`;

const trianglesPerProp = 20;
const seatedDistance = 0.001;

/** A point in the air, clear of the triangles' edges, where two answers would be right. */
function dropPoint(side) {
  const [x, z] = [0, 1].map(() =>
    Math.fround(Math.floor(between(0, side - 0.5)) + between(0.01, 0.99)),
  );
  return Math.abs((x % 1) + (z % 1) - 1) < 0.01 ? dropPoint(side) : [x, between(20, 30), z];
}

function assertSeated(size) {
  const props = (path) => numbered(worldMatrices(new Glb(path).json), "Prop", size);
  const starts = props(inputFile).map(originOf);
  const errors = props(outputFile).map((world, i) => {
    const corners = triangleAt(starts[i].x, starts[i].z).map((corner) => new Vector3(...corner));
    const ground = new Plane().setFromCoplanarPoints(...corners);
    const seat = starts[i].clone();
    seat.y -= ground.distanceToPoint(seat) / ground.normal.y;
    return {
      distance: originOf(world).distanceTo(seat),
      tiltDeg: degreesBetween(axisOf(world, "y"), ground.normal),
    };
  });
  assertWithin(
    seatedDistance,
    worst(errors, ({ distance }) => distance),
    "a prop's position",
  );
  assertWithin(
    exactDeg,
    worst(errors, ({ tiltDeg }) => tiltDeg),
    "the tilt in degrees",
  );
}

export const terrain = {
  size: 100_000,
  title: (size) => `Seat ${digits(size)} props on ${digits(trianglesPerProp * size)} triangles`,
  generate(size) {
    const scene = new SceneBuilder();
    const side = Math.round(Math.sqrt((trianglesPerProp * size) / 2));
    scene.addNode({ name: "Terrain", mesh: scene.addMesh(hills(side)) });
    const mesh = scene.addMesh(hills(4));
    for (let i = 0; i < size; i++) {
      scene.addNode({
        name: `Prop_${i}`,
        translation: dropPoint(side),
        rotation: rotation(),
        mesh,
      });
    }
    scene.write(inputFile);
    writeFileSync(rulesFile, rule);
  },
  contenders: [
    gltfaim((size) => {
      assertSeated(size);
      assertOnlyEdited(["rotation", "translation"], inputFile, outputFile);
    }),
    script("seat.js", assertSeated),
  ],
  floors: [timesAsFast(8, "script"), memoryWithin(0.5, "script")],
};
