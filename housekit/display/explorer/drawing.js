// Draws a scene as SVG at the size it has on screen, so that text is never scaled.
const LETTER = 6.4;
// A Chinese, Japanese or Korean character is nearly two letters wide.
const lettersIn = (text) => text.replace(/[\u2e80-\uffef]/g, "xx").length;
const widthOf = (text) => LETTER * lettersIn(text);
// Fills in a message, which Python has put into the reader's language on reading the script.
const tr = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);

function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
  }
  return node;
}

function write(node, text) {
  if (node.textContent === text) return node;
  if (node.firstChild) node.firstChild.data = text;
  else node.textContent = text;
  return node;
}

function add(parent, tag, attributes = {}, text = "") {
  const drawn = tag === "svg" || parent instanceof SVGElement;
  const space = drawn ? "http://www.w3.org/2000/svg" : "http://www.w3.org/1999/xhtml";
  return parent.appendChild(write(set(document.createElementNS(space, tag), attributes), text));
}

const isWords = (kind) => kind === "text" || kind === "label";

function paint({ kind, colour, size, opacity, dashed }) {
  const ink = `var(--hk-${colour})`;
  if (kind === "area" || isWords(kind)) return `fill:${ink};fill-opacity:${opacity}`;
  const dashes = dashed ? `;stroke-dasharray:${2 * size + 2} ${2 * size + 1}` : "";
  return `fill:none;stroke:${ink};stroke-width:${size};stroke-opacity:${opacity}${dashes}`;
}

function outline(kind, points) {
  let d = "", lifted = true;
  for (const point of points) {
    if (point) d += kind === "dots" ? `M${point}h0` : `${lifted ? "M" : "L"}${point}`;
    lifted = !point;
  }
  return d;
}

// Keeps every tick, or every second or third, so that the labels do not touch.
function spaced(ticks, length, room) {
  for (let every = 1; ; every++) {
    const kept = ticks.filter((_, i) => i % every === 0);
    const clear = ([share, text], i) =>
      !i || Math.abs(share - kept[i - 1][0]) * length >= (room(text) + room(kept[i - 1][1])) / 2;
    if (kept.every(clear)) return kept;
  }
}

// A head that has left the plot waits, hollow, where its line last crossed the edge.
function headOf(points, w, h) {
  const clamp = ([x, y]) => [Math.min(Math.max(x, 0), w), Math.min(Math.max(y, 0), h)];
  const inside = points.findLastIndex((point) => String(clamp(point)) === String(point));
  if (inside < 0 || inside === points.length - 1) return clamp(points.at(-1));
  const from = points[inside], to = points[inside + 1];
  const shares = clamp(to).map((edge, i) => (edge === to[i] ? 1 : (edge - from[i]) / (to[i] - from[i])));
  return from.map((start, i) => start + Math.min(...shares) * (to[i] - start));
}

class PanelView {
  constructor(parent) {
    this.box = add(parent, "div", { class: "hk-panel" });
    this.title = add(this.box, "div", { class: "hk-panel-title" });
    this.svg = add(this.box, "svg", { role: "img" });
    this.legend = add(this.box, "div", { class: "hk-legend" });
  }

  drawAxes(title, [xLabel, xTicks], [yLabel, yTicks], square, [width, tallest]) {
    const bare = !xLabel && !yLabel;
    const widest = Math.max(2 * LETTER, ...yTicks.map(([, text]) => widthOf(text)));
    const [top, right, bottom, left] = bare ? [4, 2, 4, 2] : [22, 10, 36, 8 + widest];
    const room = Math.round(Math.max(width - left - right, 10));
    const h = Math.round(square ? Math.min(room, tallest) : tallest);
    const w = square ? h : room;
    const x0 = Math.round(left + (room - w) / 2);
    Object.assign(this, { w, h });
    write(this.title, title);
    const described = bare ? title : tr("{title}: {yLabel} against {xLabel}", { title, xLabel, yLabel });
    set(this.svg, { height: top + h + bottom, "aria-label": described });
    this.svg.replaceChildren();
    const plot = add(this.svg, "g", { transform: `translate(${x0} ${top})` });
    if (!bare) {
      add(plot, "text", { x: -left, y: -11 }, `↑ ${yLabel}`);
      add(plot, "text", { x: w + 9, y: h + 31, "text-anchor": "end" }, `${xLabel} →`);
      add(plot, "path", { class: "hk-axis", d: `M0 0V${h}H${w}` });
    }
    for (const [share, text] of spaced(xTicks, w, (label) => widthOf(label) + 6)) {
      const x = share * w;
      add(plot, "path", { class: "hk-grid", d: `M${x} 0V${h + 3}` });
      const inside = Math.min(x, width - x0 - widthOf(text) / 2);
      add(plot, "text", { x: inside, y: h + 15, "text-anchor": "middle" }, text);
    }
    for (const [share, text] of spaced(yTicks, h, () => 14)) {
      const y = (1 - share) * h;
      add(plot, "path", { class: "hk-grid", d: `M-3 ${y}H${w}` });
      add(plot, "text", { x: -6, y: y + 4, "text-anchor": "end" }, text);
    }
    // A nested svg clips its marks without needing an id.
    const edges = { x: -2, y: -2, width: w + 4, height: h + 4 };
    this.marks = add(plot, "svg", { ...edges, viewBox: Object.values(edges).join(" ") });
    this.heads = add(plot, "g");
    this.notice = add(plot, "text", { class: "hk-notice", x: w / 2, y: 18 });
  }

