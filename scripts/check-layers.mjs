// Enforces .dependency-cruiser.mjs, and fails unless every source file was really read:
// with a TypeScript that it does not know, dependency-cruiser reads nothing and passes.
import { readdirSync } from "node:fs";
import { cruise } from "dependency-cruiser";
import rules from "../.dependency-cruiser.mjs";

const { enhancedResolveOptions, ...options } = rules.options;
const { output } = await cruise(["src"], { ...options, validate: true, ruleSet: rules }, enhancedResolveOptions);

const expected = readdirSync("src", { recursive: true }).filter((file) => file.endsWith(".ts")).length;
const read = output.modules.filter(({ source }) => /^src\/.*\.ts$/.test(source)).length;
const { violations, totalDependenciesCruised } = output.summary;

for (const { from, to, rule } of violations) {
  const { comment } = rules.forbidden.find(({ name }) => name === rule.name);
  console.error(`${from} imports ${to}\n  ${comment}`);
}
console.log(
  `${read} of ${expected} modules read, ${totalDependenciesCruised} imports, ${violations.length} violations`,
);
if (violations.length > 0 || read !== expected || totalDependenciesCruised === 0) process.exitCode = 1;
