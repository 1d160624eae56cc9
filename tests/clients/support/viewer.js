// A scene as three.js loads and plays it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { AnimationMixer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const SAMPLES_PER_CLIP = 997;

function readArrayBuffer(uri, folder) {
  const bytes = uri.startsWith("data:")
    ? Buffer.from(uri.slice(uri.indexOf(",") + 1), "base64")
    : readFileSync(join(folder, decodeURIComponent(uri)));
  return new Uint8Array(bytes).buffer;
}

/** A loader plugin that stands in for the browser: buffers come from disk, textures not at all. */
const headless = (folder) => (parser) => {
  parser.fileLoader = { load: (uri, onLoad) => onLoad(readArrayBuffer(uri, folder)) };
  parser.assignTexture = async () => null;
  return { name: "headless" };
};

export class Viewer {
  static async open(path) {
    const loader = new GLTFLoader().register(headless(dirname(path)));
    return new Viewer(await loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, ""));
  }

  constructor({ scene, animations }) {
    this.scene = scene;
    this.clips = animations;
    scene.updateMatrixWorld(true);
  }

  /** The one node of this name, as the file spells it. */
  node(name) {
    return this.#find((candidate) => candidate === name, 1, name)[0];
  }

  /** The nodes whose names match, of which there must be `count`. */
  nodes(pattern, count) {
    return this.#find((name) => pattern.test(name), count, pattern);
  }

  /**
   * Poses the scene at each of many times through a clip, and yields the time in seconds. Their
   * number is prime, so that they fall between keys of any regular spacing.
   */
  *play(clip) {
    const mixer = new AnimationMixer(this.scene);
    mixer.clipAction(clip).play();
    for (let sample = 0; sample < SAMPLES_PER_CLIP; ++sample) {
      const seconds = (clip.duration * sample) / SAMPLES_PER_CLIP;
      mixer.setTime(seconds);
      this.scene.updateMatrixWorld(true);
      yield seconds;
    }
    mixer.stopAllAction();
    this.scene.updateMatrixWorld(true);
  }

  #find(matches, count, label) {
    const found = [];
    this.scene.traverse((object) => {
      if (object.userData.name !== undefined && matches(object.userData.name)) found.push(object);
    });
    assert.equal(found.length, count, `expected ${count} of ${label}, found ${found.length}`);
    return found;
  }
}
