// How the nightly scores have moved.

import { html } from "../../core/html.js";
import { counted, when } from "../../core/words.js";

export const OUTCOMES = {
  pass: "passed",
  regression: "a regression",
  accepted: "a regression that was accepted",
  unreachable: "the service was unreachable",
  error: "the run failed",
};
const WIDTH = 120;
const HEIGHT = 28;
const PADDING = 3;

/** `values` has a gap for each run without the score, and no line crosses a gap. */
function Sparkline({ values }) {
  const known = values.filter((value) => value !== undefined);
  const low = Math.min(...known) - 0.02;
  const high = Math.max(...known) + 0.02;
  const x = (at) => PADDING + ((WIDTH - 2 * PADDING) * at) / Math.max(values.length - 1, 1);
  const y = (value) => HEIGHT - PADDING - ((HEIGHT - 2 * PADDING) * (value - low)) / (high - low);
  const steps = values.map((value, at) => {
    if (value === undefined) return "";
    return values[at - 1] === undefined ? `M${x(at)} ${y(value)}h0` : `L${x(at)} ${y(value)}`;
  });
  const description = `from ${known[0].toFixed(3)} to ${known.at(-1).toFixed(3)} in ${counted(known.length, "run")}`;
  return html`
    <svg class="sparkline" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${description}>
      <path d=${steps.join("")} />
    </svg>
  `;
}

/** @param {{name: string, runs: pb.ListEvaluationsResponse.Run[]}} props */
function Dataset({ name, runs }) {
  const nights = runs.map(({ scores = [] }) => scores.filter(({ dataset }) => dataset === name));
  const latest = nights.findLast((scores) => scores.length);
  // A dataset's first score is the default model's, whatever that was called on the night.
  const lines = latest.map(({ ranking, value = 0 }, at) => {
    const scores = nights.map((night) => (at === 0 ? night[0] : night.find((score) => score.ranking === ranking)));
    return { ranking, value, values: scores.map((score) => score && (score.value ?? 0)) };
  });
  return html`
    <li class="card">
      <h3>
        ${name}
        <small>${latest[0].measure}</small>
      </h3>
      <ul class="trend">
        ${lines.map(({ ranking, value, values }, at) => html`
          <li>
            <span>
              ${ranking}${at === 0 && html`<span class="tag">default</span>`}
            </span>
            <${Sparkline} values=${values} />
            ${value.toFixed(3)}
          </li>
        `)}
      </ul>
    </li>
  `;
}

/** @param {{runs: pb.ListEvaluationsResponse.Run[]}} props */
export function Trend({ runs }) {
  const { passed, status, runTime, build } = runs.at(-1);
  const last = `The last of ${counted(runs.length, "run")}, ${when(runTime)}${build ? `, on build ${build}` : ""}`;
  const scored = runs.findLast(({ scores }) => scores)?.scores ?? [];
  const datasets = [...new Set(scored.map(({ dataset }) => dataset))];
  return html`
    <p class=${passed ? "note" : "warning"}>${last}: ${OUTCOMES[status]}.</p>
    <ul class="trends">
      ${datasets.map((name) => html`<${Dataset} key=${name} name=${name} runs=${runs} />`)}
    </ul>
  `;
}
