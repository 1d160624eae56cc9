// The hill sample gives the same seating after glTF-Transform has compressed it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { NodeIO } from "@gltf-transform/core";
import {
  ALL_EXTENSIONS,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMeshQuantization,
} from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { MeshoptDecoder, MeshoptEncoder } from "meshoptimizer";
import { MathUtils, Quaternion, Vector3 } from "three";

import { readSceneJson, SAMPLES, scratchFolder } from "./support/files.js";
import { assertAtMost, degreesBetweenRotations } from "./support/measure.js";
import { applyRecipe } from "./support/program.js";
import { assertNoNewProblems } from "./support/validator.js";

const HILL = join(SAMPLES, "hill.glb");
const TERRAIN_SIZE = 16;
const TERRAIN_CELL = TERRAIN_SIZE / 36;
const POSITION_BITS = 16;

// Rounding moves a vertex by half a step along each axis, on slopes of under 45°.
const STEP = TERRAIN_SIZE / 2 ** POSITION_BITS;
const MAX_SHIFT = 2 * STEP;
const MAX_TILT_DEGREES = MathUtils.radToDeg((2 * MAX_SHIFT) / TERRAIN_CELL);

await Promise.all([MeshoptDecoder.ready, MeshoptEncoder.ready]);
const io = new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies({
  "draco3d.decoder": await draco.createDecoderModule(),
  "draco3d.encoder": await draco.createEncoderModule(),
  "meshopt.decoder": MeshoptDecoder,
  "meshopt.encoder": MeshoptEncoder,
});

const nodesOf = (document, pattern) =>
  document
    .getRoot()
    .listNodes()
    .filter((node) => pattern.test(node.getName()));

function compressWithDraco(document) {
  document
    .createExtension(KHRDracoMeshCompression)
    .setRequired(true)
    .setEncoderOptions({ quantizationBits: { POSITION: POSITION_BITS } });
}

/** Stores the terrain as normalised integers that its node scales back, as optimisers do. */
function compressWithMeshopt(document) {
  const [terrain] = nodesOf(document, /^Terrain$/);
  const positions = terrain.getMesh().listPrimitives()[0].getAttribute("POSITION");
  const half = TERRAIN_SIZE / 2;
  const quantize = (value) => Math.round((value / half) * (2 ** (POSITION_BITS - 1) - 1));
  positions.setArray(Int16Array.from(positions.getArray(), quantize)).setNormalized(true);
  terrain.setScale([half, half, half]);
  document.createExtension(KHRMeshQuantization).setRequired(true);
  document.createExtension(EXTMeshoptCompression).setRequired(true);
}

/** The position and rotation of every rock, tree and bush. */
async function posesIn(path) {
  const document = await io.read(path);
  const pose = (position, rotation) => ({
    position: new Vector3(...position),
    rotation: new Quaternion(...rotation),
  });
  const props = nodesOf(document, /^(Rock|Tree)_/);
  const bushes = nodesOf(document, /^Bushes$/)[0].getExtension("EXT_mesh_gpu_instancing");
  const [positions, rotations] = ["TRANSLATION", "ROTATION"].map((key) => bushes.getAttribute(key));
  return [
    ...props.map((node) => pose(node.getTranslation(), node.getRotation())),
    ...Array.from({ length: positions.getCount() }, (_, index) =>
      pose(positions.getElement(index, []), rotations.getElement(index, [])),
    ),
  ];
}

for (const [extension, compress] of Object.entries({
  KHR_draco_mesh_compression: compressWithDraco,
  EXT_meshopt_compression: compressWithMeshopt,
})) {
  test(`${extension} changes the seating only by its quantisation`, async (t) => {
    const folder = scratchFolder(t);
    const compressed = join(folder, "compressed.glb");
    const document = await io.read(HILL);
    compress(document);
    await io.write(compressed, document);
    assert.ok(readSceneJson(compressed).extensionsRequired.includes(extension));

    const output = applyRecipe("hill.yaml", compressed, join(folder, "seated.glb"));

    const actual = await posesIn(output);
    const expected = await posesIn(applyRecipe("hill.yaml", HILL, join(folder, "plain.glb")));
    assert.equal(actual.length, 60);
    assert.notDeepEqual(actual, await posesIn(compressed), "nothing was seated");
    for (const [index, { position, rotation }] of actual.entries()) {
      const tilt = degreesBetweenRotations(rotation, expected[index].rotation);
      assertAtMost(position.distanceTo(expected[index].position), MAX_SHIFT, `shift of ${index}`);
      assertAtMost(tilt, MAX_TILT_DEGREES, `tilt of ${index}`);
    }
    await assertNoNewProblems(compressed, output);
  });
}
