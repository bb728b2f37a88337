// The two places where a playground's Python runs. `ask` gives a promise of Session.answer's reply,
// or fails with words for the reader.
const ASLEEP = tr(
  "This toy is asleep: Python is busy or has stopped. Interrupt the kernel if your rule never ends, and otherwise run this cell again.",
);

// `onWait` is given words and, while Python is being fetched, the share that has come.
function workerHost(onWait) {
  const report = () => {
    const { state, progress } = housekit.python;
    onWait(housekit.words[state], state === "fetching" ? progress.loaded / (progress.total || 1) : 1);
  };
  return {
    stop: () => housekit.python.stop(),
    async ask(action, changes) {
      const python = window.housekit?.python;
      if (!python) throw new Error(tr("To train, open this toy in JupyterLab or on the book's site."));
      try {
        if (python.state !== "ready") {
          python.addEventListener("change", report);
          await python.start().finally(() => python.removeEventListener("change", report));
        }
        return await python.call("housekit.display.toys.playground.session:answer", action, changes);
      } catch (error) {
        throw new Error(error.code === "raised" ? error.message : housekit.words[error.code]);
      }
    },
  };
}

// Front ends differ in how they report a lost kernel, but in all of them no answer comes.
function kernelHost(name) {
  const PATIENCE = 5000;
  return {
    ask: (action, changes) =>
      new Promise((resolve, reject) => {
        const model = globalThis.housekitLines?.[name], id = Math.random();
        if (!model) return reject();
        const hear = (message) => {
          if (message && message.id !== id) return;
          model.off("msg:custom", hear);
          clearTimeout(timer);
          if (message) resolve(message.reply);
          else reject();
        };
        const timer = setTimeout(hear, PATIENCE);
        model.on("msg:custom", hear);
        model.send({ id, action, changes });
      }).catch(() => Promise.reject(new Error(ASLEEP))),
  };
}
