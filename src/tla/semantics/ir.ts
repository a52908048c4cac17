/**
 * The resolved language. Every name points at what it means, INSTANCE is substituted away, and the definitions of a
 * LET that take parameters stand on their own, reading the locals around them as free locals.
 */
import type { Span } from "../source.js";
import type { Value } from "../values/value.js";

export interface Variable {
  readonly name: string;
  /** Its position in a state. Those of substituted variables come after the state's own, once all are known. */
  index: number;
  readonly span: Span;
}

/** A parameter, a bound name, or a LET definition without parameters. Its identity is the object, not the name. */
export interface Local {
  readonly name: string;
  readonly arity: number;
  readonly span: Span;
}

/** An operator. A declared constant is one whose body is `unassigned` until a cfg gives it another. */
export interface Definition {
  readonly name: string;
  params: readonly Local[];
  body: Expr;
  readonly span: Span;
}

/** Binds one local to each element of `domain`, or with `tuple`, several to its components. */
export interface Binder {
  readonly locals: readonly Local[];
  readonly tuple: boolean;
  readonly domain: Expr;
}

/** Operators of the language whose operands are not simply evaluated, or which make no value of their own. */
export type Connective =
  | "and" // any number of operands
  | "or" // any number of operands
  | "not"
  | "implies"
  | "equivalent"
  | "if" // condition, then, else
  | "case" // guard, value, guard, value, ..., and with an odd count, OTHER
  | "equal"
  | "in"
  | "subseteq"
  | "prime"
  | "unchanged"
  | "enabled"
  | "compose" // \cdot
  | "box" // [A]_v: action, subscript
  | "angle" // <<A>>_v: action, subscript
  | "always"
  | "eventually"
  | "leadsTo"
  | "weakFairness" // action, subscript
  | "strongFairness"; // action, subscript

export type Expr = { readonly span: Span } & (
  | { readonly kind: "literal"; readonly value: Value }
  | { readonly kind: "variable"; readonly variable: Variable }
  /** `args` is empty unless the local is an operator. */
  | { readonly kind: "local"; readonly local: Local; readonly args: readonly Expr[] }
  | { readonly kind: "call"; readonly definition: Definition; readonly args: readonly Expr[] }
  /** An operator as an argument; a LAMBDA is a definition without a name of its own. */
  | { readonly kind: "operator"; readonly definition: Definition }
  /** `free` is for ENABLED, WF and SF in an instantiated module: see `substituted`. */
  | {
      readonly kind: "connective";
      readonly op: Connective;
      readonly args: readonly Expr[];
      readonly free?: readonly Variable[];
    }
  /**
   * A variable of an instantiated module, for which `value` is substituted. An ENABLED of that module ranges over the
   * next values of the module's own variables, not over those in `value`; `variable` is the slot that holds one then.
   */
  | { readonly kind: "substituted"; readonly variable: Variable; readonly value: Expr }
  /**
   * A function of its operands' values: an operator of a standard module by its canonical name (`+`, `Len`, `Nat`), a
   * set operator of the language (`\cup`, `\cap`, `\`, `SUBSET`, `UNION`, `DOMAIN`, `\X`, `BOOLEAN`, `STRING`), or one
   * of `{}` (a set), `<<>>` (a tuple), `[]` (application, also to a field), `[->]` (a set of functions), and `[|->]`
   * and `[:]` (a record and a set of records, whose operands are a field's name, its value, and so on).
   */
  | { readonly kind: "builtin"; readonly name: string; readonly args: readonly Expr[] }
  | { readonly kind: "let"; readonly local: Local; readonly value: Expr; readonly body: Expr }
  /** `choose` and `filter` have one binder. */
  | {
      readonly kind: "binding";
      readonly op: "forall" | "exists" | "choose" | "filter" | "map" | "function";
      readonly binders: readonly Binder[];
      readonly body: Expr;
    }
  /** One clause of an EXCEPT. `old` is `@`. */
  | {
      readonly kind: "except";
      readonly target: Expr;
      readonly path: readonly Expr[];
      readonly old: Local;
      readonly value: Expr;
    }
  /** A function that is handed in later. It reads the current state and `args`, which the sketch sets once. */
  | { readonly kind: "hole"; readonly index: number; readonly args: readonly Expr[] }
  | { readonly kind: "unassigned"; readonly name: string }
  /** Legal TLA+ that cannot be evaluated. It is refused only if the model needs it. */
  | { readonly kind: "unsupported"; readonly construct: string }
);

