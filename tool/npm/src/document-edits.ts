// Carries what gltfaim changes from a fixed copy of a document back into the document. The copy has
// the same nodes, scenes and clips in the same order, and may have more at the end.

import {
  type Accessor,
  type Animation,
  type AnimationChannel,
  type AnimationSampler,
  type Document,
  type ExtensionProperty,
  type GLTF,
  type Node,
  type Property,
  PropertyType,
  type Scene,
} from "@gltf-transform/core";

interface Instances extends ExtensionProperty {
  getAttribute(semantic: string): Accessor | null;
  setAttribute(semantic: string, accessor: Accessor): this;
}

function same<Item>(a: ArrayLike<Item>, b: ArrayLike<Item>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

const sameData = (a: Accessor | null, b: Accessor | null) =>
  same(a?.getArray() ?? [], b?.getArray() ?? []);

const sameKeys = (a: AnimationSampler, b: AnimationSampler) =>
  a.getInterpolation() === b.getInterpolation() &&
  sameData(a.getInput(), b.getInput()) &&
  sameData(a.getOutput(), b.getOutput());

function disposeIfUnused(property: Property | null, owner: PropertyType): void {
  if (property?.listParents().every((parent) => parent.propertyType === owner)) property.dispose();
}

class Copier {
  readonly #nodes = new Map<Node | null, Node>();
  readonly #accessors = new Map<Accessor, Accessor>();

  constructor(private readonly document: Document) {}

  /** `written` is what the copy was made from. Writing rounds, so only what differs is taken. */
  copyNodes(fixed: Node[], written: GLTF.INode[]): void {
    const own = this.document.getRoot().listNodes();
    for (const [i, from] of fixed.entries()) {
      const to = own[i] ?? this.document.createNode(from.getName()).setExtras(from.getExtras());
      const { translation = [0, 0, 0], rotation = [0, 0, 0, 1] } = written[i] ?? {};
      if (!same(from.getTranslation(), translation)) to.setTranslation(from.getTranslation());
      if (!same(from.getRotation(), rotation)) to.setRotation(from.getRotation());
      this.#copyInstances(from, to);
      this.#nodes.set(from, to);
    }
  }

  copyChildren(from: Node | Scene, to: Node | Scene): void {
    const children = from.listChildren().flatMap((child) => this.#nodes.get(child) ?? []);
    if (same(children, to.listChildren())) return;
    for (const child of to.listChildren()) to.removeChild(child);
    for (const child of children) to.addChild(child);
  }

  copyClip(from: Animation, to: Animation): void {
    const stale = new Set(to.listChannels());
    const own = new Map<Node | null, AnimationChannel[]>();
    for (const channel of stale) {
      own.set(channel.getTargetNode(), [...(own.get(channel.getTargetNode()) ?? []), channel]);
    }
    const unused: (AnimationSampler | null)[] = [];

    for (const wanted of from.listChannels()) {
      const node = this.#nodes.get(wanted.getTargetNode()) ?? null;
      const path = wanted.getTargetPath();
      if (!path) continue;
      let channel = own.get(node)?.find((it) => stale.has(it) && it.getTargetPath() === path);
      if (!channel) {
        channel = this.document.createAnimationChannel().setTargetNode(node).setTargetPath(path);
        to.addChannel(channel);
      }
      stale.delete(channel);
      const [keys, oldKeys] = [wanted.getSampler(), channel.getSampler()];
      if (!keys || (oldKeys && sameKeys(keys, oldKeys))) continue;
      const sampler = this.#sampler(keys);
      to.addSampler(sampler);
      channel.setSampler(sampler);
      unused.push(oldKeys);
    }

    for (const channel of stale) {
      unused.push(channel.getSampler());
      channel.dispose();
    }
    for (const sampler of new Set(unused)) {
      const accessors = [sampler?.getInput() ?? null, sampler?.getOutput() ?? null];
      disposeIfUnused(sampler, PropertyType.ANIMATION);
      for (const accessor of accessors) disposeIfUnused(accessor, PropertyType.ROOT);
    }
  }

  #copyInstances(fromNode: Node, toNode: Node): void {
    const from = fromNode.getExtension<Instances>("EXT_mesh_gpu_instancing");
    const to = toNode.getExtension<Instances>("EXT_mesh_gpu_instancing");
    if (!from || !to) return;
    for (const semantic of ["TRANSLATION", "ROTATION"]) {
      const [values, old] = [from.getAttribute(semantic), to.getAttribute(semantic)];
      if (!values || sameData(values, old)) continue;
      to.setAttribute(semantic, this.#accessor(values));
      disposeIfUnused(old, PropertyType.ROOT);
    }
  }

  #sampler(from: AnimationSampler): AnimationSampler {
    const [input, output] = [from.getInput(), from.getOutput()];
    return this.document
      .createAnimationSampler()
      .setInterpolation(from.getInterpolation())
      .setInput(input && this.#accessor(input))
      .setOutput(output && this.#accessor(output));
  }

  /** New data joins the first buffer, since a GLB can have only one. */
  #accessor(from: Accessor): Accessor {
    const known = this.#accessors.get(from);
    if (known) return known;
    const copy = this.document
      .createAccessor()
      .setBuffer(this.document.getRoot().listBuffers()[0] ?? this.document.createBuffer())
      .setType(from.getType())
      .setNormalized(from.getNormalized())
      .setArray(from.getArray());
    this.#accessors.set(from, copy);
    return copy;
  }
}

export function copyEdits(fixed: Document, document: Document, written: GLTF.INode[]): void {
  const [from, to] = [fixed.getRoot(), document.getRoot()];
  const copier = new Copier(document);
  copier.copyNodes(from.listNodes(), written);

  const parents = [...to.listNodes(), ...to.listScenes()];
  for (const [i, parent] of [...from.listNodes(), ...from.listScenes()].entries()) {
    copier.copyChildren(parent, parents[i] ?? document.createScene());
  }
  const clips = to.listAnimations();
  for (const [i, clip] of from.listAnimations().entries()) {
    const own = clips[i] ?? document.createAnimation(clip.getName()).setExtras(clip.getExtras());
    copier.copyClip(clip, own);
  }
}
