// Sliders, menus and rows of buttons. Each returns a function that moves it without reporting the move.
const SLOP = 8;

// A browser moves a slider as soon as a finger lands, before it knows that the page is to scroll.
// So a move waits until the finger goes sideways or lifts, and is dropped if it goes up or down.
function followSlider(input, onMove, putBack) {
  let touch = null;
  const release = () => {
    const { wanted } = touch;
    touch = null;
    if (wanted !== undefined) onMove(wanted);
  };
  const on = (event, listener) => input.addEventListener(event, listener, { passive: true });
  on("touchstart", ({ targetTouches: [finger] }) => (touch = { x: finger.screenX, y: finger.screenY }));
  on("touchmove", ({ targetTouches: [finger] }) => {
    if (!touch || touch.scrolls) return;
    const across = Math.abs(finger.screenX - touch.x), down = Math.abs(finger.screenY - touch.y);
    if (down > SLOP && down >= across) touch.scrolls = true;
    else if (across > SLOP) release();
  });
  on("touchend", () => (touch && !touch.scrolls ? release() : (touch = null)));
  on("touchcancel", () => (touch = null));
  on("input", () => {
    if (!touch) return onMove(input.valueAsNumber);
    touch.wanted = input.valueAsNumber;
    putBack();
  });
}

// Each row is a form: that keeps its radio buttons apart from those of every other toy, and stops
// the browser from restoring old positions behind the toy's back.
function addRow(parent, label) {
  const row = add(parent, "form", { class: "hk-row", autocomplete: "off" });
  row.addEventListener("submit", (event) => event.preventDefault());
  add(row, "span", { class: "hk-label", "aria-hidden": true }, label);
  return row;
}

function addSlider(row, label, texts, onMove) {
  const input = add(row, "input", { type: "range", max: texts.length - 1, "aria-label": label });
  const value = add(row, "span", { class: "hk-value", "aria-hidden": true });
  // Room for the longest value, or the slider would change length under the finger.
  value.style.width = `${Math.max(...texts.map(lettersIn))}ch`;
  let shown;
  followSlider(input, onMove, () => (input.value = shown));
  return (index) => {
    input.value = shown = index;
    set(input, { "aria-valuetext": texts[index] });
    write(value, texts[index]);
  };
}

function addMenu(row, label, texts, onChoose) {
  const menu = add(row, "select", { "aria-label": label });
  for (const text of texts) add(menu, "option", {}, text);
  menu.addEventListener("change", () => onChoose(menu.selectedIndex));
  return (index) => (menu.selectedIndex = index);
}

function addButtons(row, label, texts, onPress) {
  const group = add(row, "span", { class: "hk-choices", role: "radiogroup", "aria-label": label });
  const inputs = texts.map((text, index) => {
    const choice = add(group, "label");
    const input = add(choice, "input", { type: "radio", name: "choice" });
    add(choice, "span", {}, text);
    input.addEventListener("change", () => onPress(index));
    return input;
  });
  return (index) => (inputs[index].checked = true);
}
