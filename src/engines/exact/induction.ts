import type { Evidence } from "../../kernel/evidence.js";
import type { Goal } from "../../kernel/goal.js";
import { NormalForm } from "../../math/algebra/normal-form.js";
import type { Setting } from "../../math/evaluate/evaluator.js";
import { settingOf } from "../../math/evaluate/setting.js";
import { unlessHalted } from "../../math/halt.js";
import { toText } from "../../math/print/text.js";
import { add, multiply, number, ONE, subtract, variable } from "../../math/syntax/build.js";
import type { Term } from "../../math/syntax/tree.js";
import { descendants, mentions, type Node, replace } from "../../math/syntax/walk.js";
import { powerOf } from "../../math/transform/fold.js";
import { newTermsOf, runsWith } from "../../math/transform/successor.js";
import type { Report, Session } from "../engine.js";
import { offerEach } from "../offer-each.js";

/** A step often goes through only once n is past a few small cases. */
const BASE_CASES = [1, 4, 16];

export function induce(goal: Goal, session: Session): Promise<Report> {
  const setting = settingOf(goal.conventions, { fuel: session.fuel });
  const candidates = goal.variables.flatMap(({ name, domain }) => {
    if (domain !== "integer") return [];
    const ratios = descendants(goal.conclusion).flatMap(
      (node) => unlessHalted(() => ratioOf(node, name, setting)) ?? [],
    );
    const factors = [...new Set([ONE, ...ratios].map(toText))];
    return BASE_CASES.flatMap((baseCases) =>
      factors.map((factor): Evidence => ({ kind: "induction", variable: name, factor, baseCases })),
    );
  });
  return offerEach(candidates, session);
}

/** What a product, a power or a factorial is multiplied by when n grows by 1. */
function ratioOf(node: Node, n: string, setting: Setting): Term[] {
  const strideOf = (term: Term) => {
    const form = new NormalForm(setting);
    return form.fractions.valueOf(form.of(subtract(replace(term, n, add([variable(n), ONE])), term)));
  };
  if (node.kind === "product" && runsWith(node, n)) return [multiply(newTermsOf(node, n, setting))];
  if (node.kind === "power" && !mentions(node.args[0], n)) {
    const stride = strideOf(node.args[1]);
    return stride ? [powerOf(node.args[0], number(stride))] : [];
  }
  const [x] = node.kind === "call" && node.name === "factorial" ? node.args : [];
  const stride = x && strideOf(x)?.toNumber();
  if (!x || (stride !== 1 && stride !== 2)) return [];
  return [multiply(Array.from({ length: stride }, (_, at) => add([x, number(at + 1)])))];
}
