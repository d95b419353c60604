import type { Evidence } from "../../kernel/evidence.js";
import { contentId } from "../../platform/hash.js";
import type { Attempt, TrialRecord } from "../decision.js";
import type { Graph, GraphNode } from "./schema.js";

type WithoutId<Node> = Node extends unknown ? Omit<Node, "id"> : never;
type NodeOf<Kind extends GraphNode["kind"]> = Extract<GraphNode, { kind: Kind }>;

class GraphBuilder {
  readonly graph: Graph = { nodes: [], edges: [] };
  readonly #seen = new Set<string>();

  add(node: WithoutId<GraphNode>): string {
    const id = contentId("node", node);
    if (this.#seen.has(id)) return id;
    this.#seen.add(id);
    this.graph.nodes.push({ id, ...node });
    if (node.parent === undefined) return id;
    if (node.kind === "tool_run") this.link(id, "uses", node.parent);
    else this.link(node.parent, "derives", id);
    return id;
  }

  link(from: string, relation: Graph["edges"][number]["relation"], to: string): void {
    const edge = { from, to, relation };
    const id = contentId("edge", edge);
    if (!this.#seen.has(id)) this.graph.edges.push({ id, ...edge });
    this.#seen.add(id);
  }
}

/** The problem, its readings, their goals, each engine's turn at a goal, and the evidence that a turn gave. */
export function toGraph(problem: string, trials: readonly TrialRecord[]): Graph {
  const builder = new GraphBuilder();
  const root = builder.add({ kind: "problem", payload: { text: problem } });
  trials.forEach(({ role, text, latex, canonical, trust, goals, attempts }, index) => {
    const payload = { index, role, text, latex, canonical, trust };
    const parent = builder.add({ kind: "normalized_problem", parent: root, payload });
    const goalIds = goals.map((goal, at) => builder.add({ kind: "claim", parent, payload: { index: at, text: goal } }));
    for (const [at, attempt] of attempts.entries()) addAttempt(builder, goalIds[attempt.goal] ?? parent, at, attempt);
  });
  return builder.graph;
}

function addAttempt(builder: GraphBuilder, goal: string, index: number, attempt: Attempt): void {
  const { engine, version, outcome, detail, input, output } = attempt;
  const payload = { index, engine, version, outcome, detail, input, output };
  const parent = builder.add({ kind: "tool_run", parent: goal, payload });
  for (const evidence of attempt.evidence) {
    const kind = outcome === "refuted" ? "counterexample" : "computation";
    const id = builder.add({ kind, parent, payload: { ...evidence } });
    if (outcome === "refuted") builder.link(id, "refutes", goal);
    if (outcome === "supported") builder.link(id, "supports", goal);
  }
}

/** The inverse of `toGraph`. Whatever it passes over in an edited graph is missed when the graph is built again. */
export function trialsIn({ nodes }: Graph): TrialRecord[] {
  const evidence = new Map<string | undefined, Evidence[]>();
  for (const { kind, parent, payload } of nodes) {
    if (kind !== "computation" && kind !== "counterexample") continue;
    // Evidence from a file may have any shape. The kernel checks it before believing it.
    evidence.set(parent, [...(evidence.get(parent) ?? []), payload as unknown as Evidence]);
  }
  const claims = ofKind(nodes, "claim");
  const runs = ofKind(nodes, "tool_run");

  return ofKind(nodes, "normalized_problem").map(({ id, payload: { index: _, ...reading } }) => {
    const goals = claims.filter(({ parent }) => parent === id);
    const places = new Map<string | undefined, number>([[id, -1], ...goals.map((goal, at) => [goal.id, at] as const)]);
    const attempts = runs.flatMap(({ id: run, parent, payload: { index: _, ...attempt } }) => {
      const goal = places.get(parent);
      return goal === undefined ? [] : [{ goal, ...attempt, evidence: evidence.get(run) ?? [] }];
    });
    return { ...reading, goals: goals.map(({ payload }) => payload.text), attempts };
  });
}

function ofKind<Kind extends GraphNode["kind"]>(nodes: readonly GraphNode[], kind: Kind): NodeOf<Kind>[] {
  return nodes.filter((node): node is NodeOf<Kind> => node.kind === kind);
}
