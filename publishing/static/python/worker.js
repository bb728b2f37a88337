// Python's own thread. The first message brings its files, and each later one is a request.

async function start({ files, packages, language }) {
  const module = (name) => import(URL.createObjectURL(files[name]));
  const [{ loadPyodide }, core] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(module));
  // The page has fetched everything, so a restart needs no network.
  self.fetch = async (address) => new Response(files[String(address).split("/").pop()]);
  const pyodide = await loadPyodide({
    indexURL: `${location.origin}/`,
    createPyodideModule: core.default,
    env: { HOUSEKIT_LANG: language },
  });
  pyodide.setStdin({ stdin: () => null });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const name of packages) {
    pyodide.unpackArchive(await files[name].arrayBuffer(), "zip", { extractDir });
  }
  return pyodide.pyimport("runner").answer;
}

let answer;

self.onmessage = async ({ data: { id, request } }) => {
  try {
    if (answer) {
      postMessage({ id, reply: answer(request, (output) => postMessage({ id, output })) });
    } else {
      answer = await start(request);
      postMessage({ id, reply: "{}" });
    }
  } catch (error) {
    postMessage({ id, crash: String(error) });
  }
};
