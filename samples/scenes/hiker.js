// A rigged hiker whose walk was made on flat ground, and a hill in the way. Lengths are metres.

import { add, cos, range, sin, times, turn } from "../kit/math.js";
import { part, perspective, prop } from "../kit/model.js";
import * as paint from "../kit/palette.js";
import { box, column, heightField, sphere } from "../kit/shapes.js";

/** @import { Quat, Vec3 } from "../kit/math.js" */
/** @import { Channel, Clip, Node, Part, Scene } from "../kit/model.js" */

/** @typedef {{ name: string, parent?: string, origin: Vec3, parts: Part[] }} Bone */

const LEG_BONE = 0.42;
const ARM_BONE = 0.29;
const ANKLE_HEIGHT = 0.08;
const HIP_HEIGHT = ANKLE_HEIGHT + 2 * LEG_BONE;

const START_Z = -2.5;
const STRIDE = 1;
const STRIDES = 5;
const STRIDE_SECONDS = 1.2;
const STRIDE_KEYS = 30;
/** Each foot is on the ground for this share of a stride. */
const STANCE = 0.6;

/** @type {[string, number][]} */
const SIDES = [
  ["Left", 1],
  ["Right", -1],
];

/**
 * Makes a bone's shape, which hangs down from its joint.
 * @type {(material: paint.Material, radius: number, length: number) => Part[]}
 */
const hanging = (material, radius, length) => [
  part(material, sphere(radius, 10)),
  part(material, column({ radius: 0.8 * radius, topRadius: radius, height: length, sides: 10 }), [
    0,
    -length,
    0,
  ]),
];

/** @type {(side: [string, number]) => Bone[]} */
const limbs = ([side, x]) => [
  {
    name: `${side}UpperArm`,
    parent: "Chest",
    origin: [0.23 * x, 1.42, 0],
    parts: hanging(paint.terracotta, 0.055, ARM_BONE),
  },
  {
    name: `${side}LowerArm`,
    parent: `${side}UpperArm`,
    origin: [0.23 * x, 1.42 - ARM_BONE, 0],
    parts: hanging(paint.terracotta, 0.045, ARM_BONE),
  },
  {
    name: `${side}Hand`,
    parent: `${side}LowerArm`,
    origin: [0.23 * x, 1.42 - 2 * ARM_BONE, 0],
    parts: [part(paint.rose, sphere(0.05, 10))],
  },
  {
    name: `${side}UpperLeg`,
    parent: "Hips",
    origin: [0.1 * x, HIP_HEIGHT, 0],
    parts: hanging(paint.navy, 0.08, LEG_BONE),
  },
  {
    name: `${side}LowerLeg`,
    parent: `${side}UpperLeg`,
    origin: [0.1 * x, HIP_HEIGHT - LEG_BONE, 0],
    parts: hanging(paint.navy, 0.064, LEG_BONE),
  },
  {
    name: `${side}Foot`,
    parent: `${side}LowerLeg`,
    origin: [0.1 * x, ANKLE_HEIGHT, 0],
    parts: [part(paint.walnut, box([0.11, 0.1, 0.26]), [0, 0.05 - ANKLE_HEIGHT, 0.06])],
  },
];

const face = [
  part(paint.rose, sphere(0.12, 14), [0, 0.11, 0]),
  part(paint.rose, sphere(0.025, 6), [0, 0.09, 0.12]),
  ...SIDES.map(([, x]) => part(paint.charcoal, sphere(0.016, 6), [0.045 * x, 0.13, 0.105])),
  part(
    paint.teal,
    column({ radius: 0.115, topRadius: 0.09, height: 0.07, sides: 14 }),
    [0, 0.17, 0],
  ),
  part(paint.teal, box([0.15, 0.015, 0.12]), [0, 0.178, 0.14]),
];

/** @type {Bone[]} */
const BONES = [
  {
    name: "Hips",
    origin: [0, HIP_HEIGHT, 0],
    parts: [part(paint.navy, box([0.32, 0.16, 0.19]), [0, 0.04, 0])],
  },
  {
    name: "Spine",
    parent: "Hips",
    origin: [0, 1.04, 0],
    parts: [part(paint.terracotta, box([0.3, 0.2, 0.18]), [0, 0.09, 0])],
  },
  {
    name: "Chest",
    parent: "Spine",
    origin: [0, 1.22, 0],
    parts: [
      part(paint.terracotta, box([0.37, 0.26, 0.21]), [0, 0.13, 0]),
      part(paint.oak, box([0.3, 0.38, 0.16]), [0, 0.06, -0.185]),
    ],
  },
  {
    name: "Neck",
    parent: "Chest",
    origin: [0, 1.48, 0],
    parts: [part(paint.rose, column({ radius: 0.045, height: 0.1, sides: 10 }))],
  },
  { name: "Head", parent: "Neck", origin: [0, 1.55, 0], parts: face },
  ...SIDES.flatMap(limbs),
];

