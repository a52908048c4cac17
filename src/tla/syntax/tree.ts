/** Walking and comparing syntax trees. */
import type { Bound, Expr, Module, Unit } from "./ast.js";

type Mapper = (child: Expr) => Expr;

/** The expressions directly inside this one, in the order of the text. Those of a LET's definitions are among them. */
export function childrenOf(expr: Expr): Expr[] {
  const children: Expr[] = [];
  mapChildren(expr, (child) => {
    children.push(child);
    return child;
  });
  return children;
}

/** The outermost expressions of a unit, in the order of the text. */
export function expressionsIn(unit: Unit): Expr[] {
  const found: Expr[] = [];
  mapUnit(unit, (expr) => {
    found.push(expr);
    return expr;
  });
  return found;
}

/** The expression and all inside it, breadth first. */
export function nodesOf(expr: Expr): Expr[] {
  const nodes = [expr];
  for (const node of nodes) for (const child of childrenOf(node)) nodes.push(child);
  return nodes;
}

/** Each use of a name, whether free or bound. */
export function namesIn(expr: Expr): string[] {
  return nodesOf(expr).flatMap((node) => (node.kind === "name" ? node.name : []));
}

/** The units of a module, with those of its nested modules in their place. */
export function unitsOf({ units }: Module): Unit[] {
  return units.flatMap((unit) => (unit.kind === "module" ? unitsOf(unit.module) : [unit]));
}

/** `root`, which was parsed from a text, with `by` in the place of one of its nodes. */
export function replaceNode(root: Expr, node: Expr, by: Expr): Expr {
  if (root === node) return by;
  const encloses = root.span.start <= node.span.start && node.span.end <= root.span.end;
  return encloses ? mapChildren(root, (child) => replaceNode(child, node, by)) : root;
}

/** The same node, with its span, over other children. `f` is called in the order of `childrenOf`. */
export function mapChildren(expr: Expr, f: Mapper): Expr {
  const all = (items: readonly Expr[]) => items.map((item) => f(item));
  switch (expr.kind) {
    case "number":
    case "decimal":
    case "string":
      return expr;
    case "name":
      return { ...expr, args: all(expr.args) };
    case "path":
      return { ...expr, selectors: expr.selectors.map((selector) => ({ ...selector, args: all(selector.args) })) };
    case "operator":
      return { ...expr, operands: all(expr.operands) };
    case "junction":
    case "set":
    case "tuple":
      return { ...expr, items: all(expr.items) };
    case "parentheses":
    case "label":
      return { ...expr, inner: f(expr.inner) };
    case "if":
      return { ...expr, condition: f(expr.condition), whenTrue: f(expr.whenTrue), whenFalse: f(expr.whenFalse) };
    case "case": {
      const arms = expr.arms.map(({ guard, value }) => ({ guard: f(guard), value: f(value) }));
      return { ...expr, arms, ...(expr.other && { other: f(expr.other) }) };
    }
    case "let":
      return { ...expr, units: expr.units.map((unit) => mapUnit(unit, f)), body: f(expr.body) };
    case "quantifier":
    case "function":
      return { ...expr, bounds: mapBounds(expr.bounds, f), body: f(expr.body) };
    case "map":
      return { ...expr, body: f(expr.body), bounds: mapBounds(expr.bounds, f) };
    case "choose":
    case "filter":
      return { ...expr, bound: mapBounds([expr.bound], f)[0], body: f(expr.body) };
    case "lambda":
      return { ...expr, body: f(expr.body) };
    case "functionSet":
      return { ...expr, domain: f(expr.domain), range: f(expr.range) };
    case "record":
    case "recordSet":
      return { ...expr, fields: expr.fields.map(({ name, value }) => ({ name, value: f(value) })) };
    case "apply":
      return { ...expr, target: f(expr.target), args: all(expr.args) };
    case "field":
      return { ...expr, target: f(expr.target) };
    case "except":
      return {
        ...expr,
        target: f(expr.target),
        updates: expr.updates.map(({ path, value }) => ({
          path: path.map((step) => ("field" in step ? step : { indices: all(step.indices) })),
          value: f(value),
        })),
      };
    case "subscripted":
      return expr.form === "WF" || expr.form === "SF"
        ? { ...expr, subscript: f(expr.subscript), action: f(expr.action) }
        : { ...expr, action: f(expr.action), subscript: f(expr.subscript) };
  }
}

