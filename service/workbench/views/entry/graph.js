// The neighbourhood graph: neighbours around the term, and theirs around those.

import { entryHref } from "../../core/address.js";
import { html, useLayoutEffect, useMemo, useRef, useState } from "../../core/html.js";
import { useAnswer } from "../../core/loading.js";
import { count, counted } from "../../core/words.js";
import { Cloud, whenLoaded } from "../../parts/basics.js";
import { Choice, chosen } from "../../parts/filters.js";
import { layOut } from "./layout.js";

const KINDS = [
  ["directed", "Its nearest"],
  ["symmetric", "Either is near the other"],
  ["mutual", "Each is near the other"],
];
const NEAREST = [
  ["7", "7 nearest"],
  ["4", "4 nearest"],
  ["12", "12 nearest"],
  ["20", "20 nearest"],
];
const DEPTHS = [
  ["2", "Two steps"],
  ["1", "One step"],
  ["3", "Three steps"],
];
const MOST_DRAWN = 100;
const FONTS = ["700 19px", "600 16px", "400 14px", "400 14px"];
const GAP = 14;

/** @param {pb.GraphResponse.Node} node */
function measured({ term, depth = 0 }) {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.font = `${FONTS[depth]} ${getComputedStyle(document.body).fontFamily}`;
  return { term, depth, width: context.measureText(term).width + GAP };
}

function useWidth(element) {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(Math.floor(contentRect.width)));
    observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return width;
}

/** @param {{graph: pb.GraphResponse, width: number}} props */
function Picture({ graph, width }) {
  const { nodes, edges, places, viewBox } = useMemo(() => {
    const drawn = graph.nodes.slice(0, MOST_DRAWN).map(measured);
    const pairs = (graph.edges ?? []).map(({ source = 0, target = 0 }) => [source, target]);
    const among = pairs.filter((pair) => Math.max(...pair) < drawn.length);
    return { nodes: drawn, edges: among, ...layOut(drawn, among, width) };
  }, [graph, width]);
  const [lit, setLit] = useState(0);
  return html`
    <svg viewBox=${viewBox} role="group" aria-label="Neighbourhood graph" onMouseLeave=${() => setLit(0)}>
      ${edges.map(([one, other]) => html`
        <line
          class=${[one, other].includes(lit) ? "lit" : ""}
          x1=${places[one].x}
          y1=${places[one].y}
          x2=${places[other].x}
          y2=${places[other].y}
        />
      `)}
      ${nodes.map(({ term, depth }, id) => html`
        <a href=${entryHref(term)} onMouseEnter=${() => setLit(id)} onFocus=${() => setLit(id)}>
          <text class="depth-${depth}" x=${places[id].x} y=${places[id].y}>${term}</text>
        </a>
      `)}
    </svg>
  `;
}

function Neighbourhood({ request }) {
  const answer = useAnswer("Graph", request);
  const element = useRef();
  const width = useWidth(element);

  /** @param {pb.GraphResponse} graph */
  function drawing(graph) {
    const neighbours = graph.nodes.length - 1;
    const rest = graph.nodes.slice(MOST_DRAWN);
    const drawn = rest.length ? `of which ${count(rest.length)} are listed under the picture` : "all drawn";
    return html`
      <p class="note">${counted(neighbours, "term")}, ${drawn}.</p>
      ${width > 0 && html`<${Picture} graph=${graph} width=${width} />`}
      <${Cloud} terms=${rest} />
    `;
  }

  return html`<div class="graph" ref=${element}>${whenLoaded(answer, drawing)}</div>`;
}

export function Graph({ entry }) {
  /** @param {pb.ListModelsResponse} answer */
  function withModels({ models }) {
    const rankings = models.map(({ name }) => [name, `Model: ${name}`]);
    /** @type {pb.GraphRequest} */
    const request = {
      term: entry.term,
      model: chosen("ranking", rankings),
      kind: /** @type {pb.GraphRequest.Kind} */ (`KIND_${chosen("kind", KINDS).toUpperCase()}`),
      k: Number(chosen("k", NEAREST)),
      depth: Number(chosen("depth", DEPTHS)),
    };
    return html`
      <div class="filters">
        <${Choice} name="Model" field="ranking" options=${rankings} />
        <${Choice} name="Kind of graph" field="kind" options=${KINDS} />
        <${Choice} name="Neighbours" field="k" options=${NEAREST} />
        <${Choice} name="Depth" field="depth" options=${DEPTHS} />
      </div>
      <${Neighbourhood} request=${request} />
    `;
  }
  return whenLoaded(useAnswer("ListModels", {}), withModels);
}
