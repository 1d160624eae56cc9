// What gltfaim promises: each floor compares its result with another contender's in the same run.

/**
 * @typedef {object} Floor
 * @property {string} claim
 * @property {string} rival The name of the contender that it is held against.
 * @property {string} [subject] The name of the contender that it is about, if not gltfaim.
 * @property {(ours: object, theirs: object) => number} figure
 * @property {(figure: number) => boolean} holds
 */

export const timesAsFast = (factor, rival) => ({
  claim: `At least ${factor} × the speed of ${rival}`,
  rival,
  figure: (ours, theirs) => theirs.seconds / ours.seconds,
  holds: (figure) => figure >= factor,
});

export const timeWithin = (factor, rival) => ({
  claim: `At most ${factor} × the time of ${rival}`,
  rival,
  figure: (ours, theirs) => ours.seconds / theirs.seconds,
  holds: (figure) => figure <= factor,
});

export const memoryWithin = (factor, rival) => ({
  claim: `At most ${factor} × the memory of ${rival}`,
  rival,
  figure: (ours, theirs) => ours.mebibytes / theirs.mebibytes,
  holds: (figure) => figure <= factor,
});

export const memoryUnder = (mebibytes) => ({
  claim: `Under ${mebibytes} MiB`,
  rival: "gltfaim",
  figure: (ours) => ours.mebibytes,
  holds: (figure) => figure < mebibytes,
});

export const smallerFact = (fact, rival) => ({
  claim: `${fact} under 1 × that of ${rival}`,
  rival,
  figure: (ours, theirs) => ours.facts[fact] / theirs.facts[fact],
  holds: (figure) => figure < 1,
});

/** Marks a floor as hoped for, not promised. */
export const goal = (floor) => ({ ...floor, claim: `${floor.claim} (goal)` });

/** Holds the npm package to a floor. */
export const forNpm = (floor) => ({ ...floor, subject: "npm", claim: `npm: ${floor.claim}` });
