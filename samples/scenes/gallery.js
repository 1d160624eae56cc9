// A gallery whose lights and cameras all miss their subjects. Lengths are metres.

import { turn } from "../kit/math.js";
import { part, perspective, prop } from "../kit/model.js";
import * as paint from "../kit/palette.js";
import { box, column, disc, lathe, prism, sphere } from "../kit/shapes.js";

/** @import { Quat, Transform, Vec3 } from "../kit/math.js" */
/** @import { Mesh, Node, Part, Scene } from "../kit/model.js" */
/** @import { Material } from "../kit/palette.js" */

const WIDTH = 8;
const HEIGHT = 3.6;
const DEPTH = 6;
const WALL = 0.16;
const PLINTH_HEIGHT = 0.7;

/** @returns {Node} */
function room() {
  /** @type {(name: string, length: number, transform: Transform) => Node} */
  const wall = (name, length, transform) =>
    prop(
      name,
      [
        part(paint.plaster, box([length, HEIGHT, WALL]), [0, HEIGHT / 2, -WALL / 2]),
        part(paint.marble, box([length, 0.14, 0.03]), [0, 0.07, 0.015]),
      ],
      transform,
    );
  const slab = box([WIDTH + 2 * WALL, 0.2, DEPTH + WALL]);
  return {
    name: "Room",
    children: [
      prop("Floor", [part(paint.oak, slab, [0, -0.1, -WALL / 2])]),
      wall("Wall_Back", WIDTH + 2 * WALL, { translation: [0, 0, -DEPTH / 2] }),
      wall("Wall_Left", DEPTH, { translation: [-WIDTH / 2, 0, 0], rotation: turn({ y: 90 }) }),
      wall("Wall_Right", DEPTH, { translation: [WIDTH / 2, 0, 0], rotation: turn({ y: -90 }) }),
    ],
  };
}

/** @returns {Node} */
function statueOnPlinth() {
  // prettier-ignore
  const robe = lathe([
    [[0, 0], [0.3, 0]],
    [[0.3, 0], [0.25, 0.2], [0.2, 0.55], [0.14, 0.82], [0.18, 1.02], [0.2, 1.14], [0.15, 1.22],
      [0.06, 1.26], [0.05, 1.36]],
  ]);
  const arm = column({ radius: 0.06, topRadius: 0.04, height: 0.56, sides: 10 });
  const statue = prop(
    "Statue",
    [
      part(paint.teal, robe),
      part(paint.teal, sphere(0.12), [0, 1.42, 0.01]),
      part(paint.teal, arm, [0.16, 1.14, 0], turn({ x: 28, y: 80 })),
      part(paint.teal, arm, [-0.17, 1.17, 0], turn({ x: 162, y: -70 })),
      part(paint.brass, sphere(0.12), [0.46, 1.72, 0.05]),
    ],
    { translation: [0, PLINTH_HEIGHT, 0] },
  );
  return prop(
    "Plinth",
    [
      part(paint.marble, box([1, 0.12, 1]), [0, 0.06, 0]),
      part(paint.marble, box([0.76, PLINTH_HEIGHT - 0.2, 0.76]), [0, PLINTH_HEIGHT / 2 + 0.02, 0]),
      part(paint.marble, box([0.88, 0.08, 0.88]), [0, PLINTH_HEIGHT - 0.04, 0]),
    ],
    { translation: [0, 0, 0.2], children: [statue] },
  );
}

/** @returns {Node} */
function paintings() {
  const CANVAS_Z = 0.06;
  const [left, right, bottom] = [-0.75, 0.75, -0.5];

  /** @type {(material: Material, x: number, y: number) => Part} */
  const sun = (material, x, y) => part(material, disc(0.16, 0.01), [x, y, CANVAS_Z]);

  /** @type {(material: Material, height: number) => Part} */
  const sea = (material, height) =>
    part(material, box([right - left, height, 0.03]), [0, bottom + height / 2, CANVAS_Z]);

  /** @type {(material: Material, x: number, height: number, depth: number) => Part} */
  const peak = (material, x, height, depth) =>
    // prettier-ignore
    part(material, prism([[-0.5, 0], [0.5, 0], [0, height]], depth), [x, bottom, CANVAS_Z]);

  /** @type {(title: string, ground: Material, motif: Part[], transform: Transform) => Node} */
  const painting = (title, ground, motif, transform) =>
    prop(
      `Painting_${title}`,
      [
        part(paint.walnut, box([1.66, 1.16, 0.05]), [0, 0, 0.025]),
        part(ground, box([right - left, -2 * bottom, CANVAS_Z]), [0, 0, CANVAS_Z / 2]),
        ...motif,
      ],
      transform,
    );

  const alps = [peak(paint.slate, 0.25, 0.8, 0.02), peak(paint.pine, -0.25, 0.55, 0.03)];
  const dunes = [peak(paint.terracotta, -0.25, 0.45, 0.02), peak(paint.brass, 0.25, 0.3, 0.03)];
  return {
    name: "Paintings",
    children: [
      painting("Dawn", paint.rose, [sun(paint.cream, 0.25, -0.05), sea(paint.navy, 0.4)], {
        translation: [-2, 1.7, -DEPTH / 2],
      }),
      painting("Alps", paint.sky, [sun(paint.cream, -0.45, 0.25), ...alps], {
        translation: [2, 1.7, -DEPTH / 2],
      }),
      painting("Dunes", paint.cream, [sun(paint.terracotta, 0.4, 0.2), ...dunes], {
        translation: [-WIDTH / 2, 1.7, -0.4],
        rotation: turn({ y: 90 }),
      }),
      painting("Night", paint.navy, [sun(paint.cream, -0.35, 0.2), sea(paint.teal, 0.3)], {
        translation: [WIDTH / 2, 1.7, -0.4],
        rotation: turn({ y: -90 }),
      }),
    ],
  };
}

