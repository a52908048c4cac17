/** Says what an answer under attack rests on, where the answer alone would mislead. */

import type { Attacker } from "../../faults/attacked-spec.js";
import { onlyPredicate } from "../../faults/attacked-spec.js";
import { type Channel, titleOf } from "../../faults/channels.js";
import { isAttacked } from "../../faults/marks.js";
import type { AttackAnswer } from "../../results/attack.js";
import type { ItfTrace } from "../../results/results.js";
import { type Diagnostic, diagnostic, InputError } from "../../tla/diagnostic.js";
import { orFailed } from "../../tla/eval/evaluator.js";
import type { Model } from "../../tla/model/model.js";
import { factsOf, isStateless } from "../../tla/semantics/facts.js";
import { brief } from "../../tla/values/inspect.js";
import { FAILED, TRUE } from "../../tla/values/value.js";
import type { JobContext } from "../stages/context.js";

/** Under replay, a search of this many times the states without an attacker, and at least so many, may never end. */
const SUSPICIOUS = { times: 100, states: 300_000 };

/** `context`, with a warning once a search under replay has grown far past the `alone` states of the spec. */
export function watchingGrowth<Answer>(context: JobContext<Answer>, alone: number): JobContext<Answer> {
  let due = Math.max(SUSPICIOUS.states, SUSPICIOUS.times * alone);
  const message = "The search is growing large. If the spec forwards or counts replayed messages, it will never end.";
  const hint = "Bound the queues and counters with a CONSTRAINT, or leave replay out with --fault drop reorder.";
  return {
    ...context,
    poll(progress) {
      if (progress.states >= due) {
        due = Infinity;
        context.emit({ kind: "warning", warning: diagnostic("replay-growth", message, undefined, hint) });
      }
      context.poll(progress);
    },
  };
}

export function emptyChannel(channel: Channel): Diagnostic[] {
  const message = `The channel ${titleOf(channel)} is always empty with no attacker.`;
  return channel.longest > 0 ? [] : [diagnostic("empty-channel", message, channel.span)];
}

/** Refuses a predicate on messages that has no value for one of them, and warns of one that holds for none. */
export function onlyAdvice({ only, channels }: Attacker, model: Model, isComplete: boolean): Diagnostic[] {
  const { message, expr } = only === undefined ? {} : onlyPredicate(only, model);
  if (message === undefined || expr === undefined || !isStateless(factsOf(expr))) return [];
  const test = model.evaluator.compile(expr, { params: [message] });
  const messages = channels.flatMap((it) => it.messages);
  const failing = messages.find((it) => orFailed(test, [it]) === FAILED);
  if (failing !== undefined)
    throw new InputError(
      "bad-option",
      `This has no value for m = ${brief(failing)}.`,
      expr.span,
      "Test the kind of message first.",
    );
  const isIdle = isComplete && !messages.some((it) => test([it]) === TRUE);
  return isIdle ? [diagnostic("no-message-matches", "No message that the spec sends satisfies this.", expr.span)] : [];
}

export function floodAdvice({ trace, matrix = [] }: AttackAnswer): Diagnostic[] {
  if (![trace, ...matrix.map((cell) => cell.trace)].some((it) => it && floods(it))) return [];
  const message =
    "An attack replays without end. That can disable an action again and again, which weak fairness allows.";
  const hint = "If an action must be taken in spite of a flood, give it strong fairness of its own, as SF_vars(Send).";
  return [diagnostic("replay-flood", message, undefined, hint)];
}

/** Of the attacker's steps, only a replay can be in a loop. */
function floods({ states, loop, "#meta": { back } }: ItfTrace): boolean {
  return loop !== undefined && [back, ...states.slice(loop + 1).map((it) => it["#meta"])].some((it) => it?.attacker);
}

/** For a search that finds nothing: the limit and the capacities, with less of which it might have. */
export function strengthAdvice({ spec: { modules, config, scope } }: Model): Diagnostic[] {
  if (!isAttacked(modules.root)) return [];
  const bounds = config.assignments.flatMap((it) => {
    const isOurs = scope.find(it.name.name)?.span?.source === modules.root.span.source;
    return isOurs && it.kind === "value" && it.value.kind === "number" ? `${it.name.name} = ${it.value.value}` : [];
  });
  const message = `This result is for an attacker with ${bounds.join(", ")}.`;
  return [diagnostic("under-attack", message, undefined, "A protocol may still survive fewer or weaker faults.")];
}
