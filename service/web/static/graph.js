// The neighbourhood graph: neighbours on a ring around the term, and theirs on a wider one.

import { call } from "./api.js";
import { address, h, show, svg } from "./dom.js";

const [WIDTH, HEIGHT] = [720, 300];
const RADII = [0, 0.5, 0.94];
const STAGGER = 0.16;
const OUTER_NODES = 18;
const chosen = { model: "", kind: "KIND_DIRECTED" };

export async function graphOf(term) {
  const { models } = await call("ListModels");
  if (!models.some(({ name }) => name === chosen.model)) chosen.model = models[0].name;
  const picture = h("div");
  const draw = () => show(picture, async () => drawing(await call("Graph", { term, k: 7, depth: 2, ...chosen })));
  const choice = (key, name, options) =>
    h("select", { "aria-label": name, onchange: ({ target }) => ((chosen[key] = target.value), draw()) },
      options.map(([value, text]) => h("option", { value, selected: value === chosen[key] }, text)));
  await draw();
  return h("div", { class: "graph" },
    h("div", {},
      choice("model", "Model", models.map(({ name }) => [name, name])),
      choice("kind", "Kind of graph", ["directed", "symmetric", "mutual"].map((kind) => [`KIND_${kind.toUpperCase()}`, kind]))),
    picture);
}

function drawing({ nodes, edges: given = [] }) {
  const edges = given.map(({ source = 0, target = 0 }) => [source, target]);
  const joined = (id) => edges.filter((edge) => edge.includes(id)).map(([one, other]) => (one === id ? other : one));
  const ring = (depth) => [...nodes.keys()].filter((id) => nodes[id].depth === depth);
  const inner = ring(1).slice(0, 12);
  const anchor = (id) => inner.findIndex((near) => joined(id).includes(near));
  const outer = ring(2).filter((id) => anchor(id) >= 0)
    .sort((a, b) => joined(b).length - joined(a).length).slice(0, OUTER_NODES)
    .sort((a, b) => anchor(a) - anchor(b));
  const places = new Map([[0], inner, outer].flatMap((ids, depth) => ids.map((id, at) => {
    const angle = (2 * Math.PI * (at + 0.25)) / ids.length;
    // Near the top and the bottom labels stand side by side, so every other one steps inwards.
    const step = at % 2 && Math.abs(Math.sin(angle)) > 0.9 ? STAGGER : 0;
    const [x, y] = [0.93 * RADII[depth] * Math.cos(angle), (RADII[depth] - step) * Math.sin(angle)];
    return [id, [(WIDTH / 2) * (1 + x), (HEIGHT / 2) * (1 + y)]];
  })));
  const lines = edges.filter((edge) => edge.every((id) => places.has(id))).map((edge) => {
    const [[x1, y1], [x2, y2]] = edge.map((id) => places.get(id));
    return svg("line", { x1, y1, x2, y2, class: edge.includes(0) && "near" });
  });
  const labels = [...places].map(([id, [x, y]]) =>
    svg("a", { href: address({ term: nodes[id].term }) }, svg("text", { x, y, class: `depth-${nodes[id].depth ?? 0}` }, nodes[id].term)));
  return svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "group", "aria-label": "Neighbourhood graph" }, lines, labels);
}
