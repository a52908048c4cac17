/** `findAttack` with restarts whose losses are left open: what must be on disk. */

import { asWritten } from "../../check/verifier.js";
import type { Attacker } from "../../faults/attacked-spec.js";
import { attackedModel } from "../../faults/matrix.js";
import type { Loss, Losses } from "../../faults/nodes/durability.js";
import { lossesOf } from "../../faults/nodes/durability.js";
import type { NodeAttacker } from "../../faults/nodes/gadgets.js";
import type { AttackAnswer } from "../../results/attack.js";
import type { Failed, ItfTrace } from "../../results/results.js";
import type { Model } from "../../tla/model/model.js";
import type { AttackOptions } from "../options.js";
import { findingOf } from "../stages/conclude.js";
import type { JobContext } from "../stages/context.js";
import { pollerOf, verificationOf, verifierFor } from "../stages/verifiers.js";
import type { Checked } from "./find-attack.js";
import { attackAnswerOf } from "./matrix.js";

export interface DurabilityHost {
  readonly options: AttackOptions;
  readonly context: JobContext;
  /** Writes an attacked spec out, if that is wanted. */
  stage(attacked: Model, name: string): Promise<void>;
  onPartial(answer: AttackAnswer): void;
}

export async function durabilityCheck(
  model: Model,
  attacker: Attacker & { readonly nodes: NodeAttacker },
  { options, context, stage, onPartial }: DurabilityHost,
): Promise<Checked> {
  const check = async (lost: readonly string[]): Promise<Loss> => {
    const attacked = attackedModel(model, { ...attacker, nodes: { ...attacker.nodes, volatile: lost } });
    const verifier = await verifierFor(attacked, options, context);
    return {
      lost,
      verifier,
      verdict: await verifier.verify(asWritten(attacked), { poll: pollerOf(verifier, context) }),
    };
  };
  const answerOf = ({ verdict, verifier }: Loss) => attackAnswerOf(verdict, verifier, context.usage());
  // The other faults may break the spec by themselves.
  const none = await check([]);
  if (none.verdict.status !== "ok")
    return { answer: answerOf(none), findings: [findingOf(none.verifier, none.verdict)] };

  const described = ({ safe, harmful, exhaustive }: Losses): AttackAnswer | Failed => {
    const harms = [...harmful].map(([variable, loss]) => ({ variable, answer: answerOf(loss) }));
    const durable = harms.map(({ variable, answer }) => ({
      variable,
      ...("violation" in answer && { violation: answer.violation }),
      ...(answer.status === "error" && { cause: answer.diagnostics[0] }),
      trace: answer.trace as ItfTrace,
    }));
    const main = harms.find(({ answer }) => answer.status === "violated")?.answer ?? answerOf(safe[0]);
    const verifiedBy = [verificationOf(safe[0].verifier, safe[0].verdict)];
    const durability = { volatile: safe.map(({ lost }) => lost), durable, exhaustive };
    // Where losing a variable only makes an expression fail, that is no pass either.
    if (main.status === "ok" && harms.length > 0) {
      const violation = { kind: "assert", detail: durable[0].cause } as const;
      return { ...main, status: "violated", violation, trace: durable[0].trace, verifiedBy, durability };
    }
    return main.status === "error" ? main : { ...main, verifiedBy, durability };
  };
  const losses = await lossesOf(attacker.nodes.processes, {
    check: (lost) => (lost.length === 0 ? Promise.resolve(none) : check(lost)),
    onPartial(sofar) {
      const answer = described(sofar);
      if (answer.status !== "error") onPartial(answer);
    },
  });
  const shown = [
    ["safe", losses.safe[0]] as const,
    ...[...losses.harmful].map(([name, loss]) => [`lose-${name}`, loss] as const),
  ];
  for (const [name, { verifier }] of shown) await stage(verifier.model, name);
  return {
    answer: described(losses),
    findings: shown.map(([, { verifier, verdict }]) => findingOf(verifier, verdict)),
  };
}
