// Shapes that are about the rest pose: selectors and geometry.

import { Box3, Triangle, Vector3 } from "three";

import { assertAimedLosslessly } from "../checks/aim.js";
import { Glb } from "../checks/glb.js";
import {
  assertWithin,
  axisOf,
  degreesBetween,
  exactDeg,
  numbered,
  originOf,
  worldMatrices,
} from "../checks/world.js";
import { inputFile, outputFile } from "../files.js";
import { digits } from "../report.js";
import { hills } from "../scenes/hills.js";
import { between, position, rotation } from "../scenes/random.js";
import { assertFacesNearest, range, shape, someOf } from "./shape.js";

const worldsIn = (path) => worldMatrices(new Glb(path).json);
const sideFor = (triangles) => Math.round(Math.sqrt(triangles / 2));

const rivals = shape({
  size: 1000,
  title: (size) => `Aim ${digits(size)} nodes, each at the nearest goal but its own`,
  build(scene, size) {
    for (const i of range(size)) {
      const [x, y, z] = position(Math.sqrt(size), 1);
      scene.addNode({ name: `Prop_${i}`, translation: [x, y, z] });
      scene.addNode({ name: `Goal_${i}`, translation: [x + 0.1, y, z] });
    }
    const target = { path: "Goal_*", not: "Goal_${1}" };
    return [{ source: "Prop_*", target, mode: "look-at", pick: "nearest" }];
  },
  check(size) {
    const worlds = worldsIn(outputFile);
    const goals = numbered(worlds, "Goal", size);
    for (const i of someOf(size)) {
      assertFacesNearest(
        worlds.get(`Prop_${i}`),
        goals.filter((goal) => goal !== goals[i]),
        exactDeg,
      );
    }
  },
});

const links = shape({
  size: 440,
  title: (size) => `Turn each of a chain of ${digits(size)} meshes about its center`,
  build(scene, size) {
    const mesh = scene.addMesh(hills(2));
    let parent;
    for (const i of range(size)) {
      const pose = { translation: [0, 0.1, 0], rotation: rotation(0.05) };
      parent = scene.addNode({ name: `Prop_${i}`, ...pose, mesh }, parent);
    }
    return [{ source: "Prop_*", target: { direction: "+x" }, mode: "look-at", pivot: "center" }];
  },
  check(size) {
    const [before, after] = [inputFile, outputFile].map((path) =>
      numbered(worldsIn(path), "Prop", size),
    );
    const { positions } = hills(2);
    for (const i of someOf(size)) {
      const intoLink = before[i].clone().invert();
      const box = new Box3();
      for (const world of before.slice(i)) {
        const placement = intoLink.clone().multiply(world);
        for (let k = 0; k < positions.length; k += 3) {
          box.expandByPoint(new Vector3().fromArray(positions, k).applyMatrix4(placement));
        }
      }
      const centerInParent = (worlds) => {
        const center = box.getCenter(new Vector3()).applyMatrix4(worlds[i]);
        return i === 0 ? center : center.applyMatrix4(worlds[i - 1].clone().invert());
      };
      assertWithin(
        0.01,
        centerInParent(before).distanceTo(centerInParent(after)),
        "a link's center",
      );
    }
  },
});

const plane = shape({
  size: 50_000,
  title: (size) => `Find the largest plane of ${digits(size)} noisy, nearly flat triangles`,
  build(scene, size) {
    const mesh = hills(sideFor(size));
    for (let y = 1; y < mesh.positions.length; y += 3) mesh.positions[y] = between(-0.01, 0.01);
    scene.addNode({ name: "Floor", mesh: scene.addMesh(mesh) });
    scene.addNode({ name: "Prop", rotation: rotation(1) });
    return [{ source: "Prop", target: "Floor", mode: "align-normal", "target-normal": "plane" }];
  },
  check() {
    const up = axisOf(worldsIn(outputFile).get("Prop"), "y");
    assertWithin(1, degreesBetween(up, new Vector3(0, 1, 0)), "the tilt in degrees");
  },
});

const trianglesPerProp = 100;
const terrainWidth = 100;
const brushRadius = 4;

/** The terrain keeps its width as it gets finer, so each radius holds more and more faces. */
function fineTerrain(props) {
  const side = sideFor(trianglesPerProp * props);
  const { positions, indices } = hills(side);
  return { positions: positions.map((part) => (part * terrainWidth) / side), indices };
}

const radius = shape({
  size: 1000,
  title: (size) =>
    `Seat ${digits(size)} props with a radius on ${digits(trianglesPerProp * size)} triangles`,
  build(scene, size) {
    scene.addNode({ name: "Terrain", mesh: scene.addMesh(fineTerrain(size)) });
    for (const i of range(size)) {
      const translation = [between(1, terrainWidth - 1), 30, between(1, terrainWidth - 1)];
      scene.addNode({ name: `Prop_${i}`, translation });
    }
    const keys = { "target-normal": "below", contact: true, radius: brushRadius };
    return [{ source: "Prop_*", target: "Terrain", mode: "align-normal", ...keys }];
  },
  check(size) {
    const { positions, indices } = fineTerrain(size);
    const prop = worldsIn(outputFile).get("Prop_0");
    const [foot, sum, face] = [originOf(prop), new Vector3(), new Triangle()];
    for (let i = 0; i < indices.length; i += 3) {
      [face.a, face.b, face.c].forEach((corner, k) =>
        corner.fromArray(positions, 3 * indices[i + k]),
      );
      if (face.closestPointToPoint(foot, new Vector3()).distanceTo(foot) > brushRadius) continue;
      sum.addScaledVector(face.getNormal(new Vector3()), face.getArea());
    }
    assertWithin(0.02, degreesBetween(axisOf(prop, "y"), sum), "the tilt in degrees");
  },
});

const nodesPerRule = 10;

/** `select` gives the selector that finds, by the middle of their names, the props of one lot. */
const patternRules = (what, select) =>
  shape({
    size: 300,
    title: (size) => `Apply ${digits(size)} rules, each ${what}`,
    build(scene, size) {
      scene.addNode({ name: "Statue", translation: [0, 0, -200] });
      return range(size).map((lot) => {
        const parent = scene.addNode({
          name: `Street_lot${lot}_east`,
          translation: position(100, 5),
          rotation: rotation(),
        });
        scene.addNode({ name: `Prop_${lot}` }, parent);
        for (let i = 2; i < nodesPerRule; i++) scene.addNode({ name: `Street_lamp${lot}_${i}` });
        return { source: select(lot), target: "Statue", mode: "look-at" };
      });
    },
    check: assertAimedLosslessly,
  });

const regexes = patternRules("an unanchored regex", (lot) => ({ regex: `lot${lot}_(east|west)` }));
const infixes = patternRules("an infix glob", (lot) => `*_lot${lot}_*`);

export const restingShapes = { rivals, links, plane, radius, regexes, infixes };
