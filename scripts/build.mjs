// Builds the package: node scripts/build.mjs [DIRECTORY]
// The directory defaults to TRUTH_HARNESS_DIST, and then to dist/.
import * as fs from "node:fs";
import * as path from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const outdir = path.resolve(process.argv[2] ?? process.env.TRUTH_HARNESS_DIST ?? path.join(root, "dist"));
fs.mkdirSync(outdir, { recursive: true });
if (!outdir.startsWith(root) && !fs.existsSync(path.join(outdir, "node_modules"))) {
  fs.symlinkSync(path.join(root, "node_modules"), path.join(outdir, "node_modules"), "junction");
  fs.writeFileSync(path.join(outdir, "package.json"), '{ "type": "module" }\n');
}
const entryPoints = {};
const engines = path.join(root, "src/engines");
for (const file of fs.existsSync(engines) ? fs.readdirSync(engines, { recursive: true }) : []) {
  if (path.basename(file) === "child.ts") entryPoints[`${path.dirname(file)}-child`] = path.join(engines, file);
  if (file.endsWith(".py")) fs.cpSync(path.join(engines, file), path.join(outdir, file));
}
await esbuild.build({ entryPoints, outdir, bundle: true, platform: "node", format: "esm", packages: "external" });
