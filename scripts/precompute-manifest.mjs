import * as path from "node:path";
import { pathToFileURL } from "node:url";
import * as esbuild from "esbuild";

/** Makes each `import("./x.js")` in the catalog yield that module's path, instead of the module. */
const revealDynamicImports = {
  name: "reveal-dynamic-imports",
  setup(build) {
    build.onResolve({ filter: /./ }, ({ kind, resolveDir, path: target }) =>
      kind === "dynamic-import" ? { path: path.join(resolveDir, target), namespace: "revealed" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "revealed" }, ({ path: target }) => ({
      contents: `export default ${JSON.stringify(target)}`,
    }));
  },
};

async function evaluate(file) {
  const { outputFiles } = await esbuild.build({
    entryPoints: [file],
    bundle: true,
    write: false,
    platform: "node",
    format: "esm",
    define: { "import.meta.url": JSON.stringify(pathToFileURL(file)) },
    plugins: [revealDynamicImports],
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}

async function toSource({ load, ...data }) {
  const { default: implementation } = await load();
  return `{ ...${JSON.stringify(data)}, load: () => import(${JSON.stringify(implementation)}) }`;
}

/** An esbuild plugin that replaces src/catalog/manifest.ts with the value that it computes. */
export const precomputeManifest = {
  name: "precompute-manifest",
  setup(build) {
    build.onLoad({ filter: /[\\/]catalog[\\/]manifest\.ts$/ }, async ({ path: file }) => {
      const { MANIFEST } = await evaluate(file);
      const entries = await Promise.all(MANIFEST.map(toSource));
      return { contents: `export const MANIFEST = [${entries.join(",\n")}];`, resolveDir: path.dirname(file) };
    });
  },
};
