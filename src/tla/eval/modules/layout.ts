/**
 * TLC keeps a value in the form in which it was made, and ToString and ToJson show that form: `1..2` equals `{1, 2}`
 * but gives another string. Our values have one form each, so the Layout is worked out from the operand's text.
 */
import { diagnostic } from "../../diagnostic.js";
import { factsOf, IMPURE, isStateless } from "../../semantics/facts.js";
import type { Expr, ExprOf } from "../../semantics/ir.js";
import { EvaluationError } from "../../values/error.js";
import { FUNCTION, kindOf, SET, TUPLE } from "../../values/heap.js";
import { type Layout, partsOf } from "../../values/inspect.js";
import { isInteger } from "../../values/scalars.js";
import type { Value } from "../../values/value.js";
import { isLazy, sizeOf } from "../analysis.js";
import type { Call } from "../builtins.js";
import { unfold } from "../calls.js";
import type { SimpleCode } from "../code.js";
import { type Context, dependenceOf, invoke } from "../context.js";
import { choice, value } from "../expressions.js";
import { writtenDomain } from "../functions.js";
import { forEach } from "../loops.js";

/** Bounds the code for one operand, as definitions can unfold exponentially. Operands that people write are far smaller. */
const MAX_SIZE = 2000;

const UNKNOWN = "undefined";

/** The implementation of an operator that shows its one operand. */
export function withLayout(show: (value: Value, layout?: Layout) => Value) {
  const emit = ({ args: [operand], span }: Call, cx: Context) => {
    const message = "A set is shown here by its elements. TLC shows it as an interval if it was made with `..`.";
    const warning = diagnostic("differs-from-tlc", message, span, "Check with TLC if the text matters.");
    const run = (shown: Value, attempt: () => Layout | undefined) => {
      const layout = layoutIfAny(attempt);
      if (mayHoldInterval(shown, layout)) cx.machine.warnings.set(span, warning);
      return show(shown, layout);
    };
    const shown = value(operand, cx);
    const isPure = (dependenceOf(operand, cx.env).flags & IMPURE) === 0;
    const layout = cx.code.closure([], () => (isPure ? layoutOf(operand, cx) : UNKNOWN));
    return invoke(cx, span, run, shown, layout);
  };
  return { emit };
}

/** The layout of `f[1]` evaluates all of `f`, which the value need not. */
function layoutIfAny(attempt: () => Layout | undefined): Layout | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof EvaluationError) return undefined;
    throw error;
  }
}

/** Whether it has a set of consecutive integers whose form is not known. */
function mayHoldInterval(shown: Value, layout: Layout | undefined): boolean {
  const kind = kindOf(shown);
  if (kind !== SET && kind !== TUPLE && kind !== FUNCTION) return false;
  const parts = partsOf(shown, layout);
  const isRun = parts.length > 0 && parts.every(([, item], i) => isInteger(item) && item === parts[0][1] + i);
  if (kind === SET && isRun) return layout?.form === undefined;
  return parts.some(([, item, inner]) => mayHoldInterval(item, inner));
}

function layoutOf(expr: Expr, cx: Context): SimpleCode {
  const inner = sizeOf(expr) > MAX_SIZE ? undefined : unfold(expr, cx, "structure");
  if (inner !== undefined) {
    // TLC evaluates a constant definition beforehand, and sorts it.
    const isConstant = expr.kind === "call" && expr.args.length === 0 && isStateless(factsOf(expr));
    return isConstant ? `({ ...${layoutOf(...inner)}, sorted: true })` : layoutOf(...inner);
  }
  switch (expr.kind) {
    case "builtin":
      return builtinLayout(expr, cx);
    case "binding":
      return bindingLayout(expr, cx);
    case "except":
      return `${cx.code.use(withoutPart)}(${layoutOf(expr.target, cx)}, ${value(expr.path[0], cx)})`;
    case "connective":
      return expr.op === "if" || expr.op === "case" ? choice(expr, cx, layoutOf) : UNKNOWN;
    default:
      return UNKNOWN;
  }
}

function builtinLayout({ name, args }: Call, cx: Context): SimpleCode {
  const { code } = cx;
  const [a, b] = args;
  const made = (form: Layout["form"], parts: readonly (readonly [key: SimpleCode, part: Expr])[]) => {
    const entries = parts.map(([key, part]) => `[${key}, ${layoutOf(part, cx)}]`);
    return code.constant(`{ form: "${form}", parts: new Map([${entries}]) }`);
  };
  switch (name) {
    case "..":
      return made("interval", []);
    case "{}":
      return made(
        "listed",
        args.map((arg) => [value(arg, cx), arg]),
      );
    case "<<>>":
      return made(
        "listed",
        args.map((arg, i) => [`${i + 1}`, arg]),
      );
    case "[|->]":
      return made(
        "record",
        args.flatMap((arg, i) => (i % 2 === 0 ? [[value(arg, cx), args[i + 1]] as const] : [])),
      );
    case ":>":
      return made("function", [[value(a, cx), b]]);
    case "@@":
      return code.constant(`${code.use(merged)}([${args.map((arg) => `[${value(arg, cx)}, ${layoutOf(arg, cx)}]`)}])`);
    case "[]":
      return isLazy(a, cx.env) ? UNKNOWN : `${code.use(partAt)}(${layoutOf(a, cx)}, ${value(b, cx)})`;
    case "DOMAIN": {
      const written = writtenDomain(a, cx);
      return written ? layoutOf(...written) : `${code.use(domainLayout)}(${value(a, cx)})`;
    }
    default:
      return UNKNOWN;
  }
}

function bindingLayout(expr: ExprOf<"binding">, cx: Context): SimpleCode {
  const { op, binders, body } = expr;
  if (op !== "map" && (op !== "function" || binders.length > 1)) return UNKNOWN;
  const parts = cx.code.constant("new Map()");
  forEach(binders, cx, (inner, key) =>
    cx.code.line(`${parts}.set(${op === "map" ? value(body, inner) : key}, ${layoutOf(body, inner)});`),
  );
  return `({ form: "${op === "map" ? "listed" : "function"}", parts: ${parts} })`;
}

function partAt(layout: Layout | undefined, key: Value): Layout | undefined {
  return { ...layout?.parts?.get(key), ...(layout?.sorted && { sorted: true }) };
}

function withoutPart(layout: Layout | undefined, key: Value): Layout | undefined {
  return layout?.parts?.has(key) ? { ...layout, parts: new Map(layout.parts).set(key, undefined) } : layout;
}

function domainLayout(fn: Value): Layout | undefined {
  return kindOf(fn) === TUPLE ? { form: "interval" } : undefined;
}

/** `f @@ g` has the keys of `f` and then those of `g`. TLC sorts an operand that is a record, and keys that are integers. */
function merged(operands: readonly [Value, Layout | undefined][]): Layout {
  const parts = new Map<Value, Layout | undefined>();
  for (const [fn, layout] of operands) {
    const sorted = layout?.form === "record" ? { ...layout, form: undefined } : layout;
    for (const [key, , part] of partsOf(fn, sorted)) if (!parts.has(key)) parts.set(key, part);
  }
  return { form: [...parts.keys()].every(isInteger) ? "function" : "merged", parts };
}
