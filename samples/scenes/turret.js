// A two-part turret that ignores the drone circling it. Lengths are metres.

import { cos, range, sin, turn } from "../kit/math.js";
import { part, prop } from "../kit/model.js";
import * as paint from "../kit/palette.js";
import { box, column, disc, placed, sphere } from "../kit/shapes.js";

/** @import { Quat, Vec3 } from "../kit/math.js" */
/** @import { Clip, Node, Scene } from "../kit/model.js" */

const LAP_SECONDS = 8;
const LAP_KEYS = 48;
const FIRST_BEARING = 75;

/** The bore runs above the axle, so aiming the barrel's origin would miss. */
const BORE_Y = 0.22;
const BORE_LENGTH = 1.5;

/** @returns {Node} */
function barrel() {
  const alongZ = turn({ x: 90 });
  const tube = column({ radius: 0.1, topRadius: 0.075, height: BORE_LENGTH - 0.2 });
  const brake = column({ radius: 0.11, height: 0.2 });
  return prop(
    "Barrel",
    [
      part(paint.brass, disc(0.1, 0.96), [0, 0, 0], turn({ y: 90 })),
      part(paint.slate, box([0.46, 0.52, 0.85]), [0, 0.13, 0]),
      part(paint.charcoal, tube, [0, BORE_Y, 0], alongZ),
      part(paint.brass, brake, [0, BORE_Y, BORE_LENGTH - 0.2], alongZ),
    ],
    {
      translation: [0, 0.7, 0],
      children: [{ name: "Muzzle", translation: [0, BORE_Y, BORE_LENGTH] }],
    },
  );
}

/** @returns {Node} */
function emplacement() {
  const cheeks = [-0.34, 0.34].flatMap((x) => [
    part(paint.teal, box([0.14, 0.55, 0.56]), [x, 0.425, 0]),
    part(paint.teal, disc(0.28, 0.15), [x, 0.7, 0], turn({ y: 90 })),
  ]);
  const mount = prop(
    "Turret",
    [part(paint.teal, column({ radius: 0.62, height: 0.16 })), ...cheeks],
    {
      translation: [0, 0.5, 0],
      rotation: turn({ y: -10 }),
      children: [barrel()],
    },
  );
  const pedestal = column({ radius: 0.9, topRadius: 0.66, height: 0.5, sides: 24 });
  return prop("Base", [part(paint.stone, pedestal)], { children: [mount] });
}

/**
 * The drone's pose after a share of its lap, from 0 to 1.
 * @type {(lap: number) => { translation: Vec3, rotation: Quat }}
 */
function flightPose(lap) {
  const angle = 360 * lap;
  const bearing = FIRST_BEARING + angle;
  const radius = 3.1 + 0.4 * cos(2 * angle);
  return {
    translation: [radius * sin(bearing), 2.7 + 0.6 * sin(3 * angle), radius * cos(bearing)],
    rotation: turn({ x: 12, y: bearing + 90 }),
  };
}

/** @returns {Node} */
function drone() {
  const rotor = column({ radius: 0.2, height: 0.015 });
  const motor = column({ radius: 0.045, height: 0.1, sides: 10 });
  const arms = [45, 135, 225, 315].flatMap((bearing) => {
    const [x, z] = [0.42 * sin(bearing), 0.42 * cos(bearing)];
    return [
      part(paint.charcoal, box([0.05, 0.04, 0.42]), [x / 2, 0, z / 2], turn({ y: bearing })),
      part(paint.charcoal, motor, [x, -0.02, z]),
      part(paint.sky, rotor, [x, 0.08, z]),
    ];
  });
  const body = placed(sphere(0.2), { scale: [1, 0.6, 1.3] });
  const lens = part(paint.charcoal, sphere(0.06, 10), [0, -0.03, 0.23]);
  return prop("Drone", [part(paint.terracotta, body), lens, ...arms], flightPose(0));
}

/** @type {(node: Node) => Clip} */
function patrol(node) {
  const laps = range(LAP_KEYS + 1).map((key) => key / LAP_KEYS);
  const poses = laps.map(flightPose);
  return {
    name: "Patrol",
    seconds: laps.map((lap) => lap * LAP_SECONDS),
    channels: [
      { node, path: "translation", values: poses.map((pose) => pose.translation) },
      { node, path: "rotation", values: poses.map((pose) => pose.rotation) },
    ],
  };
}

/** @returns {Scene} */
export function turret() {
  const ground = part(paint.sand, column({ radius: 3.8, height: 0.15, sides: 64 }), [0, -0.15, 0]);
  const flyer = drone();
  return {
    name: "Range",
    nodes: [prop("Ground", [ground]), emplacement(), flyer],
    clips: [patrol(flyer)],
  };
}
