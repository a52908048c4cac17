/** Everything that a check says, with so many workers. The helpers get every batch that they can take, however small the model. */
import { EmbeddedVerifier } from "../../src/check/embedded.js";
import { asWritten } from "../../src/check/verifier.js";
import { startHelper } from "../../src/library/spawn.js";
import { loadModel, predicateOf } from "../../src/library/stages/inputs.js";
import { formatValue } from "../../src/tla/values/inspect.js";

export async function outcomeWith(options, workers, eagerBatchSize) {
  try {
    const model = loadModel(options);
    const printed = [];
    model.evaluator.print = (text) => printed.push(text);
    const reach = (options.reach ?? []).map((text) => predicateOf(text, model));
    const verdict = await new EmbeddedVerifier(model, { workers, spawn: startHelper, eagerBatchSize }).verify(
      asWritten(model),
      { reach },
    );
    const textOf = (trace) =>
      trace && {
        loop: trace.loop?.start,
        steps: trace.steps.map(({ state, action }) => `${action?.name} ${state.map(formatValue)}`),
      };
    const { status, distinctStates, violation, diagnostic, warnings, trace, witnesses, vacuity } = verdict;
    return {
      status,
      distinctStates,
      violation,
      diagnostic,
      warnings,
      printed,
      traces: [trace, vacuity?.cutOff, vacuity?.deadEnd, ...(witnesses ?? [])].map(textOf),
    };
  } catch (error) {
    return { refusal: error.message };
  }
}
