// Shapes that are about clips.

import { Triangle, Vector3 } from "three";

import { missDeg } from "../checks/aim.js";
import { player } from "../checks/playback.js";
import { assertWithin, numbered, originOf } from "../checks/world.js";
import { outputFile } from "../files.js";
import { digits } from "../report.js";
import { hills } from "../scenes/hills.js";
import { between, position, rotation } from "../scenes/random.js";
import { assertFacesNearest, range, shape, someOf } from "./shape.js";

const bakedDeg = 0.1;
const seatedDistance = 0.02;
const moments = [0, 0.37, 0.9, 1.51, 2];

const aim = (source, target, keys) => ({ source, target, mode: "look-at", bake: "all", ...keys });
const seat = (source, target, normal) => ({
  source,
  target,
  mode: "align-normal",
  "target-normal": normal,
  contact: true,
  bake: "all",
});

/** Adds a clip in which each `[node, path, values]` has keys spread evenly over `seconds`. */
function addClip(scene, name, seconds, moves) {
  const samplers = moves.map(([, path, values]) => {
    const times = values.map((_, i) => (i * seconds) / (values.length - 1));
    const type = path === "rotation" ? "VEC4" : "VEC3";
    return {
      input: scene.addAccessor("SCALAR", Float32Array.from(times)),
      output: scene.addAccessor(type, Float32Array.from(values.flat())),
    };
  });
  const channels = moves.map(([node, path], sampler) => ({ sampler, target: { node, path } }));
  scene.add("animations", { name, samplers, channels });
}

function assertFacing(worlds, source, target) {
  const errorDeg = missDeg(worlds.get(source), originOf(worlds.get(target)));
  assertWithin(bakedDeg, errorDeg, `the aim of ${source} in degrees`);
}

/** Asserts that a point lies on `mesh`, as one of the world matrices `copies` places it. */
function assertOn(point, { positions, indices }, copies) {
  let least = Infinity;
  for (const world of copies) {
    for (let i = 0; i < indices.length; i += 3) {
      const corner = (k) =>
        new Vector3().fromArray(positions, 3 * indices[i + k]).applyMatrix4(world);
      const face = new Triangle(corner(0), corner(1), corner(2));
      least = Math.min(least, face.closestPointToPoint(point, new Vector3()).distanceTo(point));
    }
  }
  assertWithin(seatedDistance, least, "a seated node's position");
}

const tilesPerRow = (props) => Math.round(3.1 * Math.sqrt(props));

const tiles = shape({
  size: 10,
  title: (size) =>
    `Bake ${digits(size)} props onto ${tilesPerRow(size) ** 2} tiles under a moving root`,
  build(scene, size) {
    const side = tilesPerRow(size);
    const root = scene.addNode({ name: "Root" });
    const mesh = scene.addMesh(hills(2));
    for (const i of range(side ** 2)) {
      const translation = [2 * (i % side), 0, 2 * Math.floor(i / side)];
      scene.addNode({ name: `Tile_${i}`, translation, mesh }, root);
    }
    for (const i of range(size)) {
      const translation = [between(1, 2 * side - 1), 5, between(1, 2 * side - 1)];
      scene.addNode({ name: `Prop_${i}`, translation }, root);
    }
    addClip(scene, "Move", 2, [
      [root, "translation", [position(3, 1), position(3, 1)]],
      [root, "rotation", [rotation(), rotation()]],
    ]);
    return [seat("Prop_*", "Tile_*", "below")];
  },
  check(size) {
    const worlds = player(outputFile, "Move")(0.9);
    const ground = numbered(worlds, "Tile", tilesPerRow(size) ** 2);
    for (const i of someOf(size)) assertOn(originOf(worlds.get(`Prop_${i}`)), hills(2), ground);
  },
});

const swarm = shape({
  size: 100,
  title: (size) => `Bake ${digits(size)} moving nodes, each aimed at its nearest`,
  build(scene, size) {
    const moves = range(size).map((i) => {
      const translation = position(2 * Math.sqrt(size), 2);
      const end = translation.map((part) => part + between(-2, 2));
      return [scene.addNode({ name: `Prop_${i}`, translation }), "translation", [translation, end]];
    });
    addClip(scene, "Move", 2, moves);
    return [aim("Prop_*", "Prop_*", { pick: "nearest" })];
  },
  check(size) {
    for (const worlds of moments.map(player(outputFile, "Move"))) {
      const all = numbered(worlds, "Prop", size);
      for (const i of someOf(size))
        assertFacesNearest(
          all[i],
          all.filter((one) => one !== all[i]),
          bakedDeg,
        );
    }
  },
});

const outfitParts = 6;
const outfitSide = 24;

