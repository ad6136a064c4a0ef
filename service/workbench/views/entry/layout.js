// Places for a graph's labels: each as near as it can be to its ring, and never on another.

const LABEL_HEIGHT = 26;
const RING_HEIGHT = 105;
const GOLDEN_ANGLE = 2.39996;

function overlaps(one, other) {
  return Math.abs(one.x - other.x) < (one.width + other.width) / 2 && Math.abs(one.y - other.y) < LABEL_HEIGHT;
}

/** The first free place on a spiral from the wanted one. The picture has a fixed width, but may grow in height. */
function freePlace(wanted, taken, pictureWidth) {
  const reach = Math.max(0, (pictureWidth - wanted.width) / 2);
  for (let step = 0; ; step += 1) {
    const distance = 5 * Math.sqrt(step);
    const x = Math.max(-reach, Math.min(reach, wanted.x + distance * Math.cos(step * GOLDEN_ANGLE)));
    const place = { ...wanted, x, y: wanted.y + distance * Math.sin(step * GOLDEN_ANGLE) };
    if (!taken.some((other) => overlaps(place, other))) return place;
  }
}

/** `nodes` are {depth, width}, the centre first and then by depth. `edges` are pairs of their indexes. */
export function layOut(nodes, edges, pictureWidth) {
  const deepest = Math.max(1, ...nodes.map(({ depth }) => depth));
  const angles = new Map([[0, 0]]);
  const anchorAngle = (id) => {
    const anchors = edges
      .filter((edge) => edge.includes(id))
      .flat()
      .filter((other) => nodes[other].depth < nodes[id].depth);
    return angles.get(Math.min(...anchors)) ?? 0;
  };
  for (let depth = 1; depth <= deepest; depth += 1) {
    const ring = [...nodes.keys()].filter((id) => nodes[id].depth === depth);
    const ordered = ring.map((id) => [id, anchorAngle(id)]).sort((one, other) => one[1] - other[1]);
    for (const [at, [id]] of ordered.entries()) angles.set(id, (2 * Math.PI * (at + 0.5)) / ring.length);
  }

  const places = [];
  nodes.forEach(({ depth, width }, id) => {
    const x = ((0.42 * pictureWidth * depth) / Math.max(deepest, 1.4)) * Math.cos(angles.get(id));
    const y = RING_HEIGHT * (depth && depth + 0.3) * Math.sin(angles.get(id));
    places.push(freePlace({ x, y, width }, places, pictureWidth));
  });
  const top = Math.min(...places.map(({ y }) => y)) - LABEL_HEIGHT;
  const bottom = Math.max(...places.map(({ y }) => y)) + LABEL_HEIGHT;
  return { places, viewBox: `${-pictureWidth / 2} ${top} ${pictureWidth} ${bottom - top}` };
}
