// Results as Markdown.

/** Ten times the input may cost this many times as much. */
const mostGrowth = { cpuSeconds: 20, mebibytes: 12 };

export const digits = (value) =>
  value < 100 ? String(Number(value.toPrecision(3))) : Math.round(value).toLocaleString("en-US");
const duration = (seconds) =>
  seconds < 1 ? `${digits(seconds * 1000)} ms` : `${digits(seconds)} s`;
const memory = (mebibytes) => `${digits(mebibytes)} MiB`;
const ratio = (value) => `${digits(value)} ×`;
const verdict = (met) => (met ? "met" : "**not met**");

function fact(value) {
  if (typeof value === "boolean") return value ? "yes" : "**no**";
  return value < 1e-4 ? "< 0.0001" : digits(value);
}

function table(header, rows) {
  const alignment = header.map((_, column) => (column === 0 ? "---" : "--:"));
  return [header, alignment, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function resultTable(results) {
  const [ours] = results;
  const row = (label, cell) => [label, ...results.map(cell)];
  const ratios = [
    row("Time over gltfaim's", ({ seconds }) => ratio(seconds / ours.seconds)),
    row("Memory over gltfaim's", ({ mebibytes }) => ratio(mebibytes / ours.mebibytes)),
  ];
  return table(
    row("", ({ name }) => name),
    [
      row("Time", ({ seconds }) => duration(seconds)),
      row("Peak memory", ({ mebibytes }) => memory(mebibytes)),
      ...(results.length > 1 ? ratios : []),
      ...Object.keys(ours.facts).map((label) =>
        row(label, ({ facts }) => (label in facts ? fact(facts[label]) : "")),
      ),
    ],
  );
}

/** gltfaim's command, every contender's figures, and each floor whose rival ran. */
export function comparison(results, floors) {
  const [ours] = results;
  const floorRows = floors.flatMap(({ claim, subject = ours.name, rival, figure, holds }) => {
    const pair = [subject, rival].map((wanted) => results.find(({ name }) => name === wanted));
    if (pair.includes(undefined)) return [];
    const measured = figure(...pair);
    return [[claim, digits(measured), verdict(holds(measured))]];
  });
  return [
    `\`gltfaim ${ours.command.slice(1).join(" ")}\``,
    resultTable(results),
    ...(floorRows.length > 0 ? [table(["Floor", "Measured", ""], floorRows)] : []),
  ].join("\n\n");
}

/** One row for each workload, from gltfaim's results at its usual and its grown size. */
export function growthTable(workloads) {
  const rows = workloads.map(({ name, title, usual, grown }) => {
    const growth = (key) => grown[key] / usual[key];
    const cell = (key, show) => `${show(usual[key])} → ${show(grown[key])} (${ratio(growth(key))})`;
    const inStep = Object.entries(mostGrowth).every(
      ([key, most]) => growth(key) <= (most * growth("size")) / 10,
    );
    const cells = [cell("size", digits), cell("cpuSeconds", duration), cell("mebibytes", memory)];
    return [`**${name}**: ${title}`, ...cells, verdict(inStep)];
  });
  const bound = `Within ${mostGrowth.cpuSeconds} × and ${mostGrowth.mebibytes} ×`;
  return table(["Workload", "Size", "CPU time", "Peak memory", bound], rows);
}
