// A toy whose scenes come from a kernel, one for each move.
const PATIENCE = 1500;
const ASLEEP = tr("This toy is asleep: Python is busy or has stopped. If it does not wake, run its cell again.");

function render({ model, el }) {
  const root = add(el, "div", { class: "hk-toy mathjax_ignore" });
  let waiting;
  // Front ends differ in how they report a lost kernel, but in all of them no answer comes.
  const receive = () => {
    const book = model.get("book");
    stage.show(book, 0);
    waiting = clearTimeout(waiting);
    if (String(book.places) !== String(stage.places)) wait();
  };
  const wait = () => (waiting ??= setTimeout(() => stage.say(ASLEEP, true), PATIENCE));
  const stage = new Stage(root, model.get("plan"), (places) => {
    if (String(model.get("book").places) === String(places)) receive();
    else wait();
    model.set("places", places);
    model.save_changes();
  });
  const follow = () => String(model.get("places")) === String(stage.places) || stage.choose(model.get("places"));
  model.on("change:book", receive);
  model.on("change:places", follow);
  receive();
  stage.choose(model.get("places"));
  return () => {
    model.off("change:book", receive);
    model.off("change:places", follow);
    clearTimeout(waiting);
    stage.close();
  };
}

export default { render };
