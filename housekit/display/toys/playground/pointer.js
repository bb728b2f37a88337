// Moving and adding homes, by mouse, finger or keys. It reports places as shares of the two axes,
// and Python finds the home.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const TOOLS = {
  look: "",
  move: tr("Drag a home. Or, on the plot, aim with the arrow keys, and press Enter to pick up and to put down."),
  add: tr("Press where the home should be. Or, on the plot, aim with the arrow keys and press Enter."),
};

class Pointer {
  // `edits` gives the list to add to, and `onChange` hears of each change to it or to the tool.
  constructor(panel, edits, onChange) {
    Object.assign(this, { panel, edits, onChange, aim: [0.5, 0.5] });
    const tools = add(panel.box, "div", { class: "hk-tools" });
    const row = addRow(tools, tr("Tool")), names = Object.keys(TOOLS);
    addButtons(row, tr("Tool"), [tr("look"), tr("move"), tr("add")], (i) => this.take(names[i]))(0);
    this.undo = add(row, "button", { type: "button", class: "hk-button", disabled: "" }, tr("Undo"));
    this.undo.addEventListener("click", () => this.change(() => (this.held = void edits().pop())));
    this.priced = add(tools, "label", { hidden: "" }, tr("Price"));
    this.price = add(this.priced, "input", { type: "number", step: "any" });
    this.hint = add(tools, "div", { class: "hk-hint" });
    this.sight = add(panel.box, "div", { class: "hk-sight" });

    const on = (event, listener) => panel.svg.addEventListener(event, (e) => this.tool && listener(e));
    on("pointerdown", (event) => {
      panel.svg.setPointerCapture(event.pointerId);
      this.held = null;
      this.point(this.placeOf(event));
      this.press();
    });
    on("pointermove", (event) => event.buttons && this.point(this.placeOf(event)));
    on("lostpointercapture", () => (this.held = null));
    on("focus", () => this.point(this.aim));
    on("keydown", (event) => {
      const arrow = ARROWS[event.key], stride = event.shiftKey ? 0.1 : 0.02;
      if (arrow) this.point(this.aim.map((share, i) => share + stride * arrow[i]));
      else if (event.key !== "Enter") return;
      else if (this.held) this.held = null;
      else {
        this.press();
        if (this.tool === "add") this.held = null;
      }
      event.preventDefault();
    });
  }

  take(name) {
    Object.assign(this, { tool: TOOLS[name] && name, held: null });
    write(this.hint, TOOLS[name]);
    set(this.panel.svg, { "data-tool": name, tabindex: this.tool ? 0 : -1, role: this.tool ? "application" : "img" });
    this.onChange();
  }

  // `offer` is a label and a first value for the price of a new home, if one is needed.
  follow({ offer }) {
    this.priced.hidden = !offer || this.tool !== "add";
    if (offer && offer[1] !== this.offered) {
      write(this.priced, `${offer[0]} `);
      this.price.value = this.offered = offer[1];
    }
    this.undo.disabled = !this.edits().length;
  }

  corner() {
    return this.panel.heads.getScreenCTM();
  }

  placeOf({ clientX, clientY }) {
    const { e: left, f: top } = this.corner();
    return [(clientX - left) / this.panel.w, 1 - (clientY - top) / this.panel.h];
  }

  point(place) {
    const [x, y] = (this.aim = place.map((share) => Math.min(Math.max(share, 0), 1)));
    const { e: left, f: top } = this.corner(), box = this.panel.box.getBoundingClientRect();
    this.sight.style.translate = `${left - box.x + x * this.panel.w}px ${top - box.y + (1 - y) * this.panel.h}px`;
    if (this.held) this.change(() => (this.held.to = this.aim));
  }

  press() {
    const price = Number.isFinite(this.price.valueAsNumber) ? this.price.valueAsNumber : this.offered ?? 0;
    this.held = { to: this.aim, ...(this.tool === "move" ? { from: this.aim } : { price }) };
    this.change(() => this.edits().push(this.held));
  }

  change(make) {
    make();
    this.onChange();
  }
}
