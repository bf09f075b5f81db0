// Run by `kata site` in a temporary copy of this folder. It fills page/ and python/.

import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";

const { metafile } = await build({
  entryPoints: ["main.ts", "worker.ts", "style.css"],
  outdir: "page",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  external: ["node:*", "ws"], // which Pyodide imports only under Node
  metafile: true,
});

const bundled = Object.keys(metafile.inputs).map((path) =>
  path.match(/^node_modules\/(@.+?\/)?.+?\//),
);
const licences = [...new Set(bundled.map((match) => match?.[0]))]
  .filter((folder) => folder && !folder.includes("pyodide"))
  .map((folder) => `${folder.slice(13, -1)}\n\n${readFileSync(`${folder}LICENSE`)}`);
const about = readdirSync("packages").find((name) => name.endsWith(".dist-info"));
const numpy = readFileSync(`packages/${about}/licenses/LICENSE.txt`);
const pyodide =
  "Pyodide, unaltered: Mozilla Public License 2.0, with its source at https://pyodide.org\n" +
  "Python: the PSF License, at https://docs.python.org/3/license.html\n";
writeFileSync("page/licences.txt", [pyodide, ...licences, `NumPy\n\n${numpy}`].join("\n\n"));

for (const name of ["pyodide.asm.mjs", "pyodide.asm.wasm"]) {
  cpSync(`node_modules/pyodide/${name}`, `python/${name}`);
}
const python = await loadPyodide();
writeFileSync("python/lock.json", JSON.stringify({ info: python.lockfile.info, packages: {} }));
python.mountNodeFS("/packages", resolve("packages"));
python.mountNodeFS("/python", resolve("python"));
python.runPython(`
import sys
sys.path.insert(0, "/packages")
from nnkata.site import precompile
precompile.main("/packages", "/python/library.data")
`);
