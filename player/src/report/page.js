// Shows what page.cpp has worked out. Text from a reel goes only into textContent and fillText.
"use strict";

/**
 * @typedef {{form: keyof typeof painters, layer: string, ink: string, fill: string, width: number, dashed: boolean}} Style
 * @typedef {[length: number, colour: string]} Stretch
 * @typedef {[style: number, ax: number, ay: number, bx: number, by: number, content?: string | Stretch[]]} Figure
 * @typedef {[style: string, depth: number, name: string, expected: string, actual: string]} Row
 * @typedef {number[]} Runs Pairs of a first place in a pool and a count.
 * @typedef {object} Page
 * @property {string} title
 * @property {string} headline
 * @property {boolean} faulty
 * @property {[width: number, height: number]} size
 * @property {number} first
 * @property {number} focus
 * @property {number} rate
 * @property {{tick: number, text: string, fault: boolean}[]} marks
 * @property {[purpose: string, command: string][]} commands
 * @property {Style[]} styles
 * @property {Figure[]} figures
 * @property {Row[]} rows
 * @property {{figures: Runs, faults: Runs, fields: Runs}[]} ticks
 */

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {Page} */
const page = JSON.parse(byId("data").textContent ?? "");
const canvas = /** @type {HTMLCanvasElement} */ (byId("scene"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
const last = page.first + page.ticks.length - 1;
/** @type {Set<string>} */
const hidden = new Set();
let tick = page.focus;
let timer = 0;

/** @type {(parent: HTMLElement, tag: string, text?: string, style?: string) => HTMLElement} */
const add = (parent, tag, text = "", className = "") =>
  parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));

/** @type {<T>(pool: T[], runs: Runs) => T[]} */
const pick = (pool, runs) => runs.flatMap((first, i) => (i % 2 ? [] : pool.slice(first, first + runs[i + 1])));

const finish = () => (pen.fill(), pen.stroke());

/** @satisfies {Record<string, (figure: Figure) => void>} */
const painters = {
  circle: ([, x, y, radius]) => (pen.arc(x, y, radius, 0, 2 * Math.PI), finish()),
  box: ([, ax, ay, bx, by]) => (pen.rect(ax, ay, bx - ax, by - ay), finish()),
  line: ([, ax, ay, bx, by]) => (pen.moveTo(ax, ay), pen.lineTo(bx, by), pen.stroke()),
  text([, x, y, , , text = ""]) {
    const width = pen.measureText(String(text)).width + 10;
    pen.fillRect(x - width / 2, y - 9, width, 18);
    pen.fillStyle = pen.strokeStyle;
    pen.fillText(String(text), x, y + 1);
  },
  pixels([, ax, ay, bx, by, content]) {
    const stretches = /** @type {Stretch[]} */ (content);
    const cell = (bx - ax) / stretches.reduce((sum, [length]) => sum + length, 0);
    const zoom = pen.getTransform().a;
    const snap = (/** @type {number} */ at) => Math.round(at * zoom) / zoom; // Or seams would show.
    for (const [length, colour] of stretches) {
      pen.fillStyle = colour;
      pen.fillRect(snap(ax), snap(ay), snap(ax + length * cell) - snap(ax), snap(by) - snap(ay));
      ax += length * cell;
    }
  },
};

/** @param {Figure[]} figures */
function paint(figures) {
  const zoom = (canvas.clientWidth * devicePixelRatio) / page.size[0];
  [canvas.width, canvas.height] = page.size.map((length) => length * zoom);
  pen.scale(zoom, zoom);
  Object.assign(pen, { font: "12px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  for (const figure of figures) {
    const style = page.styles[figure[0]];
    if (hidden.has(style.layer)) continue;
    Object.assign(pen, { strokeStyle: style.ink, fillStyle: style.fill, lineWidth: style.width });
    pen.setLineDash(style.dashed ? [6, 4] : []);
    pen.beginPath();
    painters[style.form](figure);
  }
}

/** @type {(body: HTMLElement, rows: Row[]) => void} */
function fill(body, rows) {
  body.replaceChildren();
  for (const [style, depth, name, expected, actual] of rows) {
    const row = add(body, "tr", "", style);
    const head = Object.assign(add(row, "td", name), { colSpan: style === "line" ? 3 : 1 });
    head.style.setProperty("--depth", String(depth));
    if (style !== "line") for (const value of [expected, actual]) add(row, "td", value);
  }
}

/** @param {number} wanted */
function show(wanted) {
  tick = Math.max(page.first, Math.min(last, wanted));
  const { figures, faults, fields } = page.ticks[tick - page.first];
  scrub.value = String(tick);
  byId("tick").textContent = `tick ${tick}`;
  byId("wrong").hidden = faults.length === 0;
  paint(pick(page.figures, figures));
  fill(byId("faults"), pick(page.rows, faults));
  fill(byId("fields"), pick(page.rows, fields));
}

/** @param {boolean} playing */
function play(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(() => show(tick === last ? page.first : tick + 1), 1000 / page.rate) : 0;
  byId("play").textContent = playing ? "Pause" : "Play";
}

/** @param {number} wanted */
const goTo = (wanted) => (play(false), show(wanted));

/** @type {Record<string, () => void>} */
const keys = {
  " ": () => play(!timer),
  ",": () => goTo(tick - 1),
  ".": () => goTo(tick + 1),
  ArrowLeft: () => goTo(tick - 1),
  ArrowRight: () => goTo(tick + 1),
  Home: () => goTo(page.first),
  End: () => goTo(last),
};

document.title = byId("title").textContent = page.title;
Object.assign(byId("headline"), { textContent: page.headline, className: page.faulty ? "fault" : "" });
Object.assign(scrub, { min: page.first, max: last, oninput: () => goTo(scrub.valueAsNumber) });
byId("stage").hidden = page.figures.length === 0;

for (const [purpose, command] of page.commands) {
  add(byId("commands"), "dt", purpose);
  add(byId("commands"), "dd", command);
}
for (const mark of page.marks) {
  const button = add(byId("marks"), "button", mark.fault ? "▼" : "◆", mark.fault ? "fault" : "bookmark");
  Object.assign(button, { title: mark.text, onclick: () => goTo(mark.tick) });
  button.style.left = `${(100 * (mark.tick - page.first)) / Math.max(last - page.first, 1)}%`;
}
for (const layer of new Set(page.styles.map((style) => style.layer).filter(Boolean))) {
  const button = add(byId("layers"), "button", layer);
  button.onclick = () => {
    if (button.classList.toggle("off")) hidden.add(layer);
    else hidden.delete(layer);
    show(tick);
  };
}
byId("back").onclick = keys[","];
byId("play").onclick = keys[" "];
byId("on").onclick = keys["."];
addEventListener("resize", () => show(tick));
addEventListener("keydown", (event) => {
  if (!Object.hasOwn(keys, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});
show(page.focus);
