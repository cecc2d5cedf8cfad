// Small tools for drawing. interactive_map.py joins the scripts of this folder into one module.
// Words reach the page only as text, never as markup.

// Matplotlib's markers, as corners, turn in degrees, and how far every second corner is drawn in.
const MARKS = {
  "*": [10, 0, 0.45], D: [4, 0], d: [4, 0, 0.6], o: [12, 0], s: [4, 45], h: [6, 0], H: [6, 30],
  "^": [3, 0], v: [3, 180], "<": [3, 270], ">": [3, 90], p: [5, 0], P: [8, 0, 0.4],
  X: [8, 45, 0.4], ".": [6, 0],
};

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const norm = (x, y) => Math.sqrt(x * x + y * y); // Math.hypot is many times slower.
const distance = (a, b) => norm(a[0] - b[0], a[1] - b[1]);
const paint = colour => (colour === "#222222" ? "currentColor" : colour); // Ink follows the theme.
const fontSize = element => parseFloat(getComputedStyle(element).fontSize);

function add(parent, tag, attributes = {}, text = "") {
  const space = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  const node = parent.appendChild(document.createElementNS(space, tag));
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return node;
}

const line = (parent, points, look) =>
  add(parent, "path", { d: `M${points.join("L")}`, fill: "none", stroke: "#888", ...look });

const write = (parent, text, x, y, anchor = "middle", look = {}) =>
  add(parent, "text", { x, y, dy: "0.33em", "text-anchor": anchor, ...look }, text);

/** An arrow that stops `short` of its end, where a dot is. */
function arrow(parent, [x, y], [u, v], colour, short) {
  const angle = Math.atan2(y - v, x - u);
  const back = (far, turn = 0) => [u + far * Math.cos(angle + turn), v + far * Math.sin(angle + turn)];
  const look = { class: "arrow", stroke: paint(colour), "stroke-width": 2.2 };
  line(parent, [[x, y], back(short), back(2 * short, 0.22), back(short), back(2 * short, -0.22)], look);
}

/** Marks the points. One path for a whole class keeps thousands of dots quick. */
function stamp(parent, { mark, colour }, points, size, look = {}) {
  const [count, turn, inner = 1] = MARKS[mark];
  const radius = size * (mark === "." ? 0.8 : count < 5 || inner < 1 ? 1.3 : 1);
  const corner = i => [Math.sin, a => -Math.cos(a)].map(
    part => part(2 * Math.PI * (i / count + turn / 360)) * radius * (i % 2 ? inner : 1));
  const steps = Array.from({ length: count - 1 }, (_, i) =>
    corner(i + 1).map((value, axis) => (value - corner(i)[axis]).toFixed(2))).join(" ");
  const [dx, dy] = corner(0);
  const d = points.map(([x, y]) => `M${(x + dx).toFixed(1)},${(y + dy).toFixed(1)}l${steps}z`);
  add(parent, "path", { d: d.join(""), fill: paint(colour), ...look });
}

/** Round numbers from low to high, with at most `steps` steps over that range. */
function ticks(low, high, steps) {
  const rough = (high - low) / clamp(steps, 2, 5), power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find(factor => factor * power >= rough), found = [];
  for (let i = Math.ceil(low / step); i * step <= high; i++) found.push(+(i * step).toPrecision(8));
  return found;
}
