/**
 * Whether tests that need an optional program can run: `describe.runIf(needs("SymPy", found))(…)`.
 * Without the program they are skipped, with a notice. CI installs everything, so there its absence is a failure.
 */
export function needs(name: string, available: boolean): boolean {
  if (available) return true;
  if (process.env.TRUTH_HARNESS_REQUIRE_ALL) throw new Error(`${name} is missing, and no test may be skipped here`);
  process.stderr.write(`Skipping the tests that need ${name}, which is not installed.\n`);
  return false;
}
