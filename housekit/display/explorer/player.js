// The slider and the play and step buttons that move a scene through its frames.
const ICONS = {
  play: "M4 2L14 8L4 14Z",
  pause: "M3 2H7V14H3ZM9 2H13V14H9Z",
  back: "M3 3H5V13H3ZM13 3V13L6 8Z",
  forward: "M11 3H13V13H11ZM3 3V13L10 8Z",
};

function addIconButton(parent, label, icon, action) {
  const button = add(parent, "button", { type: "button" });
  add(add(button, "svg", { viewBox: "0 0 16 16", "aria-hidden": true }), "path");
  button.addEventListener("click", action);
  return dress(button, label, icon);
}

function dress(button, label, icon) {
  set(button.querySelector("path"), { d: icon });
  return set(button, { "aria-label": label, title: label });
}

class Player {
  // `onFrame` hears of every frame, and `onRest` of those that the reader stops at.
  constructor(parent, time, onFrame, onRest) {
    Object.assign(this, { onFrame, onRest, last: time.values.length - 1, frame: time.start });
    const row = addRow(parent, time.label);
    row.classList.add("hk-player");
    const texts = time.values.map((value) => value.toLocaleString("en"));
    this.slide = addSlider(row, time.label, texts, (frame) => this.jump(frame));
    const buttons = add(row, "span", { class: "hk-transport" });
    const button = (...parts) => addIconButton(buttons, ...parts);
    button(tr("Step back"), ICONS.back, () => this.jump(Math.max(this.frame - 1, 0)));
    this.toggle = button(tr("Play"), ICONS.play, () => (this.timer ? this.jump(this.frame) : this.play()));
    this.toggle.className = "hk-play";
    // Toys open on their last frame, so a step from there starts again.
    button(tr("Step forward"), ICONS.forward, () => this.jump((this.frame + 1) % (this.last + 1)));
    this.slide(this.frame);
  }

  show(frame) {
    this.slide((this.frame = frame));
    this.onFrame();
  }

  jump(frame) {
    this.pause();
    this.show(frame);
    this.onRest();
  }

  play() {
    const advance = () => (this.frame + 1 < this.last ? this.show(this.frame + 1) : this.jump(this.last));
    this.timer = setInterval(advance, Math.min(Math.max(6000 / this.last, 40), 400));
    dress(this.toggle, tr("Pause"), ICONS.pause);
    this.show(this.frame === this.last ? 0 : this.frame);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    dress(this.toggle, tr("Play"), ICONS.play);
  }
}
