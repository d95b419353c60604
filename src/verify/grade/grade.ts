import { abridged } from "../../platform/printable.js";
import type { DecideOptions } from "../decision.js";
import { compareForms } from "./compare/forms.js";
import { parameterPair, renamed } from "./compare/letters.js";
import { Referee } from "./compare/referee.js";
import { withUnknownsAsLetters } from "./compare/unknowns.js";
import { assuming, type Comparison, doubtIfSame, settled, undecided } from "./comparison.js";
import type { Form } from "./form.js";
import { readForm } from "./read/form.js";
import { retractionIn, valueInProse } from "./read/prose.js";
import { takeProvisos } from "./read/provisos.js";
import { type Offer, offerIn } from "./read/response.js";
import { spellingOf, tidy } from "./read/tidy.js";

const MOST_CHARACTERS = 4000;

export interface GradeOptions extends DecideOptions {
  /** The relative error that a number may have. */
  readonly tolerance?: number;
}

export interface Graded extends Comparison {
  /** What was taken as the final answer. */
  readonly extracted: string;
}

/** Whether the final answer of a response is the gold answer, which may also be a whole solution. */
export async function gradeAnswer(gold: string, response: string, options: GradeOptions): Promise<Graded> {
  // The shortest decimal that names the float is the one that the user typed.
  const referee = new Referee(options, options.tolerance ? String(options.tolerance) : undefined);
  const offer = offerIn(response);
  const { equivalent, basis, reason, checks, assumptions, extracted } = await gradeOffer(
    offerIn(gold).text,
    offer,
    referee,
  );
  return {
    equivalent,
    basis,
    reason: abridged(reason, 400),
    extracted: abridged(extracted, MOST_CHARACTERS),
    assumptions: [...new Set(assumptions)],
    checks,
  };
}

async function gradeOffer(
  gold: string,
  { text, retraction, doubt, otherwise, rivals }: Offer,
  referee: Referee,
): Promise<Graded> {
  if (retraction) return { ...settled(false, "wording", retraction), extracted: text };
  const last = await gradeText(gold, text, referee);
  if (last.equivalent && doubt) return { ...undecided(doubt), extracted: text };
  if (last.equivalent === false && otherwise && (await gradeText(gold, otherwise, referee)).equivalent) {
    return { ...undecided(`the answer may be ${text} or ${otherwise}`), extracted: text };
  }
  if (rivals.length === 0) return last;
  if (last.equivalent) {
    for (const rival of rivals) {
      if ((await gradeText(gold, rival, referee)).equivalent) continue;
      return {
        ...undecided(`the response also gives ${rival} as an answer, and never takes it back`),
        extracted: text,
      };
    }
    return last;
  }
  // The parts of one answer are often boxed where each is found.
  const all = await gradeText(gold, [...rivals, text].join(", "), referee);
  return all.equivalent ? all : last;
}

async function gradeText(gold: string, text: string, referee: Referee): Promise<Graded> {
  const whole = await compareTexts(gold, text, referee);
  const isProse = /\b[a-zA-Z]{2,},? +[a-zA-Z]{2,}\b|^\W*(?:so|thus|hence|therefore|yes|no|not|maybe)\b/i.test(
    tidy(text.slice(-MOST_CHARACTERS)),
  );
  if (whole.equivalent || !isProse) return { ...whole, extracted: text };

  const value = valueInProse(text);
  if (value !== undefined) {
    const stated = await compareTexts(gold, value, referee);
    if (stated.equivalent || whole.equivalent === null) return { ...stated, extracted: value };
  }
  const isOneSentence =
    text.length < 200 && !/[.\n]\s*[A-Z]/.test(text) && !/[a-zA-Z]{3} [a-zA-Z]{3}/.test(gold) && !retractionIn(gold);
  const retraction = isOneSentence && /\d|\b[A-E]\b/.test(text) ? retractionIn(text) : undefined;
  if (retraction) return { ...settled(false, "wording", retraction), extracted: text };
  // The commas of a paragraph do not make it a list of answers.
  const isParagraph = /\w[.\n]\s+[A-Z]/.test(text);
  return {
    ...(isParagraph ? undecided("no final answer is marked, and the last sentence states no one value") : whole),
    extracted: text,
  };
}

async function compareTexts(goldText: string, answerText: string, referee: Referee): Promise<Comparison> {
  if (Math.max(goldText.length, answerText.length) > MOST_CHARACTERS)
    return undecided("it is too long to be a final answer");
  const [tidyGold, tidyAnswer] = [tidy(goldText), tidy(answerText)];
  if (tidyGold === "") return undecided("the gold is empty");
  if (tidyAnswer === "") return settled(false, "wording", "the response gives no answer");
  if (spellingOf(tidyGold) === spellingOf(tidyAnswer) && !/\d, ?\d{3}/.test(tidyGold))
    return settled(true, "text", "they are written alike");

  const written = await compareTidied(tidyGold, tidyAnswer, referee);
  if (written.equivalent !== null) return written;
  const lettered = await withUnknownsAsLetters([tidyGold, tidyAnswer], referee);
  const opaque = lettered && (await compareTidied(...lettered.texts, referee));
  if (!opaque || opaque.equivalent === null || !(opaque.equivalent || lettered.areIndependent)) return written;
  return assuming(opaque, lettered.legend);
}

async function compareTidied(tidyGold: string, tidyAnswer: string, referee: Referee): Promise<Comparison> {
  const [first, second] = [takeProvisos(tidyGold), takeProvisos(tidyAnswer)];
  for (const [name, domain] of [...second.declared, ...first.declared]) referee.domains.set(name, domain);
  const [gold, answer] = readBoth(first.text, second.text);
  const [from, to] = parameterPair(gold, answer, referee.domains) ?? [];
  const range = from && second.declared.get(from);
  if (to && range && !first.declared.has(to)) referee.domains.set(to, range);
  const forms = await compareForms(gold, from && to ? renamed(answer, [from], [to]) : answer, referee);
  const comparison = from && to ? assuming(forms, `the answer's ${from} is the gold's ${to}`) : forms;
  const clash = [...second.declared].find(
    ([name, domain]) => (first.declared.get((name === from && to) || name) ?? domain) !== domain,
  );
  return clash ? doubtIfSame(comparison, `they disagree on the range of ${clash[0]}`) : comparison;
}

/** `100,200` is one number, unless the other side is a list. */
function readBoth(goldText: string, answerText: string): [Form, Form] {
  const [gold, answer] = [readForm(goldText), readForm(answerText)];
  const beside = (other: Form, form: Form, text: string) =>
    other.kind === "list" && other.joiner !== "or" && other.items.length > 1 && /^-?\d+(?:,[1-9]\d\d)+$/.test(text)
      ? readForm(text.replaceAll(",", ", "))
      : form;
  return [beside(answer, gold, goldText), beside(gold, answer, answerText)];
}
