// A lobby with loose wall panels, misleading signs, edge-on cut-outs and a shut door.
// Lengths are metres.

import { transformPoint, turn } from "../kit/math.js";
import { part, perspective, prop } from "../kit/model.js";
import * as paint from "../kit/palette.js";
import { box, column, disc, prism, sphere } from "../kit/shapes.js";

/** @import { Vec3 } from "../kit/math.js" */
/** @import { Node, Part, Scene } from "../kit/model.js" */
/** @import { Material } from "../kit/palette.js" */

const HEIGHT = 3;
const WALL = 0.16;
const BACK_Z = -2.5;
const DOOR = { x: 1.4, width: 1, height: 2.1 };

/** @typedef {{ translation: Vec3, yaw: number }} WallPlace The middle of its foot, inside. */

/** @type {Record<"left" | "back" | "right", WallPlace>} */
const WALLS = {
  left: { translation: [-4, 0, -0.768], yaw: 60 },
  back: { translation: [0, 0, BACK_Z], yaw: 0 },
  right: { translation: [4, 0, -0.768], yaw: -60 },
};

/** @param {WallPlace} wall */
const transformOf = ({ translation, yaw }) => ({ translation, rotation: turn({ y: yaw }) });

/** @returns {Node} */
function walls() {
  /** @type {(left: number, right: number, bottom?: number) => Part} */
  const stretch = (left, right, bottom = 0) =>
    part(paint.plaster, box([right - left, HEIGHT - bottom, WALL]), [
      (left + right) / 2,
      (bottom + HEIGHT) / 2,
      -WALL / 2,
    ]);
  const [doorLeft, doorRight] = [DOOR.x - DOOR.width / 2, DOOR.x + DOOR.width / 2];
  const aroundDoor = [
    stretch(-3.1, doorLeft),
    stretch(doorLeft, doorRight, DOOR.height),
    stretch(doorRight, 3.1),
  ];
  return {
    name: "Walls",
    children: [
      prop("Wall_Left", [stretch(-2, 2)], transformOf(WALLS.left)),
      prop("Wall_Back", aroundDoor, transformOf(WALLS.back)),
      prop("Wall_Right", [stretch(-2, 2)], transformOf(WALLS.right)),
    ],
  };
}

/** @returns {Node} */
function panels() {
  const meshes = [paint.teal, paint.brass, paint.navy].map((material) => ({
    name: `Panel_${material.name}`,
    parts: [part(material, disc(0.42, 0.06, 6), [0, 0, 0.03])],
  }));

  // Each is off about one axis only, so the smallest turn onto its wall leaves it upright.
  const loose = [
    { wall: WALLS.left, along: -0.8, y: 1.5, tilt: 0, swing: -55 },
    { wall: WALLS.left, along: 0, y: 1.5, tilt: -40, swing: 0 },
    { wall: WALLS.left, along: 0.4, y: 2.2, tilt: 0, swing: 35 },
    { wall: WALLS.back, along: -2, y: 2.2, tilt: 0, swing: 55 },
    { wall: WALLS.back, along: -1.2, y: 2.2, tilt: 40, swing: 0 },
    { wall: WALLS.back, along: -0.4, y: 2.2, tilt: 0, swing: -50 },
    { wall: WALLS.right, along: -0.4, y: 2.2, tilt: -45, swing: 0 },
    { wall: WALLS.right, along: 0, y: 1.5, tilt: 0, swing: -30 },
    { wall: WALLS.right, along: 0.8, y: 1.5, tilt: 0, swing: 60 },
  ];
  return {
    name: "Panels",
    children: loose.map(({ wall, along, y, tilt, swing }, index) => ({
      name: `Panel_${index + 1}`,
      mesh: meshes[index % meshes.length],
      translation: transformPoint([along, y, 0.4], transformOf(wall)),
      rotation: turn({ x: tilt, y: wall.yaw + swing }),
    })),
  };
}

/**
 * The door's origin is its centre, not its hinge, as modellers often leave it.
 * @returns {Node}
 */
