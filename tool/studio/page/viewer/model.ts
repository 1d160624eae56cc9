// A scene's meshes, ready to be drawn in any pose. They are made once, so an edit only moves them.

import {
  Box3,
  Group,
  Matrix4,
  Mesh,
  type Object3D,
  type Raycaster,
  SkinnedMesh,
  Sphere,
} from "three";

import { NONE, type Opened } from "../solver/types.ts";
import type { Library, Primitive } from "./library.ts";
import { batched, type Part, type Placement, single, skinned } from "./parts.ts";
import type { Pose } from "./pose.ts";

/** A mesh at more places than this is drawn in one call. */
const MOST_SINGLES = 16;

const canBatch = (primitive: Primitive) =>
  primitive instanceof Mesh && !primitive.morphTargetInfluences;

export class Model {
  readonly group = new Group();
  readonly #parts: Part[] = [];
  readonly #partOf = new Map<Object3D, Part>();
  readonly #skinned = new Map<number, SkinnedMesh[]>();
  readonly #boxes = new Map<number, Box3>();

  constructor(private readonly scene: Opened & { library: Library }) {
    const { contents, library } = scene;
    const rigid = new Map([...library.keys()].map((mesh) => [mesh, [] as Placement[]]));
    contents.meshes.forEach((mesh, node) => {
      const primitives = library.get(mesh);
      const skin = contents.skins.get(node);
      if (skin && primitives?.every((primitive) => primitive instanceof SkinnedMesh)) {
        const part = this.#add(skinned(primitives, node, skin, contents.weights.get(node)));
        this.#skinned.set(node, part.objects as SkinnedMesh[]);
      } else {
        for (const placement of this.#placementsOf(node)) rigid.get(mesh)?.push(placement);
      }
    });
    for (const [mesh, placements] of rigid) {
      const primitives = library.get(mesh)!;
      const box = new Box3();
      for (const { geometry } of primitives) {
        if (!geometry.boundingBox) geometry.computeBoundingBox();
        box.union(geometry.boundingBox!);
      }
      this.#boxes.set(mesh, box);
      if (placements.length > MOST_SINGLES && primitives.every(canBatch)) {
        this.#add(batched(primitives, placements));
      } else {
        for (const at of placements)
          this.#add(single(primitives, at, contents.weights.get(at.node)));
      }
    }
  }

  place(pose: Pose) {
    for (const part of this.#parts) part.place(pose);
    // These would be worked out vertex by vertex. A sphere around everything defers that to a pick.
    for (const object of this.#partOf.keys()) {
      if ("boundingSphere" in object) object.boundingSphere = new Sphere(undefined, Infinity);
    }
  }

  /** Returns the node whose mesh the ray meets first. */
  pick(raycaster: Raycaster): number | undefined {
    const [hit] = raycaster.intersectObjects(this.group.children.filter((o) => o instanceof Mesh));
    return hit && this.#partOf.get(hit.object)?.nodeOf(hit.object, hit.instanceId);
  }

  /** Returns the box around the meshes of some nodes, in the axes that `fromWorld` leads to. */
  bounds(pose: Pose, nodes: Iterable<number>, fromWorld = new Matrix4()): Box3 {
    const [whole, box, matrix] = [new Box3(), new Box3(), new Matrix4()];
    for (const node of nodes) {
      const own = this.#boxes.get(this.scene.contents.meshes[node] ?? NONE);
      const skins = this.#skinned.get(node);
      for (const mesh of skins ?? []) {
        whole.union(box.setFromObject(mesh, true).applyMatrix4(fromWorld));
      }
      for (const { instance } of own && !skins ? this.#placementsOf(node) : []) {
        pose.world(node, instance, matrix).premultiply(fromWorld);
        whole.union(box.copy(own!).applyMatrix4(matrix));
      }
    }
    return whole;
  }

  dispose() {
    for (const part of this.#parts) part.dispose?.();
  }

  #placementsOf(node: number): Placement[] {
    const matrices = this.scene.graph.instances.get(node);
    if (!matrices) return [{ node }];
    return Array.from({ length: matrices.length / 16 }, (_, instance) => ({ node, instance }));
  }

  #add(part: Part) {
    this.#parts.push(part);
    for (const object of part.objects) {
      this.#partOf.set(object, part);
      this.group.add(object);
    }
    return part;
  }
}
