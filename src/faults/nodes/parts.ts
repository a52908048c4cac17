/** Questions about the parts of an action. */

import { cached } from "../../tla/cached.js";
import { InputError } from "../../tla/diagnostic.js";
import type { Part } from "../../tla/model/closure.js";
import { oldValueIn, openFully } from "../../tla/model/closure.js";
import { factsOf } from "../../tla/semantics/facts.js";
import type { Expr, Local } from "../../tla/semantics/ir.js";
import { childrenOf, isConnective, reference } from "../../tla/semantics/ir.js";
import type { Value } from "../../tla/values/value.js";

/** The most parts of one conjunct that are opened. */
export const MAX_PARTS = 20_000;

let serials = 0;
const serialOf = cached((_: Expr | Local) => serials++);

/** Equal for two parts that are the same expression once their names are looked up. */
export function fingerprintOf(part: Part): string {
  const { expr, around } = openFully(part);
  const inner = (it: Expr) => fingerprintOf({ expr: it, around });
  if (expr.kind === "literal") return `#${expr.value}`;
  if (expr.kind === "variable") return expr.variable.name;
  if (expr.kind === "local") return `$${serialOf(expr.local)}`;
  if (expr.kind === "builtin") return `${expr.name}(${expr.args.map(inner)})`;
  return `${serialOf(expr)}(${[...factsOf(expr).locals].map((local) => inner(reference(local)))})`;
}

/** A part and those inside it, through definitions, for as long as `goOn` says. Each comes opened. */
export function partsWithin(root: Part, goOn: (part: Part) => boolean): Part[] {
  const parts = [openFully(root)];
  for (const part of parts) {
    if (parts.length > MAX_PARTS) throw tooLarge(root);
    if (!goOn(part)) continue;
    const around = part.expr.kind === "except" ? [...part.around, oldValueIn(part.expr)] : part.around;
    parts.push(...childrenOf(part.expr).map((expr) => openFully({ expr, around })));
  }
  return parts;
}

/** The keys at which a new value of a function differs from the old, if its text shows them: a path for each place. */
export function writtenPaths(value: Part): Part[][] {
  const { expr, around } = openFully(value);
  const inner = (it: Expr): Part => ({ expr: it, around });
  if (expr.kind === "except") return [expr.path.map(inner), ...writtenPaths(inner(expr.target))];
  if (isConnective(expr, "if") || isConnective(expr, "case")) return expr.args.flatMap((it) => writtenPaths(inner(it)));
  if (expr.kind === "builtin" && expr.name === "@@") return writtenPaths(inner(expr.args[0]));
  if (expr.kind === "builtin" && expr.name === ":>") return [[inner(expr.args[0])]];
  if (expr.kind !== "binding" || expr.op !== "function" || !isConnective(expr.body, "if")) return [];
  const [test] = expr.body.args;
  const isBound = (it: Expr) => it.kind === "local" && it.local === expr.binders[0].locals[0];
  return isConnective(test, "equal") && test.args.some(isBound)
    ? [test.args.filter((it) => !isBound(it)).map(inner)]
    : [];
}

export function literalOf(part: Part): Value | undefined {
  const { expr } = openFully(part);
  return expr.kind === "literal" ? expr.value : undefined;
}

export function tooLarge({ expr }: Part): InputError {
  return new InputError("unsupported", "This is too large for node faults to be added to it.", expr.span);
}
