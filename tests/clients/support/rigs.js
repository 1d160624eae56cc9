// Real characters, staged with a camera and a slope, and their bones as three.js sees them.

import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

import { Matrix4, Vector3 } from "three";

import { CORPUS, readSceneJson, withJson } from "./files.js";
import { positionOf } from "./measure.js";
import { gltfaim } from "./program.js";
import { Viewer } from "./viewer.js";

/** The slope rises by this much for each unit along x, and along z. */
const RISE = { x: 0.15, z: 0.25 };

export const slopeHeight = ({ x, z }) => RISE.x * x + RISE.z * z;

function writeSceneJson(path, json) {
  if (path.endsWith(".gltf")) return writeFileSync(path, JSON.stringify(json));
  writeFileSync(path, withJson(readFileSync(path), json));
}

function addStage(json, camera, half) {
  const add = (list, item) => (json[list] ??= []).push(item) - 1;
  const corner = (x, z) => [x * half, slopeHeight({ x, z }) * half, z * half];
  const [a, b, c, d] = [corner(-1, -1), corner(-1, 1), corner(1, 1), corner(1, -1)];
  const data = Buffer.from(Float32Array.from([a, b, c, a, c, d].flat()).buffer);
  const uri = `data:application/octet-stream;base64,${data.toString("base64")}`;
  const byteLength = data.length;
  const POSITION = add("accessors", {
    bufferView: add("bufferViews", { buffer: add("buffers", { uri, byteLength }), byteLength }),
    componentType: 5126,
    type: "VEC3",
    count: 6,
    min: a.map(Math.fround),
    max: c.map(Math.fround),
  });
  const mesh = add("meshes", { primitives: [{ attributes: { POSITION } }] });
  const lens = add("cameras", { type: "perspective", perspective: { yfov: 0.8, znear: 0.01 } });
  json.scenes[json.scene ?? 0].nodes.push(
    add("nodes", { name: "Slope", mesh }),
    add("nodes", { name: "Viewpoint", camera: lens, translation: camera.toArray() }),
  );
}

export class Rig {
  /** Copies a file of the shared folder into `folder`, and adds "Viewpoint" and "Slope" to it. */
  static async stage(file, folder) {
    const original = join(CORPUS, "..", file);
    const path = join(folder, basename(file));
    for (const name of readdirSync(dirname(original), { recursive: true })) {
      const [from, to] = [dirname(original), folder].map((root) => join(root, name));
      if (statSync(from).isDirectory()) mkdirSync(to);
      else writeFileSync(to, readFileSync(from));
    }
    const rig = new Rig(path, await Viewer.open(original));
    const head = positionOf(rig.bone(rig.rest, "head"));
    const camera = new Vector3(1.6, 0.5, 3 * rig.front.z).multiplyScalar(head.y).add(head);
    const json = readSceneJson(path);
    addStage(json, camera, 20 * head.y);
    writeSceneJson(path, json);
    return rig;
  }

  constructor(path, rest) {
    this.path = path;
    this.rest = rest;
    this.front = new Vector3(0, 0, readSceneJson(path).extensions?.VRM ? -1 : 1);
    const { nodes } = JSON.parse(gltfaim("list", "--json", path));
    this.names = Object.fromEntries(nodes.map(({ bone, name }) => [bone, name]));
  }

  /** Returns the bone with a role. A mesh may have the same name. */
  bone(viewer, role) {
    const found = [];
    viewer.scene.traverse((node) => node.userData.name === this.names[role] && found.push(node));
    return found.find((node) => node.isBone) ?? found[0];
  }

  /** Returns the head's own axis that faces front in the bind pose. The hips face front at rest. */
  faceAxis() {
    const [hips, head] = ["hips", "head"].map((role) => this.bone(this.rest, role));
    const holdsBoth = ({ bones }) => bones.includes(hips) && bones.includes(head);
    const skeleton = this.rest.scene
      .getObjectsByProperty("isSkinnedMesh", true)
      .map((mesh) => mesh.skeleton)
      .find(holdsBoth);
    if (!skeleton) return this.front.clone().transformDirection(head.matrixWorld.clone().invert());
    const inverseBind = (bone) => skeleton.boneInverses[skeleton.bones.indexOf(bone)];
    const intoSkin = new Matrix4().multiplyMatrices(hips.matrixWorld, inverseBind(hips)).invert();
    return this.front
      .clone()
      .transformDirection(intoSkin)
      .round()
      .transformDirection(inverseBind(head));
  }
}
