// Recipes that pose a character.

import {
  assertAtMost,
  degreesBetween,
  degreesBetweenRotations,
  directionOf,
  lineFrom,
  positionOf,
  Z,
} from "../support/measure.js";
import { testRecipe } from "../support/recipes.js";
import { heightAbove } from "../support/surface.js";

const SIDES = ["Left", "Right"];

const distance = (a, b) => positionOf(a).distanceTo(positionOf(b));
const limbLength = (end) => distance(end, end.parent) + distance(end.parent, end.parent.parent);
const played = (viewer, measure) => Array.from(viewer.play(viewer.clips.at(-1)), measure);

testRecipe("gaze.yaml", "hiker.glb", "the hiker looks at the camera", (after) => {
  const [head, camera] = [after.node("Head"), positionOf(after.node("Camera"))];
  played(after, (seconds) => {
    // The ease smooths away some of the walk's sway.
    const error = degreesBetween(directionOf(head, Z), lineFrom(head, camera));
    assertAtMost(error, 8, `gaze at ${seconds} s`);
  });
});

testRecipe("two-hands.yaml", "hiker.glb", "both hands hold the spade", (after) => {
  for (const side of SIDES) {
    const [hand, grip] = [after.node(`${side}Hand`), after.node(`Grip_${side}`)];
    const rotationOf = (node) => node.getWorldQuaternion(node.quaternion.clone());
    played(after, (seconds) => {
      assertAtMost(distance(hand, grip), 0.001 * limbLength(hand), `${side} hand at ${seconds} s`);
      assertAtMost(degreesBetweenRotations(rotationOf(hand), rotationOf(grip)), 0.1, "its turn");
    });
  }
});

testRecipe(
  "hill-walk.yaml",
  "hiker.glb",
  "the feet keep their height on the hill",
  (after, flat) => {
    for (const side of SIDES) {
      const foot = after.node(`${side}Foot`);
      const lifts = played(flat, () => positionOf(flat.node(`${side}Foot`)).y);
      played(after, (seconds, sample) => {
        const error = heightAbove(positionOf(foot), after.node("Hill")) - lifts[sample];
        assertAtMost(Math.abs(error), 0.01 * limbLength(foot), `${side} foot at ${seconds} s`);
      });
    }
  },
);
