// Makes every prop follow the drone through the scene's clip, with a key every thirtieth second.

import { LinearInterpolant, Vector3 } from "three";

import { editScene, standIn } from "./document.js";

const keysPerSecond = 30;

await editScene("Drone", ({ document, props, target }) => {
  const [clip] = document.getRoot().listAnimations();
  const [buffer] = document.getRoot().listBuffers();
  const accessor = (type, values) =>
    document.createAccessor().setType(type).setArray(values).setBuffer(buffer);

  const flight = clip
    .listChannels()
    .find((channel) => channel.getTargetNode() === target)
    .getSampler();
  const flightTimes = flight.getInput().getArray();
  const path = new LinearInterpolant(flightTimes, flight.getOutput().getArray(), 3);
  const length = Math.ceil(flightTimes.at(-1) * keysPerSecond) + 1;
  const times = Float32Array.from({ length }, (_, key) => key / keysPerSecond);
  const dronePositions = Array.from(times, (time) => new Vector3().fromArray(path.evaluate(time)));
  const input = accessor("SCALAR", times);

  for (const prop of props) {
    const object = standIn(prop);
    const rotations = new Float32Array(4 * length);
    dronePositions.forEach((position, key) => {
      object.lookAt(position);
      object.quaternion.toArray(rotations, 4 * key);
    });
    const sampler = document
      .createAnimationSampler()
      .setInput(input)
      .setOutput(accessor("VEC4", rotations));
    const channel = document.createAnimationChannel().setTargetNode(prop).setTargetPath("rotation");
    clip.addSampler(sampler).addChannel(channel.setSampler(sampler));
  }
});