function doorway() {
  const { x, width, height } = DOOR;
  const jamb = box([0.08, height, 0.04]);
  const frame = [
    part(paint.walnut, jamb, [-width / 2 - 0.04, height / 2, 0.02]),
    part(paint.walnut, jamb, [width / 2 + 0.04, height / 2, 0.02]),
    part(paint.walnut, box([width + 0.16, 0.08, 0.04]), [0, height + 0.04, 0.02]),
  ];
  const leaf = [
    part(paint.terracotta, box([width, height, 0.05])),
    part(paint.sky, box([0.5, 0.6, 0.06]), [0, 0.5, 0]),
    part(paint.brass, sphere(0.05, 10), [0.38, -0.05, 0.06]),
  ];
  const stop = [part(paint.brass, column({ radius: 0.05, height: 0.06, sides: 12 }))];
  return prop("Doorway", frame, {
    translation: [x, 0, BACK_Z],
    children: [
      prop("Door", leaf, { translation: [0, height / 2, 0.03] }),
      prop("Doorstop", stop, { translation: [0.1, 0, 0.95] }),
    ],
  });
}

/** @returns {Node[]} */
function furniture() {
  const desk = [
    part(paint.oak, box([2, 0.95, 0.6]), [0, 0.475, 0]),
    part(paint.marble, box([2.16, 0.06, 0.76]), [0, 0.98, 0]),
  ];
  const bench = [
    part(paint.oak, box([1.7, 0.08, 0.5]), [0, 0.42, 0]),
    ...[-0.7, 0.7].map((x) => part(paint.charcoal, box([0.08, 0.38, 0.44]), [x, 0.19, 0])),
  ];
  return [
    prop("Reception", desk, { translation: [-1.6, 0, -1.4] }),
    prop("Bench", bench, { translation: [3.6, 0, -0.2], rotation: turn({ y: WALLS.right.yaw }) }),
  ];
}

/** @returns {Node} */
function signpost() {
  // prettier-ignore
  const arrow = prism([[0, -0.11], [0.7, -0.11], [0.88, 0], [0.7, 0.11], [0, 0.11]], 0.03);

  /** @type {(name: string, to: string, material: Material, y: number, yaw: number) => Node} */
  const sign = (name, to, material, y, yaw) =>
    prop(name, [part(material, arrow)], {
      translation: [0, y, 0],
      rotation: turn({ y: yaw }),
      extras: { role: "sign", destination: to },
    });

  const post = [
    part(paint.charcoal, column({ radius: 0.22, topRadius: 0.18, height: 0.05 })),
    part(paint.charcoal, column({ radius: 0.035, height: 2, sides: 10 })),
  ];
  return prop("Signpost", post, {
    translation: [0.2, 0, 0.9],
    children: [
      sign("Way out", "Doorway", paint.terracotta, 1.85, -150),
      sign("Information", "Reception", paint.navy, 1.58, -20),
      sign("Seating", "Bench", paint.teal, 1.31, 170),
    ],
  });
}

/**
 * Flat figures, as architects use to give a room its scale.
 * @returns {Node}
 */
function cutouts() {
  const CARD = 0.02;
  // prettier-ignore
  const coat = prism(
    [[-0.27, 0.7], [0.27, 0.7], [0.24, 1.34], [0.14, 1.44], [-0.14, 1.44], [-0.24, 1.34]], CARD);

  /** @type {(name: string, material: Material, translation: Vec3, yaw: number) => Node} */
  const visitor = (name, material, translation, yaw) =>
    prop(
      name,
      [
        ...[-0.1, 0.1].map((x) => part(paint.charcoal, box([0.15, 0.7, CARD]), [x, 0.35, 0])),
        part(material, coat),
        part(paint.oak, disc(0.13, CARD), [0, 1.57, 0]),
      ],
      { translation, rotation: turn({ y: yaw }) },
    );

  return {
    name: "Cutouts",
    children: [
      visitor("Visitor_1", paint.terracotta, [-3.3, 0, 1.2], 100),
      visitor("Visitor_2", paint.pine, [-1.8, 0, 0.6], -60),
      visitor("Visitor_3", paint.brass, [2.5, 0, 1.4], 65),
    ],
  };
}

/** @returns {Scene} */
export function lobby() {
  return {
    name: "Lobby",
    nodes: [
      prop("Floor", [part(paint.slate, box([10.6, 0.2, 6.2]), [0, -0.1, 0.3])]),
      walls(),
      panels(),
      doorway(),
      ...furniture(),
      signpost(),
      cutouts(),
      { name: "Camera", camera: perspective(60), translation: [0, 1.6, 5] },
    ],
  };
}
