/** The style of a self-contained page: system fonts only, light or dark. The body's class is the label. */
export const PAGE_STYLE = `
:root { color-scheme: light dark; --ink: #1d2125; --soft: #5c6670; --line: #dde1e5; --paper: #fff; --wash: #f5f7f8;
  --good: #17703a; --bad: #b3261e; --open: #8a5a00; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e6e9ec; --soft: #9ba5af; --line: #343b42; --paper: #15181b; --wash: #1e2226;
    --good: #6fd394; --bad: #ff8f87; --open: #e8b854; }
}
body { --verdict: var(--good); margin: 0; background: var(--paper); color: var(--ink);
  font: 16px/1.55 system-ui, sans-serif; overflow-wrap: anywhere; }
.refuted { --verdict: var(--bad); }
.unverified { --verdict: var(--open); }
.supported { --verdict: var(--good); }
main { max-width: 46rem; margin: 0 auto; padding: 3rem 1.25rem; }
.label { padding: 0.2rem 0.7rem; border-radius: 1rem; background: var(--verdict); color: var(--paper);
  font-size: 0.9rem; font-weight: 600; }
h1 { margin: 0.7rem 0 0.1rem; font-size: 1.6rem; line-height: 1.25; }
h2 { margin: 2.5rem 0 0; font-size: 1.15rem; }
h3 { margin: 1rem 0 0.4rem; font-size: 1rem; font-weight: 400; }
h4 { margin: 0.6rem 0 0.2rem; color: var(--soft); font-size: 0.85rem; }
header p { margin: 0; color: var(--soft); }
figure { margin: 1.75rem 0; padding: 1rem 1.25rem; border-left: 4px solid var(--verdict); background: var(--wash); }
.formula { padding: 0.5rem 0 1rem; overflow-x: auto; font-size: 1.3rem; }
.formula + pre { color: var(--soft); text-align: center; }
pre, code { font: 0.9rem/1.5 ui-monospace, Menlo, Consolas, monospace; }
pre { margin: 0; white-space: pre-wrap; }
table { margin: 1.25rem 0; border-collapse: collapse; }
th, td { padding: 0.3rem 2rem 0.3rem 0; border-bottom: 1px solid var(--line); text-align: left; }
th, dt { color: var(--soft); font-weight: 400; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0.3rem 1.5rem; margin: 1.75rem 0; }
dt { grid-column: 1; }
dd { grid-column: 2; margin: 0; }
details { padding: 0.45rem 0; border-top: 1px solid var(--line); }
details pre { max-height: 20rem; padding: 0.6rem; overflow: auto; background: var(--wash); }
summary { color: var(--soft); cursor: pointer; }
summary b { color: var(--ink); }
summary i { margin: 0 0.4rem; font-style: normal; font-weight: 600; }
summary .supported, summary .refuted { color: var(--verdict); }
footer { margin-top: 2.5rem; color: var(--soft); font-size: 0.85rem; }
`;
