/** What TLC accepts in a cfg, though it is most likely a mistake. */
import { type Diagnostic, diagnostic } from "../diagnostic.js";
import type { Spec } from "../semantics/spec.js";
import { textOf } from "../source.js";
import type { Name } from "../syntax/ast.js";
import { closestName } from "../syntax/spelling.js";
import type { Model } from "./model.js";

export function configWarnings(model: Model): Diagnostic[] {
  const { spec } = model;
  const ignored = strayNames(spec).map(({ name, span }) => {
    const similar = closestName(name, spec.scope.names());
    const hint = similar ? `Did you mean ${similar}?` : "Remove it from the cfg, or declare it as a CONSTANT.";
    return diagnostic("unknown-constant", `The spec declares no ${name}, so this value is not used.`, span, hint);
  });
  return [...nothingChecked(model), ...ignored];
}

/** The names that the cfg gives a value and the spec does not know. `a = a` only declares a model value. */
export function strayNames({ config, scope }: Spec): Name[] {
  return config.assignments
    .filter((it) => it.kind === "value" && !it.module && textOf(it.value.span) !== it.name.name)
    .map(({ name }) => name)
    .filter(({ name }) => !scope.find(name));
}

function nothingChecked({ behaviours, variables, spec: { assumptions, config } }: Model): Diagnostic[] {
  if (behaviours || (variables.length === 0 && assumptions.length > 0)) return [];
  const outcome = assumptions.length > 0 ? "only the assumptions are checked" : "nothing is checked";
  const message = `${config.source.file} names no behaviours, so ${outcome}.`;
  return [diagnostic("no-behaviours", message, config.source.file, "Add SPECIFICATION, or INIT and NEXT.")];
}
