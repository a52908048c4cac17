/** What a spec says of literals: which strings an answer may spell out, and which integers are only labels. */

import type { Model } from "../../tla/model/model.js";
import { factsOf } from "../../tla/semantics/facts.js";
import type { Variable } from "../../tla/semantics/ir.js";
import { reachableNodes } from "../../tla/semantics/ir.js";
import type { ModelTypes } from "../../tla/types/model-types.js";
import { NOTHING, valuesOf } from "../../tla/types/type.js";

const COUNTING = new Set("+ - * \\div % < <= > >=".split(" "));

export interface Words {
  /** The identifiers and strings of the modules. */
  readonly written: ReadonlySet<string>;
  /** The members of the constant sets. An answer that names one would hold for one instance only. */
  readonly members: ReadonlySet<string>;
  /** The variables whose integers are never added or ordered, as those of a program counter. */
  readonly labels: ReadonlySet<Variable>;
}

export function wordsOf(model: Model, types: ModelTypes): Words {
  const { spec, variables } = model;
  const constants = spec.constants.filter(({ params }) => params.length === 0);
  const counted = [...reachableNodes(types.formulas)]
    .flatMap((node) => (node.kind === "builtin" && COUNTING.has(node.name) ? [factsOf(node)] : []))
    .reduce((bits, { reads, primedReads }) => bits | reads | primedReads, 0n);
  const isLabel = ({ index }: Variable) => {
    const type = types.variable(index);
    return (type.integer || valuesOf(type).integer) && ((counted >> BigInt(index)) & 1n) === 0n;
  };
  return {
    written: new Set([...spec.modules.byName.values()].flatMap(({ identifiers }) => identifiers)),
    members: new Set(constants.flatMap(({ body }) => (types.of(body).element ?? NOTHING).atoms)),
    labels: new Set(variables.filter(isLabel)),
  };
}
