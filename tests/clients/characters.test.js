// One rule serves every real rig, as three.js plays the result.

import assert from "node:assert/strict";
import { extname } from "node:path";

import { corpusTest, scratchFolder } from "./support/files.js";
import {
  assertAtMost,
  degreesBetween,
  directionOf,
  lineFrom,
  positionOf,
} from "./support/measure.js";
import { applyRule } from "./support/program.js";
import { Rig, slopeHeight } from "./support/rigs.js";
import { assertNoNewProblems } from "./support/validator.js";
import { Viewer } from "./support/viewer.js";

/** Each rig is listed with a clip to bake, if it has any. */
const WALKERS = {
  "corpus/CesiumMan/CesiumMan.glb": "#0",
  "corpus/Mannequiny/mannequiny.glb": "run_root.001",
  "corpus/RiggedFigure/RiggedFigure.gltf": "#0",
  "rigs/Rigify/AnimationLibrary_Godot_Standard.gltf": "Walk_Loop",
  "rigs/Unreal/m2m-sample-rig.glb": "#0",
};
const ANIMALS = { "corpus/Fox/Fox.gltf": "Walk", "rigs/Horse/horse-animations.glb": "Walk" };
const OTHERS = {
  "corpus/KenneySoldier/character-soldier.glb": "walk",
  "corpus/MayaRiggedMesh/riggedMesh.glb": null,
  "corpus/RaylibRobot/robot.glb": "Robot_Walking",
  "corpus/VrmCryptovoxels/cryptovoxels.vrm": null,
  "corpus/VrmEmission/EmissionMigration_v0.107.0.vrm": null,
  "corpus/VrmExpressionOverrides/VRMC_vrm_expressions_isBinary_Overrides.vrm": null,
  "corpus/VrmMToonUvAnimation/VRMC_materials_mtoon_UV_Animation_Test.vrm": null,
  "rigs/Vrm0/Godette_vrm_v4.vrm": null,
  "rigs/Vrm1/debug_robot.vrm": null,
};

/** Applies a rule to one clip, or else at rest. `poses` plays that, in the input or the output. */
async function solve(t, file, clip, ruleFor) {
  const rig = await Rig.stage(file, scratchFolder(t));
  const rule = { ...ruleFor(rig), ...(clip && { bake: clip }) };
  const output = applyRule(rule, rig.path, `${rig.path}.out${extname(file)}`);
  await assertNoNewProblems(rig.path, output);
  const clipOf = ({ clips }) =>
    clip === "#0" ? clips[0] : clips.find(({ name }) => name === clip);
  const poses = (viewer) => (clip ? viewer.play(clipOf(viewer)) : [0]);
  return { rig, after: await Viewer.open(output), poses };
}

const lengthOf = ([upper, lower, end]) => upper.distanceTo(lower) + lower.distanceTo(end);
const jointsOf = (rig, viewer, roles) => roles.map((role) => rig.bone(viewer, role));

for (const [file, clip] of Object.entries({ ...WALKERS, ...ANIMALS, ...OTHERS })) {
  corpusTest(`the head of ${file} looks at a camera`, async (t) => {
    const { rig, after, poses } = await solve(t, file, clip, () => ({
      source: { bone: "head" },
      target: "Viewpoint",
      mode: "look-at",
      chain: [0.2, 0.3, 0.5],
      "world-up": "none",
      limit: { yaw: [-80, 80], pitch: [-60, 60], roll: [-30, 30], from: "bind" },
    }));
    const [head, face] = [rig.bone(after, "head"), rig.faceAxis()];
    const camera = positionOf(after.node("Viewpoint"));
    for (const seconds of poses(after)) {
      const miss = degreesBetween(directionOf(head, face), lineFrom(head, camera));
      assertAtMost(miss, 0.1, `the gaze at ${seconds} s`);
    }
  });
}

for (const [file, clip] of Object.entries(WALKERS)) {
  corpusTest(`the hand of ${file} holds on to a point`, async (t) => {
    const arm = ["leftUpperArm", "leftLowerArm", "leftHand"];
    let grip;
    const { rig, after, poses } = await solve(t, file, clip, (staged) => {
      const joints = jointsOf(staged, staged.rest, arm).map(positionOf);
      grip = joints[0].clone().addScaledVector(staged.front, 0.6 * lengthOf(joints));
      grip.y -= 0.3 * lengthOf(joints);
      return { source: { bone: "leftHand" }, target: { point: grip.toArray() }, mode: "reach" };
    });
    const bones = jointsOf(rig, after, arm);
    let reachable = 0;
    for (const seconds of poses(after)) {
      const joints = bones.map(positionOf);
      if (joints[0].distanceTo(grip) > 0.97 * lengthOf(joints)) continue;
      assertAtMost(
        joints[2].distanceTo(grip),
        0.001 * lengthOf(joints),
        `the hand at ${seconds} s`,
      );
      ++reachable;
    }
    assert.ok(reachable > 100);
  });
}

for (const [file, clip] of Object.entries({ ...WALKERS, ...ANIMALS })) {
  corpusTest(`the feet of ${file} stand on a slope`, async (t) => {
    const feet = ["leftFoot", "rightFoot", ...(file in ANIMALS ? ["leftHand", "rightHand"] : [])];
    const { rig, after, poses } = await solve(t, file, clip, () => ({
      source: { bone: feet },
      target: "Slope",
      mode: "plant",
    }));
    const leg = jointsOf(rig, rig.rest, ["leftUpperLeg", "leftLowerLeg", "leftFoot"]);
    const bound = 0.001 * lengthOf(leg.map(positionOf));
    const pathsIn = (viewer) => {
      const bones = jointsOf(rig, viewer, feet);
      return Array.from(poses(viewer), () => bones.map(positionOf)).flat();
    };
    const wanted = pathsIn(rig.rest).map((foot) => foot.setY(foot.y + slopeHeight(foot)));
    pathsIn(after).forEach((foot, i) => assertAtMost(foot.distanceTo(wanted[i]), bound, "a foot"));
  });
}
