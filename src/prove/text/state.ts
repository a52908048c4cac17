/** A state of a finite instance, for a reader. */

import type { Expr } from "../../tla/syntax/ast.js";
import { named, negation, number, op, set } from "../../tla/syntax/build.js";
import { printExpression } from "../../tla/syntax/print.js";
import { Simulator } from "../finite/circuit.js";
import type { Bits, Instance } from "../finite/instance.js";
import { valuationOf } from "../finite/instance.js";
import { BOOL, type Sort, sortName } from "../logic/sorts.js";

/** The constant sets, and all that is true of the variables and constants, each as TLA+ text. */
export function factsOfState(instance: Instance, state: Bits): string[] {
  const { system, now } = instance;
  const valueText = (sort: Sort, value: number): Expr => {
    if (sort.kind === "subsets")
      return set(...instance.domainOf(sort.base).flatMap((it) => ((value >> it) & 1 ? valueText(sort.base, it) : [])));
    return sort.kind === "constant"
      ? named(`${sort.name}_${value + 1}`)
      : value < 0
        ? op("-.", number(-value))
        : number(value);
  };
  const presences = instance.cells.map(({ symbol, args }) =>
    now.formula(system.presenceOf(symbol), valuationOf(symbol.params, args)),
  );
  const words = new Simulator(instance.circuit, presences).run(instance.bits, state);
  const facts = instance.cells.flatMap(({ symbol: { params, result, describe }, args, value: choice }, i) => {
    const [value] = choice.find(([, wire]) => words[wire] !== 0) ?? [0];
    const text =
      words[presences[i]] !== 0 &&
      describe?.(
        args.map((it, at) => valueText(params[at].sort, it)),
        value,
      );
    if (!text || (result === BOOL && value === 0 && text.kind === "operator")) return [];
    return result.kind === "tag"
      ? text
      : result === BOOL
        ? value === 1
          ? text
          : negation(text)
        : op("=", text, valueText(result, value));
  });
  const sets = system.vocabulary.sorts.map((sort) =>
    op("=", named(sortName(sort)), set(...instance.domainOf(sort).map((it) => valueText(sort, it)))),
  );
  return [...sets, ...facts].map((it) => printExpression(it));
}
