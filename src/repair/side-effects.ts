/** The places in which an edit does more than it seems to, in ways that no run of the cfg shows. */
import { encloses } from "../sketch/holes/place.js";
import { cached } from "../tla/cached.js";
import type { Roles } from "../tla/roles/roles.js";
import type { Expr, Module, Unit } from "../tla/syntax/ast.js";
import { expressionsIn, junctionSymbolOf, junctsOf, namesIn, nodesOf, unitsOf, unwrap } from "../tla/syntax/tree.js";
import type { Value } from "../tla/values/value.js";
import { TRUE } from "../tla/values/value.js";
import type { RepairPlace } from "./places.js";
import type { MutantSchema } from "./replay/mutant-schema.js";
import type { StateSample } from "./replay/state-sample.js";

/**
 * The guards and gaps in the arms of a complete case analysis, such as `\/ full /\ Wait  \/ ~full /\ Put`. The action has
 * an answer in every situation, and an edit of one arm's guard would leave its process stuck in some.
 */
export function placesInCases(
  places: readonly RepairPlace[],
  schema: MutantSchema,
  sample: StateSample,
): RepairPlace[] {
  const guardsOf = (arm: Expr) => places.filter(({ kind, within }) => kind === "guard" && within?.list === arm);
  const isComplete = (guards: readonly RepairPlace[]) => {
    const [place] = guards;
    const columns = guards.map(({ original }) => {
      schema.apply([{ place, node: place.original, by: original, cost: 0 }]);
      return (sample.evaluations.get(place) ?? []).map((it) => schema.valueAt(it));
    });
    const holdsOnce = (_: Value, row: number) => columns.filter((values) => values[row] === TRUE).length === 1;
    return columns.every((values) => values.includes(TRUE)) && columns[0].every(holdsOnce);
  };
  const nodes = [...new Set(places.map(({ module }) => module))]
    .flatMap(unitsOf)
    .flatMap(expressionsIn)
    .flatMap(nodesOf);
  const arms = nodes.flatMap((node) => {
    const own = junctionSymbolOf(node) === "\\/" ? junctsOf(node, "\\/").map(unwrap) : [];
    const guards = own.map(guardsOf);
    return own.length > 1 && guards.every(({ length }) => length === 1) && isComplete(guards.flat()) ? own : [];
  });
  const called = new Set(arms.flatMap(namesIn));
  return places.filter(
    ({ kind, within, action }) =>
      (kind === "gap" || kind === "guard") && (arms.some((arm) => arm === within?.list) || called.has(action)),
  );
}

/**
 * The places in the definitions that an instantiated module also offers through others, which the cfg does not check.
 * Such a module specifies a service, and the spec that fails is one of its clients.
 */
export function placesInServices(places: readonly RepairPlace[], { model, used }: Roles): RepairPlace[] {
  const checked = new Set([...used.atAll].map(({ span }) => span));
  const offeredBy = cached((module: Module) => {
    const units = unitsOf(module).filter((unit) => unit.kind === "definition");
    const isChecked = (unit: Unit) => [...checked].some((span) => encloses(unit.span, span));
    const offered = new Set(units.filter((unit) => !isChecked(unit)).flatMap(({ body }) => namesIn(body)));
    for (const { name, body } of units.toReversed()) {
      if (offered.has(name.name)) for (const other of namesIn(body)) offered.add(other);
    }
    return offered;
  });
  const { root, byName } = model.spec.modules;
  const own = new Set([root]);
  for (const module of own) for (const { name } of module.extends) own.add(byName.get(name) ?? root);
  const isClient = places.some(({ module, variable }) => own.has(module) && variable !== undefined);
  return places.filter(({ module, action }) => isClient && !own.has(module) && offeredBy(module).has(action));
}
