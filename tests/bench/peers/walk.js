// Plants every character's feet on the terrain, and turns its chest, neck and head to the camera.

import { MathUtils, Object3D, Quaternion, Vector3 } from "three";

import { Clip } from "./clip.js";
import { editScene } from "./document.js";
import { Ground } from "./ground.js";

const gazeShares = { Chest: 0.2, Neck: 0.3 / 0.8, Head: 1 }; // Each is a share of what is left.
const legs = ["Left", "Right"].map((side) => ["UpperLeg", "LowerLeg", "Foot"].map((b) => side + b));
const [yAxis, zAxis, identity] = [new Vector3(0, 1, 0), new Vector3(0, 0, 1), new Quaternion()];
const [a, b, c, axis] = Array.from({ length: 4 }, () => new Vector3());
const [turn, parent, kept] = Array.from({ length: 3 }, () => new Quaternion());

const originOf = (bone, into) => into.setFromMatrixPosition(bone.matrixWorld);
const rotationOf = (bone, into) => into.setFromRotationMatrix(bone.matrixWorld);

function turnInWorld(bone, rotation) {
  bone.quaternion.premultiply(rotationOf(bone.parent, parent)).premultiply(rotation);
  bone.quaternion.premultiply(parent.invert());
  bone.updateMatrixWorld();
}

/** This is two-bone inverse kinematics, by the law of cosines. */
function placeFoot([hip, knee, foot], goal, normal) {
  rotationOf(foot, kept).premultiply(turn.setFromUnitVectors(yAxis, normal));
  originOf(knee, b);
  const [thigh, shin] = [originOf(hip, a).sub(b).length(), originOf(foot, c).sub(b).length()];
  const reach = axis.addVectors(a, b).distanceTo(goal);
  const cosine = MathUtils.clamp((thigh ** 2 + shin ** 2 - reach ** 2) / (2 * thigh * shin), -1, 1);
  axis.crossVectors(a, c).normalize();
  turnInWorld(knee, turn.setFromAxisAngle(axis, Math.acos(cosine) - a.angleTo(c)));
  originOf(foot, c).sub(originOf(hip, a)).normalize();
  turnInWorld(hip, turn.setFromUnitVectors(c, b.subVectors(goal, a).normalize()));
  foot.quaternion.copy(rotationOf(knee, parent).invert()).multiply(kept);
}

function plant(bones, ground) {
  const feet = legs.map((leg) => originOf(bones[leg[2]], new Vector3()));
  const hits = feet.map(({ x, z }) => ground.hitAt(x, z));
  bones.Hips.position.y += Math.min(...hits.map(({ point }) => point.y));
  bones.Hips.updateMatrixWorld();
  for (const [i, { point, face }] of hits.entries()) {
    const leg = legs[i].map((name) => bones[name]);
    placeFoot(leg, feet[i].addScaledVector(yAxis, point.y), face.normal);
  }
}

function gaze(bones, camera) {
  for (const [name, share] of Object.entries(gazeShares)) {
    a.copy(zAxis).transformDirection(bones.Head.matrixWorld);
    b.subVectors(camera, originOf(bones.Head, c)).normalize();
    turnInWorld(bones[name], turn.setFromUnitVectors(a, b).slerp(identity, 1 - share));
  }
}

function mirror(node, clip, bones) {
  const bone = (bones[node.getName().split("_")[0]] = new Object3D());
  bone.userData = {
    node,
    move: clip.player(node, "translation"),
    turn: clip.player(node, "rotation"),
  };
  for (const child of node.listChildren()) bone.add(mirror(child, clip, bones));
  return bone;
}

await editScene("Terrain", ({ document, props, target }) => {
  const [clip, ground] = [new Clip(document), new Ground(target)];
  const isCamera = (node) => node.getName() === "Camera";
  const camera = new Vector3(...document.getRoot().listNodes().find(isCamera).getTranslation());
  for (const character of props) {
    const bones = {};
    const root = mirror(character, clip, bones);
    const all = Object.values(bones);
    const turned = [...Object.keys(gazeShares), ...legs.flat()].map((name) => bones[name]);
    const rotations = turned.map((bone) => clip.rewrite(bone.userData.node, "rotation"));
    const positions = clip.rewrite(bones.Hips.userData.node, "translation");
    for (const [key, time] of clip.times.entries()) {
      for (const { position, quaternion, userData } of all) {
        position.fromArray(userData.move?.evaluate(time) ?? userData.node.getTranslation());
        quaternion.fromArray(userData.turn?.evaluate(time) ?? userData.node.getRotation());
      }
      root.updateMatrixWorld();
      plant(bones, ground);
      gaze(bones, camera);
      bones.Hips.position.toArray(positions, 3 * key);
      turned.forEach((bone, i) => bone.quaternion.toArray(rotations[i], 4 * key));
    }
  }
});
