// The worker: it starts Python, and hands each request to bridge.py.

import { loadPyodide } from "pyodide";

export interface Request {
  method: string;
  parameters: { path?: string };
  file?: ArrayBuffer; // to be found at that path
}

export type Reply = "ready" | "beat" | { result: unknown } | { error: string };

const reply = (message: Reply) => postMessage(message);
const folder = new URL(`../${self.name}/`, location.href).href;

async function download(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.status} for ${url}`);
  return response.arrayBuffer();
}

async function start(): Promise<void> {
  const [python, packages, course] = await Promise.all([
    loadPyodide({
      indexURL: folder,
      lockFileURL: `${folder}lock.json`,
      stdLibURL: `${folder}library.data`,
      env: { PYTHONHASHSEED: "0" },
    }),
    download(`${folder}packages.data`),
    download("course.data"),
  ]);
  python.unpackArchive(packages, "zip", { extractDir: "/packages" });
  python.unpackArchive(course, "zip", { extractDir: "/course" });
  python.runPython("import sys; sys.path.insert(0, '/packages')");
  const bridge = python.pyimport("nnkata.site.bridge").Bridge("/course", () => reply("beat"));
  self.onmessage = ({ data: { method, parameters, file } }: MessageEvent<Request>) => {
    try {
      if (file && parameters.path) python.FS.writeFile(parameters.path, new Uint8Array(file));
      reply({ result: JSON.parse(bridge(method, JSON.stringify(parameters))) });
    } catch (error) {
      reply({ error: String(error) });
    }
  };
  reply("ready");
}

start().catch((error) => reply({ error: String(error) }));
