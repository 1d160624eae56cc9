// The free camera's framing, and the view through one of the scene's own.

import type { GLTF } from "@gltf-transform/core";
import {
  MathUtils,
  type Matrix4,
  OrthographicCamera,
  PerspectiveCamera,
  type Sphere,
  Vector3,
} from "three";

import type { ViewCamera } from "./painter.ts";

/** A scene is first seen from the front, a little from the right and from above. */
export const FIRST_DIRECTION = new Vector3(0.42, 0.55, 1).normalize();

/** Returns how far from a sphere's centre the camera must be to see it whole. */
export function distanceToFit({ fov, aspect }: PerspectiveCamera, { radius }: Sphere) {
  const half = Math.atan(Math.tan(MathUtils.degToRad(fov) / 2) * Math.min(aspect, 1));
  return radius / Math.sin(half);
}

/** Spends the depth buffer on what the scene fills, from wherever it is seen. */
export function fitDepthRange(camera: PerspectiveCamera, scene: Sphere, focusDistance: number) {
  camera.far = 2 * (camera.position.distanceTo(scene.center) + 4 * scene.radius);
  camera.near = Math.max(focusDistance / 100, camera.far / 1e6);
  camera.updateProjectionMatrix();
}

/** Returns the shape of a camera's picture, if the file fixes that. */
export const aspectOf = ({ perspective, orthographic }: GLTF.ICamera) =>
  orthographic ? Math.abs(orthographic.xmag / orthographic.ymag) : perspective?.aspectRatio;

/** As the specification says, the node's scale has no effect on the view. */
export function cameraOf(
  given: GLTF.ICamera,
  world: Matrix4,
  aspect: number,
  far: number,
): ViewCamera {
  const { perspective: p = { yfov: 1, znear: 0.1 }, orthographic: o } = given;
  const camera = o
    ? new OrthographicCamera(-o.xmag, o.xmag, o.ymag, -o.ymag, o.znear, o.zfar)
    : new PerspectiveCamera(MathUtils.radToDeg(p.yfov), aspect, p.znear, p.zfar ?? far);
  camera.position.setFromMatrixPosition(world);
  camera.up.transformDirection(world);
  camera.lookAt(new Vector3(0, 0, -1).transformDirection(world).add(camera.position));
  camera.updateMatrixWorld();
  return camera;
}
