// Flattens a scene into glTF's indexed tables and binary data.

import { BufferBuilder } from "./buffer.js";
import { triangulate } from "./triangulate.js";

/** @import { Transform } from "./math.js" */
/** @import { Clip, Mesh, Node, Part, Scene, Skin } from "./model.js" */
/** @import { Material } from "./palette.js" */

/** @typedef {{ json: object, binary: Buffer }} Document */

/** @type {<T>(items: (T | undefined)[]) => T[]} */
const distinct = (items) => [...new Set(items)].filter((item) => item !== undefined);

/** @type {<T>(table: T[], item: T | undefined) => number | undefined} */
const indexIn = (table, item) => (item === undefined ? undefined : table.indexOf(item));

/**
 * glTF forbids empty arrays, and JSON leaves out what is undefined.
 * @type {<T>(items: T[]) => T[] | undefined}
 */
const unlessEmpty = (items) => (items.length > 0 ? items : undefined);

/** @type {(node: Node) => Node[]} */
const withDescendants = (node) => [node, ...(node.children ?? []).flatMap(withDescendants)];

/** @type {(parts: Part[], buffer: BufferBuilder) => object | undefined} */
function encodeInfluences(parts, buffer) {
  const joints = parts.flatMap(({ shape, joint }) =>
    joint === undefined ? [] : triangulate([shape]).positions.map(() => [joint, 0, 0, 0]),
  );
  return (
    unlessEmpty(joints) && {
      JOINTS_0: buffer.addJoints(joints),
      WEIGHTS_0: buffer.addVertices(joints.map(() => [1, 0, 0, 0])),
    }
  );
}

/** @type {(skin: Skin, nodes: Node[], buffer: BufferBuilder) => object} */
const encodeSkin = ({ joints, origins }, nodes, buffer) => ({
  joints: joints.map((joint) => indexIn(nodes, joint)),
  inverseBindMatrices: buffer.addFloats(
    origins.map(([x, y, z]) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1]),
  ),
});

/** @type {(mesh: Mesh, materials: Material[], buffer: BufferBuilder) => object} */
function encodeMesh({ name, parts }, materials, buffer) {
  const primitives = distinct(parts.map((part) => part.material)).map((material) => {
    const painted = parts.filter((part) => part.material === material);
    const { positions, normals, indices } = triangulate(painted.map((part) => part.shape));
    return {
      attributes: {
        POSITION: buffer.addVertices(positions),
        NORMAL: buffer.addVertices(normals),
        ...encodeInfluences(painted, buffer),
      },
      indices: buffer.addIndices(indices),
      material: indexIn(materials, material),
    };
  });
  return { name, primitives };
}

/** @type {(instances: Required<Transform>[], buffer: BufferBuilder) => object} */
const encodeInstances = (instances, buffer) => ({
  attributes: {
    TRANSLATION: buffer.addFloats(instances.map((instance) => instance.translation)),
    ROTATION: buffer.addFloats(instances.map((instance) => instance.rotation)),
    SCALE: buffer.addFloats(instances.map((instance) => instance.scale)),
  },
});

/** @type {(clip: Clip, nodes: Node[], buffer: BufferBuilder) => object} */
function encodeClip({ name, seconds, channels }, nodes, buffer) {
  const input = buffer.addFloats(seconds.map((time) => [time]));
  return {
    name,
    samplers: channels.map(({ values }) => ({ input, output: buffer.addFloats(values) })),
    channels: channels.map(({ node, path }, sampler) => ({
      sampler,
      target: { node: indexIn(nodes, node), path },
    })),
  };
}

/** @type {(scene: Scene) => Document} */
export function encode(scene) {
  const buffer = new BufferBuilder();
  const nodes = scene.nodes.flatMap(withDescendants);
  const meshes = distinct(nodes.map((node) => node.mesh));
  const skins = distinct(nodes.map((node) => node.skin));
  const cameras = distinct(nodes.map((node) => node.camera));
  const lights = distinct(nodes.map((node) => node.light));
  const materials = distinct(meshes.flatMap((mesh) => mesh.parts).map((part) => part.material));

  const encodedNodes = nodes.map(
    ({ mesh, skin, camera, light, instances, children, ...verbatim }) => ({
      ...verbatim,
      mesh: indexIn(meshes, mesh),
      skin: indexIn(skins, skin),
      camera: indexIn(cameras, camera),
      children: children?.map((child) => indexIn(nodes, child)),
      extensions: (light || instances) && {
        KHR_lights_punctual: light && { light: indexIn(lights, light) },
        EXT_mesh_gpu_instancing: instances && encodeInstances(instances, buffer),
      },
    }),
  );
  const extensionsUsed = distinct([
    lights.length > 0 ? "KHR_lights_punctual" : undefined,
    nodes.some((node) => node.instances) ? "EXT_mesh_gpu_instancing" : undefined,
  ]);

  const json = {
    asset: { version: "2.0", generator: "gltfaim samples/make.js" },
    extensionsUsed: unlessEmpty(extensionsUsed),
    extensions: unlessEmpty(lights) && { KHR_lights_punctual: { lights } },
    scene: 0,
    scenes: [{ name: scene.name, nodes: scene.nodes.map((node) => indexIn(nodes, node)) }],
    nodes: encodedNodes,
    skins: unlessEmpty(skins.map((skin) => encodeSkin(skin, nodes, buffer))),
    cameras: unlessEmpty(cameras),
    animations: scene.clips?.map((clip) => encodeClip(clip, nodes, buffer)),
    materials,
    meshes: meshes.map((mesh) => encodeMesh(mesh, materials, buffer)),
    accessors: buffer.accessors,
    bufferViews: buffer.views,
  };
  return { json, binary: buffer.bytes };
}
