/**
 * What a VIEW hides. Its author vouches that the spec's own text treats states with one view alike. New text that reads
 * what the view hides may not, so it is checked without the VIEW.
 */

import { cached } from "../cached.js";
import { type Diagnostic, diagnostic } from "../diagnostic.js";
import { factsOf, isStateless } from "../semantics/facts.js";
import { type Expr, type Local, reachableNodes, type Variable } from "../semantics/ir.js";
import type { Config } from "../syntax/config/config.js";
import { editedConfig, sectionsOf } from "../syntax/config/edit.js";
import type { Value } from "../values/value.js";
import { close, openFully, type Part, whole } from "./closure.js";
import type { Model } from "./model.js";

/** As bits by index, the variables that the view does not read at all, such as history variables. */
export function unviewedVariables({ view, variables }: Model): bigint {
  return view ? BigInt.asUintN(variables.length, ~factsOf(view).reads) : 0n;
}

/** A part of a variable, by its keys. A key that is absent stands for each of them, as `n` does in `[n \in Node |-> x[n].f]`. */
interface Path {
  readonly variable: Variable;
  readonly keys: readonly (Value | undefined)[];
}

/** Whether expressions that give a value to the variables of `updates` can tell states of one view apart. */
export function seesPastView(model: Model, exprs: readonly Expr[], updates = 0n): boolean {
  if (model.view === undefined || (updates !== 0n && (updates & ~unviewedVariables(model)) === 0n)) return false;
  const shown = pathsShown(model.view);
  const isShown = (node: Expr) => {
    const { root, keys } = selectionOf(node);
    const agrees = (key: Value | undefined, i: number) =>
      i < keys.length && (key === undefined || key === valueOfKey(keys[i]));
    return (
      root.kind === "variable" &&
      shown.some((path) => path.variable.index === root.variable.index && path.keys.every(agrees))
    );
  };
  return [...reachableNodes(exprs, (node) => !isShown(node))].some((node) =>
    isShown(node) ? seesPastView(model, selectionOf(node).keys) : node.kind === "variable",
  );
}

const pathsShown = cached((view: Expr): Path[] => {
  const visit = (part: Part, bound: readonly Local[]): Path[] => {
    const { expr, around } = openFully(part);
    if (expr.kind === "builtin" && (expr.name === "<<>>" || expr.name === "[|->]"))
      return expr.args.flatMap((item) => visit({ expr: item, around }, bound));
    if (expr.kind === "binding" && expr.op === "function") {
      const isFixed = expr.binders.every(({ domain }) => isStateless(factsOf(close({ expr: domain, around }))));
      return isFixed ? visit({ expr: expr.body, around }, [...bound, ...expr.binders.flatMap((it) => it.locals)]) : [];
    }
    const { root, keys } = selectionOf(expr);
    const free = keys.flatMap((key) => (key.kind === "local" && bound.includes(key.local) ? [key.local] : []));
    const isPlain = new Set(free).size === keys.filter((key) => key.kind !== "literal").length;
    return root.kind === "variable" && isPlain ? [{ variable: root.variable, keys: keys.map(valueOfKey) }] : [];
  };
  return visit(whole(view), []);
});

/** `x[n].f` as `x` and its keys. */
function selectionOf(expr: Expr): { root: Expr; keys: Expr[] } {
  if (expr.kind !== "builtin" || expr.name !== "[]") return { root: expr, keys: [] };
  const { root, keys } = selectionOf(expr.args[0]);
  return { root, keys: [...keys, expr.args[1]] };
}

function valueOfKey(key: Expr): Value | undefined {
  return key.kind === "literal" ? key.value : undefined;
}

export function withoutView(config: Config): Config {
  return { ...config, view: undefined, source: editedConfig(config, sectionsOf(config, { VIEW: 1 }), []) };
}

export function viewDropped({ view }: Config): Diagnostic {
  const message = "The VIEW was not used, as the answer may read what it hides. The count is of all states.";
  return diagnostic("view-dropped", message, view?.span, "Remove the VIEW, or add to it what the answer reads.");
}

/** A view that shows each variable but these. */
export function viewWithout({ variables }: Model, hidden: bigint): Expr {
  const shown = variables.filter(({ index }) => ((hidden >> BigInt(index)) & 1n) === 0n);
  const args = shown.map((variable): Expr => ({ kind: "variable", variable, span: variable.span }));
  return { kind: "builtin", name: "<<>>", args, span: variables[0].span };
}
