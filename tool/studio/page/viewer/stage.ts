// One scene as three.js draws it: its meshes, its lights, and a floor at y = 0.

import {
  type Camera,
  DirectionalLight,
  GridHelper,
  Scene,
  Sphere,
  type Texture,
  Vector3,
} from "three";

import type { Opened } from "../solver/types.ts";
import { disposeLibrary, type Library } from "./library.ts";
import { SceneLights } from "./lighting.ts";
import { markedNodes } from "./markers.ts";
import { Model } from "./model.ts";
import { Pose } from "./pose.ts";

function createFloor({ center, radius }: Sphere) {
  const CELLS = 40;
  const cell = 10 ** Math.round(Math.log10(radius / 6));
  const floor = new GridHelper(CELLS * cell, CELLS, 0x8a94a6, 0x8a94a6);
  floor.position.copy(center).divideScalar(cell).round().multiplyScalar(cell);
  floor.position.y = -radius / 1000; // A floor of the scene's own must hide it.
  Object.assign(floor.material, { transparent: true, opacity: 0.13, depthWrite: false });
  return floor;
}

export class Stage {
  readonly three = new Scene();
  readonly model: Model;
  readonly marked: number[];
  /** It is around the scene as it was opened. */
  readonly sphere: Sphere;
  pose: Pose;
  readonly #lights: SceneLights;
  readonly #floor: GridHelper;
  readonly #keyLight = new DirectionalLight();

  constructor(
    readonly scene: Opened & { library: Library },
    sky: Texture,
  ) {
    this.model = new Model(scene);
    this.marked = markedNodes(scene.contents, scene.graph.sizes);
    this.pose = new Pose(scene.graph);
    this.model.place(this.pose);
    this.sphere = this.sphereAround();
    if (this.sphere.radius <= 0) this.sphere.radius = 1;
    this.#lights = new SceneLights(scene.contents.lights, this.sphere.radius);
    this.#lights.place(this.pose);
    this.#floor = createFloor(this.sphere);
    this.three.environment = sky;
    this.three.add(this.model.group, this.#lights.group, this.#keyLight, this.#floor);
  }

  place(pose: Pose) {
    this.pose = pose;
    this.model.place(pose);
    this.#lights.place(pose);
  }

  /** The studio's light follows the camera, and is dimmed while the scene's own lights are on. */
  light(camera: Camera, usesSceneLights: boolean) {
    const isLit = usesSceneLights && this.scene.contents.lights.size > 0;
    this.#lights.group.visible = isLit;
    this.three.environmentIntensity = isLit ? 0.42 : 0.75;
    this.#keyLight.intensity = isLit ? 0.6 : 1.7;
    this.#keyLight.position.set(-0.5, 0.8, 0.6).applyQuaternion(camera.quaternion);
  }

  /** Returns the sphere around a node and all below it, or else around the whole scene. */
  sphereAround(node?: number): Sphere {
    const nodes = node === undefined ? this.pose.graph.order : this.pose.subtree(node);
    const box = this.model.bounds(this.pose, nodes);
    const origin = new Vector3();
    if (box.isEmpty()) for (const one of nodes) box.expandByPoint(this.pose.origin(one, origin));
    return box.getBoundingSphere(new Sphere());
  }

  dispose() {
    this.model.dispose();
    this.#floor.dispose();
    disposeLibrary(this.scene.library);
  }
}
