import { ATTESTED_KINDS } from "../../kernel/evidence.js";
import type { Decision } from "../decision.js";
import { type Difference, differenceIn, isSame } from "../receipt/difference.js";
import { isCutShort, isDecisive, isTwinOf, type Turn, turnsOf } from "./turns.js";

export interface Comparison {
  readonly differences: readonly Difference[];
  readonly notes: readonly string[];
  /** Turns that the receipt rests on and that could not be taken again here. */
  readonly silenced: readonly Turn[];
}

const REPLAY = "replay";

/**
 * Tells an edited receipt from an honest one that was made on another machine. Circumstances can excuse the words
 * around a goal that was left open. They never excuse a reading, nor a label that claims what replay does not find.
 */
export function compare(recorded: Decision, fresh: Decision): Comparison {
  const [before, after] = [turnsOf(recorded), turnsOf(fresh)];
  const misread = differencesInReading(recorded, fresh);
  const relabelled = differenceIn("trust", recorded.trust, fresh.trust, REPLAY);
  const upgrades = versionChanges(before, after);

  const silenced = after.filter((turn) => before.some((old) => isTwinOf(turn)(old) && wasSilenced(old, turn)));
  if (silenced.length > 0) {
    const isContradicted =
      fresh.trust !== "unverified" && (fresh.trust === "refuted") !== (recorded.trust === "refuted");
    const notes = silenced.map(({ engine, detail }) => `the receipt rests on ${engine}, but here: ${detail}`);
    return {
      differences: [...misread, ...(isContradicted ? relabelled : [])],
      notes: [...upgrades, ...notes],
      silenced,
    };
  }

  const rejected = rejectedEvidence(before, after);
  const reworded = differencesInOutcome(recorded, fresh);
  const changes = changesAtOpenGoals(before, after, recorded.trust === "unverified");
  if (changes.length === 0) {
    const found = [...relabelled, ...misread, ...reworded, ...rejected];
    return { differences: found.length > 0 ? found : misquotations(before, after), notes: upgrades, silenced };
  }
  const isNewlyDecided = recorded.trust === "unverified" && changes.some(isDecisive);
  const notes = [
    ...upgrades,
    ...changes.map(({ engine, outcome, place }) => `at ${place}, ${engine} now ends as: ${outcome}`),
  ];
  const unconfirmed = [...relabelled, ...reworded].map(({ field }) => field);
  if (unconfirmed.length > 0) notes.push(`so these now differ and are not confirmed: ${unconfirmed.join(", ")}`);
  return { differences: [...(isNewlyDecided ? [] : relabelled), ...misread, ...rejected], notes, silenced };
}

/** These follow from the text alone. */
function differencesInReading(recorded: Decision, fresh: Decision): Difference[] {
  const readingsOf = ({ trials }: Decision) =>
    trials.filter(({ role }) => role === "reading").map(({ text, latex, canonical }) => ({ text, latex, canonical }));
  return [
    ...differenceIn("reading", readingsOf(recorded), readingsOf(fresh), REPLAY),
    ...differenceIn("assumptions", recorded.assumptions, fresh.assumptions, REPLAY),
  ];
}

/** These follow from the text and the evidence. */
function differencesInOutcome(recorded: Decision, fresh: Decision): Difference[] {
  const fields = ["summary", "witness", "explanation", "values", "definedWhere", "warnings", "diagnostic"] as const;
  const programsOf = ({ restsOn }: Decision) => restsOn.map((name) => name.replace(/ v?\d+(\.\d+)+\S*/g, ""));
  const trialsOf = ({ trials }: Decision) => trials.map(({ attempts: _, ...trial }) => trial);
  const found = [
    ...fields.flatMap((field) => differenceIn(field, recorded[field], fresh[field], REPLAY)),
    ...differenceIn("restsOn", programsOf(recorded), programsOf(fresh), REPLAY),
    ...differenceIn("route.nextSteps", recorded.nextSteps, fresh.nextSteps, REPLAY),
  ];
  return found.length > 0 ? found : differenceIn("graph.readings", trialsOf(recorded), trialsOf(fresh), REPLAY);
}

const isAttested = ({ evidence }: Turn) => evidence.some(({ kind }) => ATTESTED_KINDS.includes(kind));

/** Checkable evidence needs no engine, so only the clock can keep it from being checked. */
function wasSilenced(old: Turn, now: Turn): boolean {
  return isDecisive(old) && (isAttested(old) ? isCutShort(now) : now.outcome === "timed-out");
}

function rejectedEvidence(before: readonly Turn[], after: readonly Turn[]): Difference[] {
  const isUpheld = (old: Turn) => (now: Turn) => {
    const isUpgraded = isAttested(old) && now.version !== old.version;
    return now.outcome === old.outcome && (isUpgraded || isSame(now.evidence, old.evidence));
  };
  return before
    .filter((old) => isDecisive(old) || old.evidence.length > 0)
    .filter((old) => !after.filter(isTwinOf(old)).some(isUpheld(old)))
    .map(({ engine, place }) => ({
      field: "graph.evidence",
      message: `what ${engine} gave for ${place} does not replay`,
    }));
}

/** The same version of a program that was really run again must have been asked the same and said the same. */
function misquotations(before: readonly Turn[], after: readonly Turn[]): Difference[] {
  return before.filter(isAttested).flatMap((old) => {
    const now = after
      .filter(isTwinOf(old))
      .find(({ version, outcome }) => version === old.version && outcome === old.outcome);
    if (!now) return [];
    return differenceIn(`graph.${old.engine}`, [old.input, old.output], [now.input, now.output], REPLAY);
  });
}

/**
 * The turns at undecided goals that went otherwise for a reason outside the receipt: time, what is installed, or a
 * version. Once a claim is decided, only new evidence can change what is said of it.
 */
function changesAtOpenGoals(before: readonly Turn[], after: readonly Turn[], isUndecided: boolean): Turn[] {
  return after.filter((now) => {
    const atGoal = before.filter(({ place }) => place === now.place);
    if (atGoal.some(isDecisive) && !isUndecided) return false;
    const old = atGoal.findLast(isTwinOf(now));
    const isChanged = old
      ? !isDecisive(old) && (isCutShort(old) || isCutShort(now) || old.version !== now.version) && !isAlike(old, now)
      : before.some(isCutShort);
    return isChanged && (isUndecided || isDecisive(now));
  });
}

const isAlike = (old: Turn, now: Turn) => old.outcome === now.outcome && old.detail === now.detail;

function versionChanges(before: readonly Turn[], after: readonly Turn[]): string[] {
  const changes = before.flatMap(({ engine, version }) => {
    const now = after.find((turn) => turn.engine === engine && turn.version !== "")?.version;
    return version !== "" && now !== undefined && now !== version ? [`${engine} was ${version} and is now ${now}`] : [];
  });
  return [...new Set(changes)];
}