  drawLegend(styles) {
    const named = styles.filter((style) => style.label && !isWords(style.kind));
    this.legend.replaceChildren();
    for (const style of named) {
      const entry = add(this.legend, "span");
      const swatch = add(entry, "svg", { width: 18, height: 10, "aria-hidden": true });
      const d = { line: "M1 5H17", dots: "M9 5h0", area: "M3 0H15V10H3" }[style.kind];
      const size = style.kind === "dots" ? Math.min(Math.max(style.size, 5), 9) : style.size;
      add(swatch, "path", { d, style: paint({ ...style, size }) });
      entry.append(style.label);
    }
  }

  // Nodes are made once and then only changed, which spares the browser most of its work.
  addLayer(style) {
    if (isWords(style.kind)) {
      const look = { class: style.kind === "label" ? "hk-centred" : "hk-note", style: paint(style) };
      return { note: add(this.marks, "text", look, style.label) };
    }
    const ahead = add(this.marks, "path", { style: paint({ ...style, opacity: 0.14 }) });
    return { ahead, path: add(this.marks, "path", { style: paint(style) }) };
  }

  drawMark(layer, style, xs, ys, share) {
    const { w, h } = this;
    const pixel = (place, length) => Math.round((place * length * 10) / SIDE) / 10;
    const points = xs.map((x, i) =>
      x === GAP || ys[i] === GAP ? null : [pixel(x, w), pixel(SIDE - ys[i], h)]);
    const shown = style.grow ? points.slice(0, Math.ceil(share * points.length - 1e-9)) : points;
    if (layer.note) {
      const [x, y] = shown.at(-1) ?? [0, -h];
      if (style.kind === "label") return void set(layer.note, { x, y });
      const length = widthOf(style.label);
      const start = x > 0.6 * w ? x - 5 - length : x + 5;
      set(layer.note, { x: Math.max(Math.min(start, w - length), 2), y: y - 5 });
      return;
    }
    set(layer.path, { d: outline(style.kind, shown) });
    if (style.grow && style.kind === "line" && shown.length && !points.includes(null)) {
      set(layer.ahead, { d: outline("line", points.slice(shown.length - 1)) });
      const [cx, cy] = headOf(shown, w, h);
      const ink = `var(--hk-${style.colour})`, paper = "var(--hk-paper)";
      const [fill, stroke] = String([cx, cy]) === String(shown.at(-1)) ? [ink, paper] : [paper, ink];
      layer.head ??= add(this.heads, "circle", { r: 4.5 });
      set(layer.head, { cx, cy, style: `fill:${fill};stroke:${stroke}` });
    } else if (layer.head) {
      set(layer.ahead, { d: "" });
      layer.head = layer.head.remove();
    }
  }

  draw(pool, [layout, marks, notice], frame, frames, size) {
    const [title, x, y, square] = pool[layout];
    const styles = marks.map((mark) => pool[pool[mark][0]]);
    const key = JSON.stringify([title, pool[x], pool[y], square, size, styles]);
    if (key !== this.key) {
      this.key = key;
      this.drawAxes(title, pool[x], pool[y], square, size);
      this.drawLegend(styles);
      this.layers = styles.map((style) => this.addLayer(style));
    }
    this.layers.forEach((layer, i) => {
      const [style, xs, ys] = pool[marks[i]].map((part) => pool[part]);
      const moving = style.grow || rowCount(xs) > 1 || rowCount(ys) > 1;
      const content = [xs[1], ys[1], moving && frame];
      if (content.every((part, j) => part === layer.content?.[j])) return;
      layer.content = content;
      this.drawMark(layer, style, rowOf(xs, frame), rowOf(ys, frame), (frame + 1) / frames);
    });
    write(this.notice, notice && frame >= notice[0] ? pool[notice[1]] : "");
  }
}

class SceneView {
  constructor(parent) {
    this.grid = add(parent, "div", { class: "hk-panels" });
    this.words = add(parent, "div", { class: "hk-words", "aria-live": "polite" });
    this.verdict = add(this.words, "div", { class: "hk-verdict" });
    this.readout = add(this.words, "div", { class: "hk-readout" });
    this.panels = [];
    // Redrawing changes the height, which must not happen inside the observer's own call.
    this.observer = new ResizeObserver(() => requestAnimationFrame(() => this.resize()));
    this.observer.observe(this.grid);
  }

  resize() {
    // A hidden toy keeps its size: JupyterLab hides the page so briefly that no one reports its return.
    if (!this.showing || [0, this.width].includes(this.grid.clientWidth)) return;
    this.sizes = null;
    this.draw(...this.showing);
  }

  draw(book, index, frame) {
    this.showing = [book, index, frame];
    const { pool, frames } = book;
    const [panels, verdicts, readout] = book.scenes[index];
    if (panels.length !== this.panels.length) {
      const [, , , map] = pool[pool[panels[0]][0]];
      set(this.grid, { "data-panels": panels.length, "data-map": map }).replaceChildren();
      this.panels = panels.map(() => new PanelView(this.grid));
      this.sizes = null;
    }
    if (!this.sizes) {
      this.width = this.grid.clientWidth;
      this.sizes = this.panels.map(({ box }) => [
        box.clientWidth,
        parseFloat(getComputedStyle(box).getPropertyValue("--hk-height")) || 200,
      ]);
    }
    this.panels.forEach((view, i) => view.draw(pool, pool[panels[i]], frame, frames, this.sizes[i]));
    const [, verdict, alarm] = phraseAt(verdicts, frame);
    write(this.verdict, pool[verdict]).classList.toggle("hk-alarm", alarm);
    write(this.readout, readout ? sentence(pool, readout, frame) : "");
  }
}