/**
 * A lamp's body, which opens toward -z as its light shines.
 * @type {(name: string, material: Material, radius: number) => Mesh}
 */
function housing(name, material, radius) {
  const length = 2.6 * radius;
  const can = column({ radius: 0.65 * radius, topRadius: radius, height: length });
  return {
    name,
    parts: [
      part(material, can, [0, 0, 0.3 * length], turn({ x: -90 })),
      part(paint.cream, disc(0.85 * radius, 0.02), [0, 0, -0.7 * length]),
    ],
  };
}

/**
 * Call once for each node: where nodes share a spot light, three.js points its copies astray.
 * @type {(candela: number, coneRadians: number) => object}
 */
const spotLight = (candela, coneRadians) => ({
  type: "spot",
  color: [1, 0.93, 0.82],
  intensity: candela,
  spot: { innerConeAngle: 0.6 * coneRadians, outerConeAngle: coneRadians },
});

/**
 * Spots on floor stands around the statue.
 * @returns {Node}
 */
function stands() {
  const height = 2.5;
  const can = housing("Spot", paint.charcoal, 0.19);
  const pole = {
    name: "Stand",
    parts: [
      part(paint.charcoal, column({ radius: 0.26, topRadius: 0.2, height: 0.06 })),
      part(paint.charcoal, column({ radius: 0.025, height, sides: 10 })),
    ],
  };

  /** @type {(role: string, translation: Vec3, rotation: Quat) => Node} */
  const stand = (role, translation, rotation) => ({
    name: `Stand_${role}`,
    mesh: pole,
    translation,
    children: [
      {
        name: `Spot_${role}`,
        mesh: can,
        light: spotLight(60, 0.35),
        translation: [0, height, 0],
        rotation,
      },
    ],
  });

  return {
    name: "Stands",
    children: [
      stand("Key", [-2.1, 0, 2.2], turn({ x: 15, y: 115 })),
      stand("Fill", [2.8, 0, 2], turn({ x: -35, y: -125 })),
      stand("Rim", [0.2, 0, -2.3], turn({ x: 25, y: -100 })),
    ],
  };
}

/**
 * A lamp for each painting, hung from a track between the side walls.
 * @returns {Node}
 */
function track() {
  const drop = 0.25;
  const can = housing("Lamp", paint.brass, 0.12);

  /** @type {(title: string, x: number, rotation: Quat) => Node} */
  const lampFor = (title, x, rotation) => ({
    name: `Lamp_${title}`,
    mesh: can,
    light: spotLight(25, 0.45),
    translation: [x, -drop, 0],
    rotation,
  });

  const lamps = [
    lampFor("Dunes", -2.7, turn({ x: 15, y: -130 })),
    lampFor("Dawn", -1.6, turn({ x: -20, y: 160 })),
    lampFor("Alps", 1.6, turn({ x: 10, y: 100 })),
    lampFor("Night", 2.7, turn({ x: -35, y: 170 })),
  ];
  const stem = column({ radius: 0.02, height: drop, sides: 8 });
  const stems = lamps.map(({ translation }) => part(paint.charcoal, stem, translation));
  return prop("Track", [part(paint.charcoal, box([WIDTH, 0.05, 0.05])), ...stems], {
    translation: [0, HEIGHT - 0.05, -1.3],
    children: lamps,
  });
}

/** @returns {Node} */
function cameras() {
  /** @type {(name: string, position: Vec3, pan: number, target: Vec3) => Node[]} */
  const cameraWithTarget = (name, position, pan, target) => [
    { name, camera: perspective(45), translation: position, rotation: turn({ y: pan }) },
    { name: `${name}.Target`, translation: target },
  ];
  return {
    name: "Cameras",
    children: [
      ...cameraWithTarget("Camera", [-1.1, 1.6, 2.9], 40, [0, 1.3, 0.2]),
      ...cameraWithTarget("CloseUp", [2.2, 1.2, 0], -70, [2, 1.7, -DEPTH / 2]),
    ],
  };
}

/** @returns {Scene} */
export function gallery() {
  return {
    name: "Gallery",
    nodes: [room(), statueOnPlinth(), paintings(), stands(), track(), cameras()],
  };
}
