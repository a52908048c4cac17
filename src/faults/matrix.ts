/** For each claim and each kind of fault, the least limit that breaks it. */

import { type Judgement, judgeClaims } from "../check/claims.js";
import { narrowed, type Question, questionsOf } from "../check/narrow.js";
import { asWritten, type Verifier } from "../check/verifier.js";
import type { FaultKind, FaultLimit } from "../results/attack.js";
import { LimitError } from "../tla/diagnostic.js";
import { buildModel, type Model } from "../tla/model/model.js";
import { resolveSpec } from "../tla/semantics/spec.js";
import { type Attacker, attackedSpec } from "./attacked-spec.js";

/** Replay has the most states, so a time limit costs the fewest cells if it comes last. */
const ORDER: readonly FaultKind[] = ["crash", "drop", "restart", "partition", "reorder", "replay"];

/**
 * The over-approximation is tried after a search of this many states, on channels of so few messages, for so many times
 * those states. These only decide how long a matrix takes, and were set on the bundled TCP.
 */
const OVER_APPROXIMATION = { after: 10_000, messages: 16, growth: 8 };

/** What one attacker has shown. */
export interface Round {
  readonly attack: FaultLimit;
  readonly verifier: Verifier;
  readonly judgement: Judgement;
  /** No further limit of this fault needs a search. */
  readonly isLast: boolean;
  /** Its searches are under way, or were given up. */
  readonly isPartial?: boolean;
}

export interface MatrixHost {
  verifierOf(model: Model): Promise<Verifier>;
  pollerOf(verifier: Verifier): (states: number) => void;
  /** Gets each attacked model before its check. */
  stage(model: Model, attack: FaultLimit): Promise<void>;
  /** The attacker of each limit is wanted itself, to be written out or given to TLC. */
  readonly needsEachLimit: boolean;
  /** For a survey of faults that nobody has chosen: a search is given up at so many states, and low limits come first. */
  readonly budget?: number;
  /** Gets the rounds so far. */
  onPartial(rounds: readonly Round[]): void;
}

/** A postcondition is about the states that were counted, which an attacker is bound to change. */
export function attackedModel(model: Model, attacker: Attacker): Model {
  const { modules, adapt } = attackedSpec([model], attacker);
  return buildModel(resolveSpec(modules, adapt(narrowed(model, questionsOf(model)).spec.config)));
}

/** Every limit is tried in turn, as a reorder of fewer messages can break what one of more does not. */
export async function matrixRounds(users: Model, attacker: Attacker, host: MatrixHost): Promise<Round[]> {
  const rounds: Round[] = [];
  const verifierOf = async (model: Model) => lassosFirst(await host.verifierOf(model));
  const { budget = Infinity } = host;
  const spent = new LimitError("states", "The search is over its budget.");
  const judge = async (claimed: Model, attack: FaultLimit): Promise<Round | undefined> => {
    const { fault, limit } = attack;
    const nodes = attacker.nodes && { ...attacker.nodes, limit };
    const model = attackedModel(claimed, { ...attacker, faults: [fault], limit, nodes });
    await host.stage(model, attack);
    const verifier = await verifierOf(model);
    let partial: Round | undefined;
    const onPartial = (judgement: Judgement) => {
      partial = { attack, verifier, judgement, isLast: false, isPartial: true };
      host.onPartial([...rounds, partial]);
    };
    const report = host.pollerOf(verifier);
    const poll = (states: number) => {
      if (states > budget) throw spent;
      report(states);
    };
    try {
      const judgement = await judgeClaims(verifier, asWritten(model), { verifierOf, poll, onPartial });
      return { attack, verifier, judgement, isLast: limit === attacker.limit || standingIn(judgement).length === 0 };
    } catch (error) {
      if (error !== spent) throw error;
      return partial;
    }
  };
  const faults = ORDER.filter((it) => attacker.faults.includes(it));
  const due = faults.map((fault) => ({ fault, limit: 1, before: undefined as Round | undefined }));
  for (let next = due.shift(); next !== undefined; next = due.shift()) {
    const { fault, limit, before } = next;
    const claimed = narrowed(users, before ? standingIn(before.judgement) : questionsOf(users));
    const mayLeap = before && fault === "replay" && limit === 2 && !host.needsEachLimit;
    const ofAllLimits = mayLeap ? await overApproximated(claimed, attacker, before, host) : undefined;
    const round = ofAllLimits ?? (await judge(claimed, { fault, limit }));
    if (round === undefined) continue;
    rounds.push(round);
    host.onPartial(rounds);
    if (!round.isLast && !round.isPartial)
      due[budget < Infinity ? "push" : "unshift"]({ fault, limit: limit + 1, before: round });
  }
  return rounds;
}

export function standingIn({ rulings }: Judgement): Question[] {
  return rulings
    .filter(({ status }) => status === "ok")
    .map(({ kind, name }) => ({ kind, ...(name !== undefined && { name }) }));
}

/**
 * A replay attacker's states multiply by the sets of copies that it may have. One that starts with every message can
 * do all that it does, in far fewer states. So its pass is one for every limit, and its failure says nothing.
 */
async function overApproximated(
  claimed: Model,
  attacker: Attacker,
  before: Round,
  host: MatrixHost,
): Promise<Round | undefined> {
  const { after, messages, growth } = OVER_APPROXIMATION;
  const states = before.judgement.distinctStates;
  const isWorthIt = states >= after && attacker.channels.every((channel) => channel.messages.length <= messages);
  if (!isWorthIt || !before.verifier.capabilities.bounded) return undefined;
  const model = attackedModel(claimed, { ...attacker, faults: ["replay"], overApproximates: true });
  const verifier = await host.verifierOf(model);
  const options = { bound: { states: states * growth }, effort: Infinity, poll: host.pollerOf(verifier) };
  const first = await verifier.verify(asWritten(model), options);
  if (first.status !== "ok") return undefined;
  const rulings = questionsOf(claimed).map((question) => ({ ...question, status: "ok" as const }));
  const judgement = { first, rulings, passes: [], reached: [], distinctStates: first.distinctStates };
  return { attack: { fault: "replay", limit: attacker.limit }, verifier, judgement, isLast: true };
}

/**
 * Looks for a lasso long before all states are known, as in synthesis. Each broken property would otherwise cost a
 * whole search. Any other violation is found again the plain way, which gives a shortest trace.
 */
function lassosFirst(verifier: Verifier): Verifier {
  if (!verifier.capabilities.bounded || verifier.model.temporalProperties.length === 0) return verifier;
  const verify: Verifier["verify"] = async (candidate, options) => {
    if (options.reach?.length) return verifier.verify(candidate, options);
    const verdict = await verifier.verify(candidate, { ...options, effort: Infinity });
    return verdict.status === "ok" || verdict.trace.loop ? verdict : verifier.verify(candidate, options);
  };
  return { ...verifier, verify };
}
