// A scene as plain nested objects. Nodes share a mesh or a light by holding the same object.

import { placed } from "./shapes.js";

/** @import { Quat, Transform, Vec3 } from "./math.js" */
/** @import { Material } from "./palette.js" */
/** @import { Shape } from "./shapes.js" */

/** @typedef {{ material: Material, shape: Shape, joint?: number }} Part */
/** @typedef {{ joints: Node[], origins: Vec3[] }} Skin Its joints are bound unrotated. */
/** @typedef {{ name: string, parts: Part[] }} Mesh */

/**
 * @typedef {object} NodeContents
 * @property {string} name
 * @property {Mesh} [mesh]
 * @property {Skin} [skin] Each part of the mesh follows its `joint`.
 * @property {object} [camera] As glTF writes it.
 * @property {object} [light] As KHR_lights_punctual writes it.
 * @property {Required<Transform>[]} [instances]
 * @property {object} [extras]
 * @property {Node[]} [children]
 */

/** @typedef {NodeContents & Transform} Node */
/** @typedef {{ node: Node, path: "translation" | "rotation", values: Vec3[] | Quat[] }} Channel */
/** @typedef {{ name: string, seconds: number[], channels: Channel[] }} Clip */
/** @typedef {{ name: string, nodes: Node[], clips?: Clip[] }} Scene */

/** @type {(material: Material, shape: Shape, translation?: Vec3, rotation?: Quat) => Part} */
export const part = (material, shape, translation, rotation) => ({
  material,
  shape: placed(shape, { translation, rotation }),
});

/**
 * A node with a mesh of its own.
 * @type {(name: string, parts: Part[], rest?: Partial<Node>) => Node}
 */
export const prop = (name, parts, rest) => ({ name, mesh: { name, parts }, ...rest });

/** @type {(verticalFovDegrees: number) => object} */
export const perspective = (verticalFovDegrees) => ({
  type: "perspective",
  perspective: { aspectRatio: 1.5, yfov: (verticalFovDegrees * Math.PI) / 180, znear: 0.1 },
});
