// Makes every car face its travel and follow the hills, and steers and spins its wheels.

import { Euler, MathUtils, Quaternion, Vector3 } from "three";

import { Clip, keysPerSecond } from "./clip.js";
import { editScene } from "./document.js";
import { Ground, standOnFeet } from "./ground.js";

const halfWindowSeconds = 0.15;
const [xAxis, yAxis] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0)];
const [way, ahead, turn, angles] = [new Vector3(), new Vector3(), new Quaternion(), new Euler()];

/** Returns the body's position and rotation at each key. */
function driveBody(clip, car, ground, feet) {
  const path = clip.player(car, "translation");
  const [positions, rotations] = ["translation", "rotation"].map((to) => clip.rewrite(car, to));
  return Array.from(clip.times, (time, key) => {
    way.fromArray(path.evaluate(time + halfWindowSeconds));
    way.sub(ahead.fromArray(path.evaluate(time - halfWindowSeconds)));
    const position = new Vector3().fromArray(path.evaluate(time));
    const rotation = new Quaternion().setFromAxisAngle(yAxis, Math.atan2(way.x, way.z));
    standOnFeet(ground, feet, position, rotation);
    position.toArray(positions, 3 * key);
    rotation.toArray(rotations, 4 * key);
    return { position, rotation };
  });
}

function driveWheel(clip, wheel, poses, bottom, radius) {
  const steers = wheel.getName().startsWith("Wheel_F");
  const reach = Math.round(halfWindowSeconds * keysPerSecond);
  const track = poses.map((at) => bottom.clone().applyQuaternion(at.rotation).add(at.position));
  const trackAt = (key) => track[MathUtils.clamp(key, 0, track.length - 1)];
  const rotations = clip.rewrite(wheel, "rotation");
  let spin = 0;
  for (const [key, { rotation }] of poses.entries()) {
    turn.copy(rotation).invert();
    way.subVectors(trackAt(key + reach), trackAt(key - reach)).applyQuaternion(turn);
    const steer = steers ? Math.atan2(way.x, way.z) : 0;
    ahead.copy(xAxis).applyAxisAngle(yAxis, steer).cross(yAxis).applyQuaternion(rotation);
    spin += way.subVectors(trackAt(key), trackAt(key - 1)).dot(ahead) / radius;
    turn.setFromEuler(angles.set(spin, steer, 0, "YXZ")).toArray(rotations, 4 * key);
  }
}

await editScene("Terrain", ({ document, props, target }) => {
  const [clip, ground] = [new Clip(document), new Ground(target)];
  for (const car of props) {
    const wheels = car.listChildren();
    const [, radius] = wheels[0].getMesh().listPrimitives()[0].getAttribute("POSITION").getMax([]);
    const feet = wheels.map((wheel) =>
      new Vector3(...wheel.getTranslation()).addScaledVector(yAxis, -radius),
    );
    const poses = driveBody(clip, car, ground, feet);
    wheels.forEach((wheel, i) => driveWheel(clip, wheel, poses, feet[i], radius));
  }
});