const outfit = shape({
  size: 8,
  title: (size) =>
    `Seat ${outfitParts} moving meshes on ${outfitParts} others in ${digits(size)} clips`,
  build(scene, size) {
    const mesh = scene.addMesh(hills(outfitSide));
    const scale = Array(3).fill(0.02);
    const bones = [];
    for (const i of range(outfitParts)) {
      bones.push(scene.addNode({ name: `Bone_${i}`, translation: [0, 0.3, 0] }, bones.at(-1)));
      scene.addNode({ name: `Body_${i}`, mesh, scale }, bones[i]);
      scene.addNode({ name: `Gear_${i}`, mesh, scale, translation: position(0.3, 0.3) }, bones[i]);
    }
    const sway = (phase) =>
      range(31).map((key) => {
        const half = 0.3 * Math.sin(phase + key / 5);
        return [Math.sin(half), 0, 0, Math.cos(half)];
      });
    for (const clip of range(size)) {
      addClip(
        scene,
        `Clip_${clip}`,
        1,
        bones.map((bone) => [bone, "rotation", sway(between(0, 6))]),
      );
    }
    return [seat("Gear_*", "Body_*", "nearest")];
  },
  check(size) {
    const worlds = player(outputFile, `Clip_${size - 1}`)(0.5);
    const body = numbered(worlds, "Body", outfitParts);
    for (const gear of numbered(worlds, "Gear", outfitParts))
      assertOn(originOf(gear), hills(outfitSide), body);
  },
});

const bones = shape({
  size: 100,
  title: (size) => `Bake every bone of a chain of ${digits(size)}`,
  build(scene, size) {
    const drone = scene.addNode({ name: "Drone", translation: [40, 10, 60] });
    let parent;
    for (const i of range(size)) {
      parent = scene.addNode({ name: `Bone_${i}`, translation: [0, 0.01, 0.01] }, parent);
    }
    addClip(scene, "Move", 2, [
      [
        drone,
        "translation",
        [
          [40, 10, 60],
          [-40, 20, 50],
        ],
      ],
    ]);
    return [aim("Bone_*", "Drone")];
  },
  check(size) {
    for (const worlds of moments.map(player(outputFile, "Move"))) {
      for (const i of someOf(size)) assertFacing(worlds, `Bone_${i}`, "Drone");
    }
  },
});

const turns = shape({
  size: 1000,
  title: (size) => `Apply ${digits(size)} turn-toward rules, each with its own clip`,
  build(scene, size) {
    scene.addNode({ name: "Statue", translation: [0, 0, -200] });
    return range(size).map((i) => {
      scene.addNode({ name: `Prop_${i}`, translation: position(100, 0) });
      return {
        source: `Prop_${i}`,
        target: "Statue",
        mode: "turn-toward",
        speed: 180,
        clip: `Turn_${i}`,
      };
    });
  },
  check(size) {
    for (const i of [0, size - 1])
      assertFacing(player(outputFile, `Turn_${i}`)(9), `Prop_${i}`, "Statue");
  },
});

const secondsPerSource = 36;

const hour = shape({
  size: 10,
  title: (size) =>
    `Bake ${digits(size)} nodes that pick between 2 targets for ${digits(secondsPerSource * size)} s`,
  build(scene, size) {
    const moves = [-1, 1].map((side, i) => {
      const ends = [
        [30 * side, 5, 20 * side],
        [-30 * side, 5, 25 * side],
      ];
      return [scene.addNode({ name: `Lamp_${i}`, translation: ends[0] }), "translation", ends];
    });
    for (const i of range(size)) scene.addNode({ name: `Prop_${i}`, translation: position(10, 1) });
    addClip(scene, "Move", secondsPerSource * size, moves);
    return [aim("Prop_*", "Lamp_*", { pick: "nearest" })];
  },
  check(size) {
    const times = moments.map((moment) => (moment * secondsPerSource * size) / 2);
    for (const worlds of times.map(player(outputFile, "Move"))) {
      const lamps = numbered(worlds, "Lamp", 2);
      for (const prop of numbered(worlds, "Prop", size)) assertFacesNearest(prop, lamps, bakedDeg);
    }
  },
});

const bystanders = shape({
  size: 200,
  title: (size) =>
    `Bake ${digits(size)} still nodes in ${digits(size / 4)} clips that move another`,
  build(scene, size) {
    scene.addNode({ name: "Statue", translation: [0, 0, -200] });
    const bird = scene.addNode({ name: "Bird" });
    for (const i of range(size))
      scene.addNode({ name: `Prop_${i}`, translation: position(100, 0) });
    for (const i of range(size / 4)) {
      addClip(scene, `Clip_${i}`, 2, [[bird, "translation", [position(9, 9), position(9, 9)]]]);
    }
    return [aim("Prop_*", "Statue")];
  },
  check(size) {
    const worlds = player(outputFile, "Clip_0")(1);
    for (const i of someOf(size)) assertFacing(worlds, `Prop_${i}`, "Statue");
  },
});

export const bakingShapes = { tiles, swarm, outfit, bones, turns, hour, bystanders };
