// Places labels at every zoom. label_placement.py, for the still picture, keeps the same gaps and forbids
// the same overlaps, but tries other spots: 16 directions, and longer leaders.
// A box is its centre x, y and its half-size w, h. A dot is its place `at` and its radius.

const OWN_GAP = 2, OTHER_GAP = 7; // From a label to the edge of its own dot, and of any other.
const HOURS = [0, 6, 1, 5, 7, 11, 9, 3, 2, 4, 8, 10]; // Beside a dot is better than above or below.
const HALF_HOURS = [...HOURS, ...HOURS.map(hour => hour + 0.5)];
const around = (lengths, hours = HOURS) => lengths.flatMap(length => hours.map(hour =>
  ({ dx: Math.cos((hour * Math.PI) / 6), dy: Math.sin((hour * Math.PI) / 6), length })));
// A spot is a direction from the dot, and the length of the leader: the line to the label.
// At a slant there is always a leader, or the label could belong to any dot.
const BESIDE = around([0], [0, 6, 9, 3]), LEVEL = around([0], [0, 6]);
const NEAR = around([7, 14, 24, 36]), FAR = around([12, 22, 34, 48, 64, 84, 110, 140, 180], HALF_HOURS);

const gapTo = (box, at) =>
  norm(Math.max(Math.abs(at[0] - box.x) - box.w, 0), Math.max(Math.abs(at[1] - box.y) - box.h, 0));
const overlap = (a, b) => Math.abs(a.x - b.x) < a.w + b.w && Math.abs(a.y - b.y) < a.h + b.h;

function crosses([[x, y], [u, v]], box) {
  const [dx, dy] = [(u - x) / 2, (v - y) / 2];
  const span = { x: x + dx, y: y + dy, w: Math.abs(dx), h: Math.abs(dy) };
  const aside = Math.abs(dx * (box.y - span.y) - dy * (box.x - span.x));
  return overlap(span, box) && aside <= box.w * span.h + box.h * span.w;
}

/** Places labels greedily in a plane of this size, clear of its dots, its lines and the earlier labels. */
class LabelPlacer {
  constructor(size, dots, lines) {
    Object.assign(this, { size, dots, lines, labels: [] });
  }

  /** Whether a box is inside the plane, on no label or line, and well away from these dots. */
  isFree(box, dots = this.dots) {
    const { x, y, w, h } = box, [width, height] = this.size;
    return x >= w && y >= h && x + w <= width && y + h <= height
      && !dots.some(dot => gapTo(box, dot.at) < dot.radius + OTHER_GAP)
      && !this.labels.some(label => overlap(box, label))
      && !this.lines.some(ends => crosses(ends, box));
  }

  /** Puts a label at the first free spot. Only if it is `needed` may its leader pass other dots. */
  place(label, dot, spots, needed = false) {
    const others = this.dots.filter(other => distance(other.at, dot.at) > 1.5);
    const apart = needed ? [] : others.filter(other => distance(other.at, dot.at) > 2 * dot.radius);
    const solid = [...this.labels, ...apart.map(({ at: [x, y], radius }) => ({ x, y, w: radius, h: radius }))];
    for (const spot of spots) {
      const reach = dot.radius + OWN_GAP + spot.length;
      const tip = [dot.at[0] + spot.dx * reach, dot.at[1] + spot.dy * reach];
      // The label touches that tip with the side or corner that faces the dot.
      const [x, y] = [tip[0] + clamp(2 * spot.dx, -1, 1) * label.w, tip[1] + clamp(2 * spot.dy, -1, 1) * label.h];
      const placed = { ...label, x, y, spot, leader: spot.length ? [dot.at, tip] : null };
      if (!this.isFree(placed, others)) continue;
      if (placed.leader && solid.some(box => crosses(placed.leader, box))) continue;
      this.labels.push(placed);
      if (placed.leader) this.lines.push(placed.leader);
      return true;
    }
    return false;
  }

  /** For a label that has no free spot and must be there: it may cover lines and, failing that, dots. */
  force(label, dot) {
    const over = dots => Object.assign(new LabelPlacer(this.size, dots, []), { labels: this.labels });
    const placed = [this.dots, []].some(dots => over(dots).place(label, dot, [...BESIDE, ...NEAR], true));
    if (placed && this.labels.at(-1).leader) this.lines.push(this.labels.at(-1).leader);
    return placed;
  }

  /** A free corner for a box of this half-size, if there is one. */
  corner(w, h) {
    const [width, height] = this.size;
    const corners = [[width - w, h], [width - w, height - h - 2], [w + 4, h], [w + 4, height - h - 2]];
    return corners.find(([x, y]) => this.isFree({ x, y, w, h }));
  }
}
