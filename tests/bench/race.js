// Runs contenders as whole processes, and measures their time and peak memory.

import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";

import { outputFolder } from "./files.js";

/** A contender that takes longer than this runs once: noise is then a small share of its time. */
const slowSeconds = 3;

// GNU time counts in steps of 10 ms, and starting a process from Node.js takes longer than the
// quickest runs. So a shell holds the stopwatch; its own 3 MiB are the least memory ever shown.
const stopwatch = 'start=$EPOCHREALTIME; "$@" >/dev/null && echo "$start $EPOCHREALTIME" && times';

function time(command) {
  const args = ["--format=%M", "bash", "-c", stopwatch, "stopwatch", ...command];
  const { error, status, stdout, stderr } = spawnSync("/usr/bin/time", args, {
    encoding: "utf8",
    env: { ...process.env, LC_ALL: "C" },
  });
  if (error) throw error;
  if (status !== 0) throw new Error(`'${command.join(" ")}' failed:\n${stderr}`);
  const [wall, , children] = stdout.split("\n");
  const [start, end] = wall.split(" ").map(Number);
  const cpuSeconds = [...children.matchAll(/(\d+)m([\d.]+)s/g)].reduce(
    (sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds),
    0,
  );
  const kibibytes = Number(stderr.trimEnd().split("\n").at(-1));
  return { seconds: end - start, cpuSeconds, mebibytes: kibibytes / 1024 };
}

function verify({ name, check }, size) {
  try {
    return check(size) ?? {};
  } catch (cause) {
    const where = `${process.cwd()}/${outputFolder}`;
    throw new Error(`${name} left a wrong result in ${where}: ${cause.message}`, { cause });
  }
}

/**
 * Gives each contender's best time, its highest peak of memory, and the facts that its check found
 * in its first output. They take turns, so that a busy moment does not fall on one alone.
 */
export function race(contenders, size, runs) {
  const results = contenders.map((contender) => ({
    ...contender,
    seconds: Infinity,
    cpuSeconds: Infinity,
    mebibytes: 0,
  }));
  const removeOutput = () => rmSync(outputFolder, { recursive: true, force: true });
  removeOutput();
  for (let run = 0; run < runs; run++) {
    for (const result of results) {
      if (run > 0 && result.seconds > slowSeconds) continue;
      mkdirSync(outputFolder);
      const { seconds, cpuSeconds, mebibytes } = time(result.command);
      result.seconds = Math.min(result.seconds, seconds);
      result.cpuSeconds = Math.min(result.cpuSeconds, cpuSeconds);
      result.mebibytes = Math.max(result.mebibytes, mebibytes);
      result.facts ??= verify(result, size);
      removeOutput();
    }
  }
  return results;
}
