/** What TLC accepts in a cfg, though it is most likely a mistake. */

import { basename } from "node:path";
import { type Diagnostic, diagnostic } from "../diagnostic.js";
import { fileExists } from "../files.js";
import { PINNING_CONSTANT } from "../semantics/name-order.js";
import { resolvePath } from "../semantics/names.js";
import type { Spec } from "../semantics/spec.js";
import { textOf } from "../source.js";
import type { Expr, Name } from "../syntax/ast.js";
import { isPlainValue } from "../syntax/config/config.js";
import { symbolOf, tighterOf } from "../syntax/operators.js";
import { closestName } from "../syntax/spelling.js";
import { expressionsIn, nodesOf, unitsOf } from "../syntax/tree.js";
import { Level, levelOf } from "./levels.js";
import type { Model } from "./model.js";

export function configWarnings(model: Model): Diagnostic[] {
  const { spec } = model;
  const ignored = strayNames(spec).map(({ name, span }) => {
    const similar = closestName(name, spec.scope.names());
    const hint = similar ? `Did you mean ${similar}?` : "Remove it from the cfg, or declare it as a CONSTANT.";
    return diagnostic("unknown-constant", `The spec declares no ${name}, so this value is not used.`, span, hint);
  });
  return [
    ...spec.modules.warnings,
    ...nothingChecked(model),
    ...initialOnly(model),
    ...ignored,
    ...overriddenValues(spec),
    ...builtinSets(spec),
    ...overridesInside(spec),
    ...beyondSany(spec),
    ...misnamed(spec),
  ];
}

/** The names that the cfg gives a value and the spec does not know. `a = a` only declares a model value. */
export function strayNames({ config, scope }: Spec): Name[] {
  return config.assignments
    .filter((it) => it.kind === "value" && !it.module && textOf(it.value.span) !== it.name.name)
    .map(({ name }) => name)
    .filter(({ name }) => name !== PINNING_CONSTANT && !scope.find(name));
}

function nothingChecked({ behaviours, variables, spec: { assumptions, config } }: Model): Diagnostic[] {
  if (behaviours || (variables.length === 0 && assumptions.length > 0)) return [];
  const outcome = assumptions.length > 0 ? "only the assumptions are checked" : "nothing is checked";
  const message = `${config.source.file} names no behaviours, so ${outcome}.`;
  return [diagnostic("no-behaviours", message, config.source.file, "Add SPECIFICATION, or INIT and NEXT.")];
}

function initialOnly({ spec }: Model): Diagnostic[] {
  return spec.config.properties
    .filter((name) => levelOf(resolvePath([{ ...name, args: [] }], spec.scope, name.span)) === Level.state)
    .map(({ name, span }) => {
      const message = `The property ${name} is a state predicate, so it is checked in the initial states only.`;
      const hint = `To check it in every state, list it under INVARIANT, or name a definition of []${name}.`;
      return diagnostic("initial-property", message, span, hint);
    });
}

function overriddenValues({ config: { assignments } }: Spec): Diagnostic[] {
  const overridden = new Set(assignments.flatMap((it) => (it.kind === "override" && !it.module ? it.name.name : [])));
  return assignments
    .filter((it) => it.kind === "value" && !it.module && overridden.has(it.name.name))
    .map(({ name: { name, span } }) => {
      const message = `The cfg also has ${name} <- ..., which wins, so this value is not used.`;
      return diagnostic("overridden-value", message, span, "Keep one of them.");
    });
}

/** `C = BOOLEAN` is the one kind of value that TLC accepts and reads otherwise. */
function builtinSets({ config }: Spec): Diagnostic[] {
  const values = config.assignments.flatMap((it) => (it.kind === "value" ? [...it.args, it.value] : []));
  return values
    .filter(isPlainValue)
    .flatMap(nodesOf)
    .flatMap((node) => {
      if (node.kind !== "name" || (node.name !== "BOOLEAN" && node.name !== "STRING")) return [];
      const message = `Scythe reads ${node.name} as the set. TLC reads it as a model value, so its verdict can differ.`;
      const hint = node.name === "BOOLEAN" ? "Write {TRUE, FALSE}." : "Define it in the spec, and use <- in the cfg.";
      return diagnostic("differs-from-tlc", message, node.span, hint);
    });
}

function overridesInside({ config, overriddenInside }: Spec): Diagnostic[] {
  return config.assignments.flatMap(({ name: { name, span }, module }) => {
    const inside = module ? undefined : overriddenInside.find((it) => it.name === name);
    if (inside === undefined) return [];
    const home = basename(inside.span.source.file, ".tla");
    const message = `Scythe overrides ${name} inside the instantiated module ${home} too. TLC does not.`;
    return diagnostic("differs-from-tlc", message, span, `Write [${home}] after the = or <-, which TLC heeds.`);
  });
}

/** TLA+ that TLC's parser refuses: `3 * -2`, and `-(5, 2)`. */
function beyondSany({ modules }: Spec): Diagnostic[] {
  const minus = symbolOf("-.");
  const isRefused = (node: Expr) => {
    if (node.kind === "operator" && node.symbol === "-" && node.span.start < node.operands[0].span.start) return true;
    const right = node.kind === "operator" ? node.operands[1] : undefined;
    return (
      right?.kind === "operator" &&
      right.symbol === "-." &&
      "symbol" in node &&
      tighterOf(symbolOf(node.symbol), minus) !== "right"
    );
  };
  const nodes = [...modules.byName.values()].flatMap(unitsOf).flatMap(expressionsIn).flatMap(nodesOf);
  return nodes
    .filter(isRefused)
    .map(({ span }) =>
      diagnostic("differs-from-tlc", "TLC cannot parse this use of the minus sign.", span, "Write a * (-b), or a - b."),
    );
}

function misnamed({ modules: { root } }: Spec): Diagnostic[] {
  const { file } = root.span.source;
  if (basename(file, ".tla") === root.name.name || !fileExists(file)) return [];
  const message = `The module ${root.name.name} is in ${basename(file)}, where TLC would not find it.`;
  return [diagnostic("differs-from-tlc", message, root.name.span, "Give the module and its file the same name.")];
}
