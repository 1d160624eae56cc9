// The three ways in which a mesh is drawn: once, skinned, or at many places in one call.

import { Bone, InstancedMesh, Matrix4, type Object3D, Skeleton, SkinnedMesh, Mesh } from "three";

import type { Skin } from "../solver/types.ts";
import type { Primitive } from "./library.ts";
import type { Pose } from "./pose.ts";

export interface Placement {
  node: number;
  instance?: number;
}

export interface Part {
  objects: Object3D[];
  place(pose: Pose): void;
  /** Returns the node that one of its objects, or an instance of that, stands for. */
  nodeOf(object: Object3D, instanceId?: number): number;
  dispose?(): void;
}

/** Poses give world matrices, so three.js must not work out its own. */
function placedByHand<T extends Object3D>(object: T): T {
  object.matrixAutoUpdate = object.matrixWorldAutoUpdate = false;
  return object;
}

function setWeights(objects: Primitive[], weights: number[] = []) {
  for (const { morphTargetInfluences: influences } of objects) {
    influences?.forEach((_, target) => (influences[target] = weights[target] ?? 0));
  }
}

/** A mesh that has a skin on another node has none here. */
const rigidCopy = (primitive: Primitive) =>
  primitive instanceof SkinnedMesh
    ? (new Mesh(primitive.geometry, primitive.material) as Primitive)
    : primitive.clone();

export function single(
  primitives: Primitive[],
  { node, instance }: Placement,
  weights?: number[],
): Part {
  const objects = primitives.map((primitive) => placedByHand(rigidCopy(primitive)));
  return {
    objects,
    nodeOf: () => node,
    place(pose) {
      for (const object of objects) pose.world(node, instance, object.matrixWorld);
      setWeights(objects, pose.weights.get(node) ?? weights);
    },
  };
}

export function skinned(
  primitives: Primitive[],
  node: number,
  skin: Skin,
  weights?: number[],
): Part {
  const { joints, inverseBinds } = skin;
  const inverseOf = (i: number) =>
    inverseBinds ? new Matrix4().fromArray(inverseBinds, 16 * i) : new Matrix4();
  const skeleton = new Skeleton(
    joints.map(() => new Bone()),
    joints.map((_, i) => inverseOf(i)),
  );
  const objects = primitives.map(({ geometry, material }) => {
    const mesh = placedByHand(new SkinnedMesh(geometry, material));
    mesh.bind(skeleton, new Matrix4());
    mesh.frustumCulled = false;
    return mesh;
  });
  return {
    objects,
    nodeOf: () => node,
    place(pose) {
      skeleton.bones.forEach((bone, i) => pose.world(joints[i]!, undefined, bone.matrixWorld));
      setWeights(objects, pose.weights.get(node) ?? weights);
    },
    dispose: () => skeleton.dispose(),
  };
}

/** Mirrored placements wind the other way, so they are drawn by a mirrored object of their own. */
export function batched(primitives: Primitive[], placements: Placement[]): Part {
  const sides = [1, -1].map((sign) => {
    const meshes = primitives.map(({ geometry, material }) =>
      placedByHand(new InstancedMesh(geometry, material, placements.length)),
    );
    for (const mesh of meshes) {
      mesh.instanceMatrix = meshes[0]!.instanceMatrix;
      mesh.frustumCulled = false;
    }
    return { sign, meshes, nodes: [] as number[], world: new Matrix4(), inverse: new Matrix4() };
  });
  const objects = sides.flatMap(({ meshes }) => meshes);
  return {
    objects,
    nodeOf: (object, instanceId = 0) =>
      sides.find(({ meshes }) => meshes.includes(object as never))!.nodes[instanceId]!,
    place(pose) {
      // Instances have 32 bits, so they are measured from one of them and not from the origin.
      const anchor = pose.origin(placements[0]!.node);
      for (const side of sides) {
        side.inverse.copy(side.world.makeScale(side.sign, 1, 1).setPosition(anchor)).invert();
        side.nodes = [];
      }
      const matrix = new Matrix4();
      for (const { node, instance } of placements) {
        const side = sides[pose.world(node, instance, matrix).determinant() < 0 ? 1 : 0]!;
        side.meshes[0]!.setMatrixAt(side.nodes.push(node) - 1, matrix.premultiply(side.inverse));
      }
      for (const { meshes, nodes, world } of sides) {
        for (const mesh of meshes) {
          mesh.matrixWorld.copy(world);
          mesh.count = nodes.length;
          mesh.visible = nodes.length > 0;
          mesh.instanceMatrix.needsUpdate = true;
        }
      }
    },
    dispose: () => objects.forEach((mesh) => mesh.dispose()),
  };
}
