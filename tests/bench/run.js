// The benchmark's command line. Tables go to stdout, progress to stderr.

import { cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";

import { enterWorkload } from "./cache.js";
import { buildFolder } from "./contenders.js";
import { bakingShapes } from "./growth/baking.js";
import { restingShapes } from "./growth/resting.js";
import { race } from "./race.js";
import { comparison, growthTable } from "./report.js";
import { accuracy } from "./workloads/accuracy.js";
import { aim } from "./workloads/aim.js";
import { bake } from "./workloads/bake.js";
import { batch } from "./workloads/batch.js";
import { cars } from "./workloads/cars.js";
import { chain } from "./workloads/chain.js";
import { crowd } from "./workloads/crowd.js";
import { feet } from "./workloads/feet.js";
import { large } from "./workloads/large.js";
import { nearest } from "./workloads/nearest.js";
import { rules } from "./workloads/rules.js";
import { scan } from "./workloads/scan.js";
import { small } from "./workloads/small.js";
import { terrain } from "./workloads/terrain.js";

/**
 * @typedef {object} Workload
 * @property {number} size What --scale multiplies: nodes, megabytes, seconds or scenes.
 * @property {boolean} [fixedSize] The size is the point, so it is neither scaled nor grown.
 * @property {number} [maxSize] The most that the file format allows.
 * @property {number} [runsFactor] Multiplies --runs, where one run is too short to be steady.
 * @property {(size: number) => string} title
 * @property {(size: number) => void} generate Writes the inputs into the working folder.
 * @property {import('./contenders.js').Contender[]} contenders gltfaim comes first.
 * @property {import('./floors.js').Floor[]} [floors]
 */

/** @type {Record<string, Workload>} */
const races = {
  aim,
  large,
  small,
  rules,
  nearest,
  chain,
  terrain,
  feet,
  scan,
  bake,
  cars,
  crowd,
  batch,
  accuracy,
};
/** These have no peers, and always run at two sizes. */
const shapes = { ...bakingShapes, ...restingShapes };
const workloads = { ...races, ...shapes };

const listed = (some) =>
  Object.entries(some)
    .map(([name, { title, size }]) => `  ${name.padEnd(12)} ${title(size)}`)
    .join("\n");

const usage = `Usage: node tests/bench/run.js [options] [workload...]

Times gltfaim beside its peers, checks every result, and prints Markdown tables.
A wrong result fails the run; a floor that is not met is only reported.

Workloads (default: all):
${listed(races)}

Workloads that show growth, at this size and at ten times it:
${listed(shapes)}

Options:
  --scale N    Multiply each size by N (default: 1)
  --runs N     Take the best of N runs; what is slow runs once (default: 5)
  --no-peers   Run gltfaim alone
  --growth     Run gltfaim alone, at each size and at ten times it
  --dir DIR    Keep the generated workloads here (default: build/bench)
  --help       Show this text

Environment:
  GLTFAIM         The program (default: build/bin/gltfaim)
  GLTFAIM_PACKAGE The npm package (default: build/npm/package)
  TINYGLTF_COPY   The tinygltf peer (default: build/bin/tinygltf_copy)`;

function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      scale: { type: "string", default: "1" },
      runs: { type: "string", default: "5" },
      "no-peers": { type: "boolean" },
      growth: { type: "boolean" },
      dir: { type: "string", default: resolve(buildFolder, "bench") },
      help: { type: "boolean" },
    },
  });
  const positive = (flag) => {
    if (Number(values[flag]) > 0) return Number(values[flag]);
    throw new Error(`--${flag} takes a positive number, not '${values[flag]}'`);
  };
  const unknown = positionals.find((name) => !Object.hasOwn(workloads, name));
  if (unknown) throw new Error(`no workload is named '${unknown}'; --help lists them`);
  return {
    names: positionals.length > 0 ? positionals : Object.keys(workloads),
    scale: positive("scale"),
    runs: positive("runs"),
    peers: !values["no-peers"],
    growth: values.growth,
    dir: resolve(values.dir),
    help: values.help,
  };
}

function measure(name, contenders, { scale, runs, dir }) {
  const workload = workloads[name];
  const { fixedSize, maxSize = Infinity, runsFactor = 1 } = workload;
  const size = Math.min(Math.ceil(workload.size * (fixedSize ? 1 : scale)), maxSize);
  console.error(`${name}: ${workload.title(size)}`);
  enterWorkload(resolve(dir, `${name}-${size}`), () => workload.generate(size));
  return { size, results: race(contenders, size, runs * runsFactor) };
}

function printComparisons(names, options) {
  for (const name of names) {
    const { title, contenders, floors = [] } = workloads[name];
    const entrants = contenders.filter(({ peer }) => options.peers || !peer);
    const { size, results } = measure(name, entrants, options);
    console.log(`\n### ${title(size)}\n\n${comparison(results, floors)}`);
  }
}

function printGrowth(names, options) {
  const growing = names.filter((name) => !workloads[name].fixedSize);
  if (growing.length === 0) return;
  const rows = growing.map((name) => {
    const [usual, grown] = [options.scale, 10 * options.scale].map((scale) => {
      const alone = workloads[name].contenders.slice(0, 1);
      const { size, results } = measure(name, alone, { ...options, scale });
      return { size, ...results[0] };
    });
    return { name, title: workloads[name].title(grown.size), usual, grown };
  });
  console.log(`\n### Growth\n\n${growthTable(rows)}`);
}

try {
  const options = readOptions();
  if (options.help) {
    console.log(usage);
  } else {
    console.log(`${cpus().length} × ${cpus()[0].model}, Node.js ${process.versions.node}.`);
    const isGrown = (name) => options.growth || name in shapes;
    printComparisons(
      options.names.filter((name) => !isGrown(name)),
      options,
    );
    printGrowth(options.names.filter(isGrown), options);
  }
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
