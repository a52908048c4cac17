/** What makes a matrix faster, and changes none of its cells. */
import { EmbeddedVerifier } from "../../check/embedded.js";
import { asWritten, type Verdict, type Verifier } from "../../check/verifier.js";
import type { Attacker } from "../../faults/attacked-spec.js";
import type { Model } from "../../tla/model/model.js";
import { pollerOf } from "../stages/verifiers.js";
import type { AttackRun } from "./run.js";

/** Foresight is tried after a search of this many states, on channels of so few messages, for so many times its states. */
const FORESIGHT = { after: 10_000, messages: 16, growth: 8 };

class TooLarge extends Error {}

/**
 * Looks for a lasso long before all states are known, as in synthesis. Each broken property would otherwise cost a
 * whole search. Any other violation is found again the plain way, which gives a shortest trace.
 */
export function hunting(verifier: Verifier): Verifier {
  const { capabilities, model } = verifier;
  if (!capabilities.bounded || model.temporalProperties.length === 0) return verifier;
  const verify: Verifier["verify"] = async (candidate, options) => {
    if (options.reach?.length) return verifier.verify(candidate, options);
    const verdict = await verifier.verify(candidate, { ...options, effort: Number.POSITIVE_INFINITY });
    return verdict.status === "ok" || verdict.trace.loop ? verdict : verifier.verify(candidate, options);
  };
  return { ...verifier, verify };
}

/**
 * A replay attacker's states multiply by the sets of copies that it may have. One that starts with every message can
 * do all that it does, in far fewer states. Returns its check if that passes. A failure says nothing.
 * `states` is the size of the search with the limit before.
 */
export async function passWithForesight(
  model: Model,
  attacker: Attacker,
  states: number,
  run: AttackRun,
): Promise<{ verifier: Verifier; verdict: Verdict } | undefined> {
  if (states < FORESIGHT.after || attacker.channels.some(({ messages }) => messages.length > FORESIGHT.messages))
    return undefined;
  const verifier = hunting(new EmbeddedVerifier(run.attacked(model, { ...attacker, foresight: true })));
  const report = pollerOf(verifier, run.context);
  const poll = (sofar: number) => {
    if (sofar > states * FORESIGHT.growth) throw new TooLarge();
    report(sofar);
  };
  try {
    const verdict = await verifier.verify(asWritten(verifier.model), { poll });
    return verdict.status === "ok" ? { verifier, verdict } : undefined;
  } catch (error) {
    if (error instanceof TooLarge) return undefined;
    throw error;
  }
}
