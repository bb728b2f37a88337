// Python in the page: housekit.python and housekit.editor. docs/contributing.md describes both.

(() => {
  "use strict";
  const folder = new URL(".", document.currentScript.src);
  // A host may not know these types, and a browser insists on them.
  const TYPES = { js: "text/javascript", mjs: "text/javascript", wasm: "application/wasm" };
  const failure = (code, detail = code) => Object.assign(new Error(detail), { code });

  async function get(name, signal) {
    // Always ask the host, so that a new edition's pages never meet an old housekit.
    const response = await fetch(new URL(name, folder), { cache: "no-cache", signal });
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    return response;
  }

  async function download(signal, onProgress) {
    const { sizes, packages } = await (await get("files.json", signal)).json();
    const total = Object.values(sizes).reduce((sum, size) => sum + size);
    let loaded = 0;
    const read = async (name) => {
      const reader = (await get(name, signal)).body.getReader();
      const chunks = [];
      for (let part; !(part = await reader.read()).done; ) {
        chunks.push(part.value);
        onProgress({ loaded: (loaded += part.value.length), total });
      }
      const file = new Blob(chunks, { type: TYPES[name.split(".").pop()] });
      // Given a broken file, Pyodide would wait for ever.
      if (file.size !== sizes[name]) throw new Error(`${name}: ${file.size}/${sizes[name]}`);
      return [name, file];
    };
    return { files: Object.fromEntries(await Promise.all(Object.keys(sizes).map(read))), packages };
  }

  class Python extends EventTarget {
    available = location.protocol !== "file:";
    state = "idle";
    progress = { loaded: 0, total: 0 };
    #downloaded;
    #started;
    #worker;
    #abort;
    #waiting = new Map();
    #requests = 0;

    start() {
      if (!this.available) return Promise.reject(failure("folder"));
      return (this.#started ??= this.#start());
    }

    async run(cells, onOutput = () => {}) {
      await this.start();
      let head = "";
      const request = { cells: typeof cells === "string" ? [{ name: "code", code: cells }] : cells };
      const { tail, omitted, ...result } = await this.#ask(JSON.stringify(request), (text) =>
        onOutput((head += text)),
      );
      return { ...result, output: head + (omitted ? housekit.words.omitted(omitted) : "") + tail };
    }

    async call(name, ...args) {
      await this.start();
      const { value, error } = await this.#ask(JSON.stringify({ name, args }));
      if (error) throw failure("raised", error);
      return value;
    }

    // Interrupting Python needs shared memory, and so headers that a static host does not send.
    stop() {
      this.#end(failure("stopped"));
    }

    async #start() {
      const { signal } = (this.#abort = new AbortController());
      try {
        this.#enter("fetching");
        this.#downloaded ??= await download(signal, (progress) => {
          this.progress = progress;
          if (!signal.aborted) this.#enter("fetching");
        });
        signal.throwIfAborted();
        this.#enter("starting");
        const script = URL.createObjectURL(this.#downloaded.files["worker.js"]);
        this.#worker = new Worker(script, { type: "module" });
        this.#worker.onmessage = ({ data }) => this.#hear(data);
        this.#worker.onerror = ({ message }) => this.#crash(message);
        await this.#ask({ ...this.#downloaded, language: document.documentElement.lang });
        this.#enter("ready");
      } catch (error) {
        if (!signal.aborted) this.#crash(error.message);
        throw signal.reason;
      }
    }

    #ask(request, onOutput) {
      return new Promise((resolve, reject) => {
        // Only a stop between start() and here leaves no Python to ask.
        if (typeof request === "string" && this.state !== "ready") throw failure("stopped");
        const id = ++this.#requests;
        this.#waiting.set(id, { resolve, reject, onOutput });
        this.#worker.postMessage({ id, request });
      });
    }

    #hear({ id, output, reply, crash }) {
      const waiting = this.#waiting.get(id);
      if (!waiting) return;
      if (crash) return this.#crash(crash);
      if (output) return waiting.onOutput(output);
      this.#waiting.delete(id);
      waiting.resolve(JSON.parse(reply));
    }

    #crash(detail) {
      this.#end(failure(this.state === "ready" ? "crashed" : "unloaded", detail));
    }

    #end(reason) {
      const wasReady = this.state === "ready";
      this.#abort?.abort(reason);
      this.#worker?.terminate();
      this.#waiting.forEach(({ reject }) => reject(reason));
      this.#waiting.clear();
      this.#started = this.#worker = undefined;
      this.#enter("idle");
      // If this fails, the next request tries again and reports it.
      if (wasReady) this.start().catch(() => {});
    }

    #enter(state) {
      this.state = state;
      this.dispatchEvent(new Event("change"));
    }
  }

  housekit.python = new Python();

  let codeMirror;
  housekit.editor = async (parent, options) => {
    await (codeMirror ??= housekit.loadScript(new URL("editor.js", folder)));
    return housekit.codeMirror.create(parent, options);
  };
})();
