// The playground's loop: tell Python what the reader wants, draw the scene that comes, ask again.
const RESTART = "M8 2A6 6 0 1 1 2.3 9.9L4.2 9.2A4 4 0 1 0 8 4V6.5L3.5 3L8 -0.5Z";
const FRAME = 1000 / 30;
const SLOW = 2000;
const FAULTS = {
  table: tr("Your columns are needed: see “Paste your own homes” below."),
  rule: tr("Your rule failed, and is out of the race: see the error below it."),
};

class Playground {
  constructor(root, book, inNotebook) {
    Object.assign(this, { root, table: "", rule: null, run: 0, edited: {}, sent: {}, due: 0 });
    this.host = inNotebook ? kernelHost(book.line) : workerHost((...news) => this.wait(...news));
    const stage = (this.stage = new Stage(root, book, () => this.pointer && this.request("show")));
    this.addTransport();
    this.addFolds(book);
    stage.show(book, 0);
    this.shown = String(stage.places);
    if (inNotebook) stage.choose(stage.places);
    else linkAddress(stage, book);
    if (String(stage.places) !== this.shown) {
      stage.say(`${stage.message.textContent} ${tr("Press Play to train with the link's setting.")}`, true);
    }
    // All that the stage asks of a player is whether its `timer` runs.
    stage.player = this;
    // Until there is a pointer, the menus are only being put in place, and Python is left alone.
    this.pointer = new Pointer(stage.view.panels[0], () => this.edits, () => this.request("show"));
    if (!inNotebook) this.folds.rule.useEditor();
  }

  addTransport() {
    const row = (this.transport = add(this.root, "div", { class: "hk-row hk-transport" }));
    this.stage.message.before(row);
    addIconButton(row, tr("Restart"), RESTART, () => this.restart("show"));
    this.toggle = addIconButton(row, tr("Play"), ICONS.play, () => (this.timer ? this.pause() : this.play()));
    this.toggle.className = "hk-play";
    addIconButton(row, tr("Step"), ICONS.forward, () => {
      this.pause();
      this.proceed("step");
    });
    this.waiting = add(this.root, "div", { class: "hk-waiting", hidden: "" });
    this.news = add(this.waiting, "span", { role: "status" });
    this.progress = add(this.waiting, "progress", { "aria-label": "Python" });
    const stop = add(this.waiting, "button", { type: "button", class: "hk-button" }, tr("Stop"));
    stop.addEventListener("click", () => this.host.stop());
    row.after(this.waiting);
  }

  addFolds({ rule, controls }) {
    const yours = controls[0].links.indexOf("yours");
    const watch = () => {
      this.transport.scrollIntoView();
      this.play();
    };
    const use = (table) => {
      if (table !== this.table) for (const key in this.edited) if (parseInt(key) === yours) delete this.edited[key];
      this.table = table;
      this.stage.choose(this.stage.places.with(0, yours));
      this.stage.onChange?.();
      watch();
    };
    const race = (code) => {
      this.rule = code;
      this.folds.rule.complain("");
      this.restart("show");
      watch();
    };
    this.folds = {
      table: new Fold(this.root, {
        title: tr("Paste your own homes"),
        help: tr(
          "Copy two or three columns from a spreadsheet, with the price last. Two make a curve. Three make a map, with the first across and the second up. They are sent nowhere but to your own Python.",
        ),
        label: tr("Your columns"),
        buttons: { [tr("Learn these")]: use },
      }),
      rule: new Fold(this.root, {
        title: tr("Write your own step rule"),
        help: tr(
          "This is the book's momentum rule. Change it, and race it against the optimiser chosen above, from the same start. numpy is np, self.momentum is 0.9, and whatever you keep on self lasts for the run.",
        ),
        label: tr("Your step rule, in Python"),
        text: rule,
        buttons: {
          [tr("Race")]: race,
          [tr("Leave the race")]: () => race(null),
          [tr("Reset the code")]: () => this.folds.rule.fill(rule),
        },
      }),
    };
  }

  // Each choice of data and of homes, the first two menus, keeps its own edits.
  get edits() {
    return (this.edited[this.stage.places.slice(0, 2)] ??= []);
  }

  play() {
    this.timer = true;
    dress(this.toggle, tr("Pause"), ICONS.pause);
    this.proceed("show");
  }

  pause() {
    this.timer = false;
    dress(this.toggle, tr("Play"), ICONS.play);
  }

  proceed(action) {
    if (this.ended) this.restart(action);
    else this.request(action);
  }

  restart(action) {
    this.run++;
    this.request(action);
  }

  wait(words, share) {
    this.waiting.hidden = !words;
    write(this.news, words ?? "");
    if (share === undefined) this.progress.removeAttribute("value");
    else this.progress.value = share;
  }

  // One request is out at a time, and the latest wish waits for it.
  async request(action) {
    this.next = action;
    this.ended = false;
    if (this.busy) return;
    this.busy = true;
    while ((this.timer || this.next) && this.root.isConnected) {
      const now = this.timer ? "play" : this.next;
      this.next = null;
      await this.exchange(now).catch((error) => this.fail(error.message));
      if (this.timer) await new Promise((done) => setTimeout(done, this.due - performance.now()));
    }
    this.busy = false;
  }

  async exchange(action) {
    const { table, rule, run, edits, stage } = this;
    const wanted = { places: stage.places, table, rule, run, edits: JSON.stringify(edits) };
    const changes = Object.fromEntries(Object.entries(wanted).filter(([key, value]) => value !== this.sent[key]));
    if (changes.edits) changes.edits = edits;
    this.due = performance.now() + FRAME;
    const slow = this.host.stop && setTimeout(() => this.waiting.hidden && this.wait(tr("Python is busy…")), SLOW);
    const reply = await this.host.ask(action, changes).finally(() => {
      clearTimeout(slow);
      this.wait();
    });
    if (reply.fault) {
      this.fail(FAULTS[reply.fault], reply.fault);
      return this.folds[reply.fault].complain(reply.text);
    }
    this.sent = wanted;
    this.shown = String(wanted.places);
    this.folds.table.complain("");
    // A reply to an old setting says nothing of whether the new run has ended.
    if (reply.ended && !this.next) {
      this.pause();
      this.ended = true;
    }
    this.pointer.follow(reply);
    // Drawn in the next frame, while Python is already at work on the one after.
    if (!this.undrawn) requestAnimationFrame(() => this.draw());
    this.undrawn = reply;
  }

  draw() {
    if (this.undrawn) this.stage.show(this.undrawn, 0);
    this.undrawn = null;
  }

  // Python may have lost what it was told, and a rule that hung would hang again.
  fail(words, fault) {
    this.pause();
    this.draw();
    Object.assign(this, { sent: {}, next: null, rule: fault === "table" ? this.rule : null });
    this.stage.say(words, String(this.stage.places) !== this.shown);
  }
}

// In an untrusted cell it has been stripped of its numbers, and stays a picture.
for (const numbers of document.querySelectorAll("[data-toy=playground] > .hk-asleep + script")) {
  const root = numbers.parentNode, inNotebook = root.querySelector(".hk-asleep img");
  root.querySelector(".hk-asleep").remove();
  root.classList.add("hk-playground");
  new Playground(root, JSON.parse(numbers.textContent), inNotebook);
}
