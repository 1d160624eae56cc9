// The studio's own light, and the scene's lights at an exposure that lets one see where they fall.

import { DirectionalLight, Group, PointLight, SpotLight, Vector3 } from "three";
import { DataTexture, EquirectangularReflectionMapping, SRGBColorSpace } from "three";

import type { Light } from "../solver/types.ts";
import type { Pose } from "./pose.ts";

/** Each further light slows every pixel, so a scene with more shows only its first ones. */
const MOST_LIGHTS = 12;
/** The strongest light gives this much, at half the scene's radius. */
const BRIGHTEST_LUX = 3.2;

/** Returns a plain sky, bright above and dim below, for metals to reflect. */
export function createSky() {
  const [width, height] = [64, 32];
  const pixels = Uint8Array.from({ length: 4 * width * height }, (_, i) => {
    const elevation = Math.floor(i / 4 / width) / (height - 1);
    return i % 4 === 3 ? 255 : 110 + 145 * elevation;
  });
  const sky = new DataTexture(pixels, width, height);
  sky.mapping = EquirectangularReflectionMapping;
  sky.colorSpace = SRGBColorSpace;
  sky.needsUpdate = true;
  return sky;
}

function createLight({ type, color = [1, 1, 1], range = 0, spot = {} }: Light) {
  const { innerConeAngle: inner = 0, outerConeAngle: outer = Math.PI / 4 } = spot;
  const light =
    type === "spot"
      ? new SpotLight(undefined, 1, range, outer, 1 - inner / outer)
      : type === "point"
        ? new PointLight(undefined, 1, range)
        : new DirectionalLight();
  light.color.fromArray(color);
  return light;
}

export class SceneLights {
  readonly group = new Group();
  readonly #lights;

  constructor(lights: Map<number, Light>, sceneRadius: number) {
    const shown = [...lights].slice(0, MOST_LIGHTS);
    const luxOf = ({ type, intensity = 1 }: Light) =>
      type === "directional" ? intensity : intensity / (sceneRadius / 2) ** 2;
    const exposure = BRIGHTEST_LUX / Math.max(...shown.map(([, light]) => luxOf(light)), 1e-9);
    this.#lights = shown.map(([node, given]) => {
      const light = createLight(given);
      light.intensity = (given.intensity ?? 1) * exposure;
      this.group.add(light);
      return { node, light };
    });
  }

  place(pose: Pose) {
    for (const { node, light } of this.#lights) {
      pose.origin(node, light.position);
      if (light instanceof PointLight) continue;
      const ahead = new Vector3(0, 0, -1).transformDirection(pose.world(node));
      light.target.position.addVectors(light.position, ahead);
      light.target.updateMatrixWorld();
    }
  }
}