/** The same unit, with `f` applied to each outermost expression in it. */
export function mapUnit(unit: Unit, f: Mapper): Unit {
  switch (unit.kind) {
    case "constants":
    case "variables":
    case "recursive":
      return unit;
    case "definition":
    case "assumption":
    case "theorem":
      return unit.body ? { ...unit, body: f(unit.body) } : unit;
    case "functionDefinition":
      return { ...unit, bounds: mapBounds(unit.bounds, f), body: f(unit.body) };
    case "instance": {
      const substitutions = unit.instance.substitutions.map(({ name, value }) => ({ name, value: f(value) }));
      return { ...unit, instance: { ...unit.instance, substitutions } };
    }
    case "module":
      return { ...unit, module: { ...unit.module, units: unit.module.units.map((inner) => mapUnit(inner, f)) } };
  }
}

function mapBounds(bounds: readonly Bound[], f: Mapper): Bound[] {
  return bounds.map((bound) => (bound.domain ? { ...bound, domain: f(bound.domain) } : bound));
}

/** What to do at a node: the tasks for its children, and how to combine their results. */
export interface Visit<Task, Result> {
  readonly children: readonly Task[];
  readonly combine: (results: Result[]) => Result;
}

/** A recursion from left to right that uses no call stack, as a chain of operators is a tree as deep as it is long. */
export function fold<Task, Result>(root: Task, visit: (task: Task) => Visit<Task, Result>): Result {
  const frames = [{ ...visit(root), results: [] as Result[] }];
  for (;;) {
    const { children, combine, results } = frames[frames.length - 1];
    if (results.length < children.length) {
      frames.push({ ...visit(children[results.length]), results: [] });
      continue;
    }
    frames.pop();
    if (frames.length === 0) return combine(results);
    frames[frames.length - 1].results.push(combine(results));
  }
}

/** What is inside any parentheses, and under any bullet that stands alone. */
export function unwrap(expr: Expr): Expr {
  for (;;) {
    if (expr.kind === "parentheses") expr = expr.inner;
    else if (expr.kind === "junction" && expr.items.length === 1) expr = expr.items[0];
    else return expr;
  }
}

/** The symbol of a conjunction or disjunction, whether bulleted or infix. */
export function junctionSymbolOf(expr: Expr): "/\\" | "\\/" | undefined {
  if (expr.kind !== "junction" && expr.kind !== "operator") return undefined;
  return expr.symbol === "/\\" || expr.symbol === "\\/" ? expr.symbol : undefined;
}

/** The conjuncts or disjuncts of an expression, unwrapped, however they are grouped. */
export function junctsOf(expr: Expr, symbol: "/\\" | "\\/"): Expr[] {
  const juncts: Expr[] = [];
  const pending = [expr];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const inner = unwrap(next);
    if (junctionSymbolOf(inner) !== symbol) juncts.push(inner);
    else for (const child of childrenOf(inner).reverse()) pending.push(child);
  }
  return juncts;
}

/**
 * The node without what is only a way of writing it: no parentheses around it, a conjunction or disjunction as one
 * operator over all its operands, and a negative number as a negation.
 */
export function plainForm(written: Expr): Expr {
  const expr = unwrap(written);
  const { span } = expr;
  const symbol = junctionSymbolOf(expr);
  if (symbol) return { kind: "operator", symbol, operands: junctsOf(expr, symbol), span };
  if (expr.kind === "number" && expr.value < 0) {
    return { kind: "operator", symbol: "-.", operands: [{ ...expr, value: -expr.value }], span };
  }
  return expr;
}

/** Whether two trees are equal but for spans, parentheses, and how conjunctions and disjunctions are written. */
export function sameTree<Tree extends Expr | Module>(a: Tree, b: Tree): boolean {
  const pending: [unknown, unknown][] = [[a, b]];
  for (let pair = pending.pop(); pair; pair = pending.pop()) {
    const [left, right] = pair;
    if (left === right) continue;
    if (!isObject(left) || !isObject(right)) return false;
    const [x, y] = [normalized(left), normalized(right)];
    for (const key of new Set([...Object.keys(x), ...Object.keys(y)])) {
      if (key !== "span" && key !== "tokens" && key !== "identifiers") pending.push([x[key], y[key]]);
    }
  }
  return true;
}

type Fields = Readonly<Record<string, unknown>>;

function isObject(part: unknown): part is Fields {
  return typeof part === "object" && part !== null;
}

/** Parts of a tree that are not expressions pass through, as none has the `kind` of an expression. */
function normalized(part: Fields): Fields {
  return { ...plainForm(part as unknown as Expr) };
}

/** The names in an expression, its fields as `.field`, and its strings as `"text`. */
export function wordsIn(expr: Expr): string[] {
  return nodesOf(expr).flatMap((it) =>
    it.kind === "name"
      ? it.name
      : it.kind === "field"
        ? `.${it.field.name}`
        : it.kind === "string"
          ? `"${it.value}`
          : [],
  );
}

/** The operators that put integers in order. */
export const ORDERS: ReadonlySet<string> = new Set(["<", "<=", ">", ">="]);
