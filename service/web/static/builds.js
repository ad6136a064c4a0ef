// The builds, and the nightly trend.

import { call } from "./api.js";
import { count, h, note, svg, table, when } from "./dom.js";

export async function buildsView() {
  const [{ builds }, { runs = [] }] = await Promise.all([call("ListBuilds"), call("ListEvaluations")]);
  const rows = builds.map(({ id, active, createTime, summary }) => [
    [id, active && h("b", {}, " active")], when(createTime), count(summary.documents), count(summary.tokens),
    count(summary.terms), count(summary.multi_word_terms),
    Object.entries(summary.skipped ?? {}).map(([cause, number]) => `${count(number)} ${cause}`).join(", "),
  ]);
  const { problems = [] } = builds.find(({ active }) => active)?.summary ?? {};
  return h("article", {},
    h("h1", {}, "Builds"),
    table(["Build", "Made", "Documents", "Tokens", "Words", "Multi-word terms", "Skipped"], rows),
    problems.map((problem) => h("p", { class: "warning" }, problem)),
    h("h2", {}, "Nightly trend"),
    runs.length ? trend(runs) : note("No run yet. Score the service with: termspace-eval nightly --config nightly.toml"));
}

function trend(runs) {
  const { scores = [], passed, runTime, build } = runs.at(-1);
  const rankings = [...new Set(scores.map(({ ranking }) => ranking))];
  const series = (dataset, ranking) => runs.flatMap((run) =>
    (run.scores ?? []).filter((s) => s.dataset === dataset && s.ranking === ranking).map(({ value = 0 }) => value));
  const datasets = new Map(scores.map(({ dataset, measure }) => [dataset, measure]));
  return [
    h("p", { class: passed ? "note" : "warning" },
      `The last of ${runs.length} runs, on build ${build}, ${when(runTime)}: ${passed ? "passed" : "a regression"}.`),
    table(["Dataset", "Measure", ...rankings],
      [...datasets].map(([dataset, measure]) => [dataset, measure, ...rankings.map((r) => sparkline(series(dataset, r)))])),
  ];
}

function sparkline(values) {
  if (!values.length) return "";
  const [low, high] = [Math.min(...values) - 0.02, Math.max(...values) + 0.02];
  const points = values.map((value, at) => [3 + (74 * at) / Math.max(values.length - 1, 1), 20 - (18 * (value - low)) / (high - low)]);
  const [cx, cy] = points.at(-1);
  const description = `from ${values[0].toFixed(3)} to ${values.at(-1).toFixed(3)}`;
  return [values.at(-1).toFixed(3), svg("svg", { class: "sparkline", viewBox: "0 0 80 22", role: "img", "aria-label": description },
    svg("polyline", { points: points.join(" ") }), svg("circle", { cx, cy, r: 2 }))];
}