/** @returns {Node} */
function spade() {
  const acrossX = turn({ x: 90, y: 90 });
  return prop(
    "Spade",
    [
      part(paint.oak, column({ radius: 0.018, height: 1, sides: 8 }), [-0.45, 0, 0], acrossX),
      part(paint.slate, box([0.26, 0.015, 0.2]), [0.66, 0, 0]),
    ],
    {
      translation: [0, 0.12, 0.3],
      rotation: turn({ y: -12 }),
      children: SIDES.map(([side, x]) => ({ name: `Grip_${side}`, translation: [0.24 * x, 0, 0] })),
    },
  );
}

/** @returns {Record<string, Node>} */
function jointNodes() {
  /** @type {Record<string, Node>} */
  const nodes = {};
  for (const { name, parent, origin } of BONES) {
    const above = BONES.find((bone) => bone.name === parent)?.origin ?? [0, 0, 0];
    nodes[name] = { name, translation: add(origin, times(above, -1)) };
    if (parent) (nodes[parent].children ??= []).push(nodes[name]);
  }
  return nodes;
}

/** @type {(stride: number) => number} */
const hipHeight = (stride) => HIP_HEIGHT - 0.055 - 0.02 * cos(720 * (stride - 0.05));

/**
 * Gives the rotations of a leg's three bones, `stride` strides after its foot came down.
 * @type {(stride: number) => Quat[]}
 */
function legPose(stride) {
  const phase = stride % 1;
  const swung = Math.max(0, (phase - STANCE) / (1 - STANCE));
  const ahead = STRIDE * (STANCE / 2 - phase + (1 - cos(180 * swung)) / 2);
  const below = hipHeight(stride) - ANKLE_HEIGHT - 0.12 * sin(180 * swung) ** 2;
  const lean = (Math.atan2(ahead, below) * 180) / Math.PI;
  const fold = (Math.acos(Math.hypot(ahead, below) / (2 * LEG_BONE)) * 180) / Math.PI;
  return [-lean - fold, 2 * fold, lean - fold].map((x) => turn({ x }));
}

/** @type {(body: Node, joints: Record<string, Node>) => Clip} */
function walk(body, joints) {
  const strides = range(STRIDES * STRIDE_KEYS + 1).map((key) => key / STRIDE_KEYS);
  /** @type {(node: Node, at: (stride: number) => Vec3) => Channel} */
  const moves = (node, at) => ({ node, path: "translation", values: strides.map(at) });
  /** @type {(name: string, at: (stride: number) => Quat) => Channel} */
  const turns = (name, at) => ({ node: joints[name], path: "rotation", values: strides.map(at) });
  return {
    name: "Walk",
    seconds: strides.map((stride) => stride * STRIDE_SECONDS),
    channels: [
      moves(body, (stride) => [0, 0, START_Z + STRIDE * stride]),
      moves(joints.Hips, (stride) => [0, hipHeight(stride), 0]),
      turns("Spine", (stride) => turn({ x: 4, y: 5 * cos(360 * stride) })),
      ...SIDES.flatMap(([side, x], half) => [
        ...["UpperLeg", "LowerLeg", "Foot"].map((bone, i) =>
          turns(side + bone, (stride) => legPose(stride + half / 2)[i]),
        ),
        turns(`${side}UpperArm`, (stride) => turn({ x: 20 * x * cos(360 * stride) })),
        turns(`${side}LowerArm`, (stride) => turn({ x: -25 + 10 * x * cos(360 * stride) })),
      ]),
    ],
  };
}

/** @type {(x: number, z: number) => number} */
const heightAt = (x, z) => (0.4 + 0.04 * x) * (1 + sin(30 * z));

/** @returns {Scene} */
export function hiker() {
  const joints = jointNodes();
  joints.Hips.children?.push(spade());
  /** @type {Node} */
  const body = { name: "Hiker", translation: [0, 0, START_Z], children: [joints.Hips] };
  const parts = BONES.flatMap((bone, joint) =>
    bone.parts.map(({ material, shape }) => ({ ...part(material, shape, bone.origin), joint })),
  );
  const skin = { joints: Object.values(joints), origins: BONES.map((bone) => bone.origin) };
  return {
    name: "Trail",
    nodes: [
      prop("Hill", [part(paint.grass, heightField({ size: 6, cells: 16, heightAt }))]),
      body,
      prop("Clothes", parts, { skin }),
      {
        name: "Camera",
        camera: perspective(45),
        translation: [3.2, 2.2, 3],
        rotation: turn({ x: -14, y: 42 }),
      },
    ],
    clips: [walk(body, joints)],
  };
}