export type ExprOf<Kind extends Expr["kind"]> = Extract<Expr, { kind: Kind }>;

/** The direct subexpressions, without looking into definitions. */
export function childrenOf(expr: Expr): readonly Expr[] {
  switch (expr.kind) {
    case "local":
    case "call":
    case "connective":
    case "builtin":
    case "hole":
      return expr.args;
    case "substituted":
      return [expr.value];
    case "let":
      return [expr.value, expr.body];
    case "binding":
      return [...expr.binders.map((binder) => binder.domain), expr.body];
    case "except":
      return [expr.target, ...expr.path, expr.value];
    default:
      return [];
  }
}

/** The same node over other subexpressions. `f` is called in the order of `childrenOf`. */
export function mapChildren(expr: Expr, f: (child: Expr) => Expr): Expr {
  const all = (children: readonly Expr[]) => children.map((child) => f(child));
  switch (expr.kind) {
    case "substituted":
      return { ...expr, value: f(expr.value) };
    case "let":
      return { ...expr, value: f(expr.value), body: f(expr.body) };
    case "binding":
      return { ...expr, binders: expr.binders.map((it) => ({ ...it, domain: f(it.domain) })), body: f(expr.body) };
    case "except":
      return { ...expr, target: f(expr.target), path: all(expr.path), value: f(expr.value) };
    default:
      return "args" in expr ? { ...expr, args: all(expr.args) } : expr;
  }
}

/** The expression and all inside it, breadth first, without looking into definitions. */
export function nodesOf(expr: Expr): Expr[] {
  const nodes = [expr];
  for (const node of nodes) for (const child of childrenOf(node)) nodes.push(child);
  return nodes;
}

/**
 * Every node that evaluating `roots` can reach, each once, breadth first: their own, and those of the definitions that
 * they call or pass on. It goes no further at a node for which `goOn` is false.
 */
export function reachableNodes(roots: Iterable<Expr>, goOn: (node: Expr) => boolean = () => true): Set<Expr> {
  const nodes = new Set(roots);
  for (const node of nodes) {
    if (!goOn(node)) continue;
    for (const child of childrenOf(node)) nodes.add(child);
    if ("definition" in node) nodes.add(node.definition.body);
  }
  return nodes;
}

/**
 * A function of expressions that is computed bottom up, and once for each node: `combine` gets the results for
 * `childrenOf(node)`. It uses no call stack, so a chain of thousands of LETs or operators is safe. To look into a
 * definition, `combine` calls the function on its body, after making sure that it is not recursive.
 */
export function fold<Result>(combine: (node: Expr, children: Result[]) => Result): (expr: Expr) => Result {
  const results = new WeakMap<Expr, Result>();
  const resultOf = (node: Expr) => results.get(node) as Result;
  return (expr) => {
    const pending = results.has(expr) ? [] : [expr];
    while (pending.length > 0) {
      const node = pending[pending.length - 1];
      const children = childrenOf(node);
      const depth = pending.length;
      for (let i = children.length - 1; i >= 0; i--) if (!results.has(children[i])) pending.push(children[i]);
      if (pending.length > depth) continue;
      if (!results.has(node)) results.set(node, combine(node, children.map(resultOf)));
      pending.pop();
    }
    return resultOf(expr);
  };
}

export function connective(op: Connective, args: readonly Expr[], span: Span): Expr {
  return { kind: "connective", op, args, span };
}

export function isConnective(expr: Expr, op: Connective): expr is ExprOf<"connective"> & { op: typeof op } {
  return expr.kind === "connective" && expr.op === op;
}

export function isFairness(expr: Expr): expr is ExprOf<"connective"> & { op: "weakFairness" | "strongFairness" } {
  return isConnective(expr, "weakFairness") || isConnective(expr, "strongFairness");
}

export function reference(local: Local, span: Span = local.span): Expr {
  return { kind: "local", local, args: [], span };
}

/** The definitions that evaluating `roots` can call. */
export function reachableDefinitions(roots: Iterable<Expr>): Set<Definition> {
  return new Set([...reachableNodes(roots)].flatMap((node) => ("definition" in node ? node.definition : [])));
}
