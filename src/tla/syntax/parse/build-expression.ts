/** Builds the syntax tree of an expression from its parse tree. */
import type { ParserRuleContext, TerminalNode } from "antlr4ng";
import { InputError } from "../../diagnostic.js";
import type { Bound, Expr, Name, PathStep, Selector } from "../ast.js";
import { TlaLexer as T } from "../generated/TlaLexer.js";
import * as P from "../generated/TlaParser.js";
import { buildLiteral } from "../literals.js";
import { SYMBOLS } from "../operators.js";
import { checkNesting } from "./brackets.js";
import { buildLetUnit } from "./build-module.js";
import { firstToken, nameOf, namesOf, required, spanOf, tokenOf } from "./contexts.js";
import { OperatorStack } from "./precedence.js";
import { spanning } from "./tokens.js";

type Kind<K extends Expr["kind"]> = Extract<Expr, { kind: K }>;

/** `depth` is the number of constructs around the expression. */
export function buildExpression(context: P.ExpressionContext, depth: number): Expr {
  const stack = new OperatorStack();
  const { children } = context;
  let last = buildOperand(children[0] as P.OperandContext, stack, depth);
  for (let i = 1; i < children.length; i += 2) {
    const link = children[i];
    if (link instanceof P.NextArmContext) {
      const guard = link.expression();
      stack.nextArm(last, guard ? buildExpression(guard, depth + stack.depth + 1) : undefined, firstToken(link));
    } else {
      const token = tokenOf(link as TerminalNode);
      stack.infix(last, token.text, token);
    }
    last = buildOperand(children[i + 1] as P.OperandContext, stack, depth);
  }
  return stack.finish(last);
}

function buildAll(context: P.ExpressionsContext | null | undefined, depth: number): Expr[] {
  return context?.expression().map((item) => buildExpression(item, depth)) ?? [];
}

/** Leaves the operand's prefixes on the stack. */
function buildOperand(context: P.OperandContext, stack: OperatorStack, outerDepth: number): Expr {
  const parts = context.children as ParserRuleContext[];
  let at = 0;
  for (; parts[at] instanceof P.PrefixContext; at++) {
    checkNesting(outerDepth + stack.depth, firstToken(parts[at]));
    pushPrefix(parts[at] as P.PrefixContext, stack, outerDepth + stack.depth + 1);
  }
  let depth = outerDepth + stack.depth;
  checkNesting(depth, firstToken(parts[at]));
  let operand = buildPrimary(parts[at], depth + 1);
  for (at++; at < parts.length; at++) {
    const token = firstToken(parts[at]);
    checkNesting(++depth, token);
    if (token.type === T.POSTFIX) {
      operand = stack.postfix(operand, token.text, token);
      continue;
    }
    const step = buildPathStep(parts[at] as P.SuffixContext, depth);
    const span = spanning(operand.span, spanOf(parts[at]));
    operand =
      "field" in step
        ? { kind: "field", target: operand, field: step.field, span }
        : { kind: "apply", target: operand, args: step.indices, span };
  }
  return operand;
}

function buildPathStep(context: P.SuffixContext | P.PathStepContext, depth: number): PathStep {
  const field = context.NAME();
  return field ? { field: nameOf(tokenOf(field)) } : { indices: buildAll(context.expressions(), depth) };
}

function pushPrefix(context: P.PrefixContext, stack: OperatorStack, depth: number): void {
  const token = firstToken(context);
  const [first, second] = context.expression().map((part) => buildExpression(part, depth));
  switch (token.type) {
    case T.PREFIX:
      stack.prefix(token.text === "-" ? "-." : token.text, token);
      break;
    case T.IF:
      stack.open(token, (whenFalse, span) => ({ kind: "if", condition: first, whenTrue: second, whenFalse, span }));
      break;
    case T.CASE:
      stack.firstArm(first, token);
      break;
    case T.LET: {
      const units = context.letUnit().map((unit) => buildLetUnit(unit, depth));
      stack.open(token, (body, span) => ({ kind: "let", units, body, span }));
      break;
    }
    case T.QUANTIFIER: {
      const symbol = token.text as Kind<"quantifier">["symbol"];
      const domains = symbol === "\\A" || symbol === "\\E" ? "optional" : "forbidden";
      const bounds = buildBounds(required(context.binders()).binder(), domains, depth);
      stack.open(token, (body, span) => ({ kind: "quantifier", symbol, bounds, body, span }));
      break;
    }
    case T.CHOOSE: {
      const [binder, extra] = required(context.binders()).binder();
      if (extra) throw new InputError("syntax", "CHOOSE binds one name.", spanOf(extra), "Choose a tuple `<<x, y>>`.");
      const bound = buildBound([binder], depth);
      stack.open(token, (body, span) => ({ kind: "choose", bound, body, span }));
      break;
    }
    case T.LAMBDA:
      stack.open(token, (body, span) => ({ kind: "lambda", params: namesOf(context.names()), body, span }));
      break;
    default:
      stack.label(token, (inner, span) => ({
        kind: "label",
        name: token.text,
        params: namesOf(context.names()),
        inner,
        span,
      }));
  }
}

/** Groups `x, y \in S` into one bound. Either every name has a domain, or none has. */
export function buildBounds(
  binders: readonly P.BinderContext[],
  domains: "required" | "optional" | "forbidden",
  depth: number,
): Bound[] {
  const bounds: Bound[] = [];
  let group: P.BinderContext[] = [];
  for (const binder of binders) {
    if (binder.LANGLE() && (group.length > 0 || !binder.MEMBER())) throw missingDomain(group.at(-1) ?? binder);
    group.push(binder);
    if (!binder.MEMBER()) continue;
    if (domains === "forbidden") {
      throw new InputError("syntax", "A temporal quantifier takes no set.", spanOf(binder), "Keep only the name.");
    }
    bounds.push(buildBound(group, depth));
    group = [];
  }
  if (group.length === 0) return bounds;
  if (domains === "required" || bounds.length > 0) throw missingDomain(group[group.length - 1]);
  return [buildBound(group, depth)];
}

function missingDomain(binder: P.BinderContext): InputError {
  return new InputError("syntax", "Expected `\\in` and a set after this.", spanOf(binder), "Write `x \\in S`.");
}

function buildBound(group: readonly P.BinderContext[], depth: number): Bound {
  const last = group[group.length - 1];
  const tuple = last.names();
  const domain = last.expression();
  return {
    names: tuple ? namesOf(tuple) : group.map((binder) => nameOf(firstToken(binder))),
    tuple: tuple !== null,
    ...(domain && { domain: buildExpression(domain, depth) }),
    span: spanning(firstToken(group[0]), spanOf(last)),
  };
}

function buildPrimary(context: ParserRuleContext, depth: number): Expr {
  if (context instanceof P.ReferenceContext) return buildReference(context, depth);
  if (context instanceof P.BracketedContext) return buildBracketed(context, depth);
  if (context instanceof P.LiteralContext) return buildLiteral(context.getText(), spanOf(context));
  const { text } = firstToken(context);
  const span = spanOf(context);
  if (context instanceof P.JunctionContext) {
    const items = context.expression().map((item) => buildExpression(item, depth));
    return { kind: "junction", symbol: text as Kind<"junction">["symbol"], items, span };
  }
  const fairness = context as P.FairnessContext;
  const subscript = buildSubscript(fairness.subscript(), depth);
  const action = buildExpression(fairness.expression(), depth);
  return { kind: "subscripted", form: text === "WF_" ? "WF" : "SF", action, subscript, span };
}

function buildSubscript(context: P.SubscriptContext, depth: number): Expr {
  return buildPrimary(context.children[0] as ParserRuleContext, depth + 1);
}

function buildReference(context: P.ReferenceContext, depth: number): Expr {
  const token = firstToken(context);
  const span = spanOf(context);
  if (context.children.length === 1) return { kind: "name", name: token.text, args: [], span };
  const list = context.argumentList();
  const args = buildAll(list?.expressions(), depth);
  const rest = context.selector().map((selector) => buildSelector(selector, depth));
  if (rest.length > 0) {
    const first = { name: token.text, args, span: spanning(token, list ? spanOf(list) : token) };
    return { kind: "path", selectors: [first, ...rest], span };
  }
  const operator = SYMBOLS.get(token.text);
  return operator && args.length === (operator.fixity === "infix" ? 2 : 1)
    ? { kind: "operator", symbol: token.text, operands: args, span }
    : { kind: "name", name: token.text, args, span };
}

function buildSelector(context: P.SelectorContext, depth: number): Selector {
  const name = context.NAME() ?? context.SYMBOL();
  const list = context.argumentList();
  const span = spanning(name ? tokenOf(name) : spanOf(required(list)), spanOf(context));
  return { name: name?.getText() ?? "", args: buildAll(list?.expressions(), depth), span };
}

function buildBracketed(context: P.BracketedContext, depth: number): Expr {
  const span = spanOf(context);
  const parts = context.expression().map((part) => buildExpression(part, depth));
  const [first] = parts;
  const binders = context.binders();
  const bounds = binders && buildBounds(binders.binder(), "required", depth);
  const subscript = context.subscript();
  switch (firstToken(context).type) {
    case T.LPAREN:
      return { kind: "parentheses", inner: first, span };
    case T.LBRACE:
      if (bounds) return { kind: "map", bounds, body: first, span };
      return { kind: "set", items: parts.concat(buildAll(context.expressions(), depth)), span };
    case T.LBRACE_FILTER:
      return { kind: "filter", bound: buildBound([required(context.binder())], depth), body: first, span };
    case T.LANGLE: {
      const items = buildAll(context.expressions(), depth);
      if (!subscript) return { kind: "tuple", items, span };
      if (items.length !== 1) throw new InputError("syntax", "`<<A>>_v` takes one action.", span, "Keep one.");
      return {
        kind: "subscripted",
        form: "angle",
        action: items[0],
        subscript: buildSubscript(subscript, depth),
        span,
      };
    }
    case T.LBRACKET_FUNCTION:
      return { kind: "function", bounds: required(bounds), body: first, span };
    case T.LBRACKET_RECORD: {
      const names: Name[] = context.NAME().map((name) => nameOf(tokenOf(name)));
      const fields = names.map((name, i) => ({ name, value: parts[i] }));
      return { kind: context.MAPS_TO().length > 0 ? "record" : "recordSet", fields, span };
    }
    default: {
      if (context.ARROW()) return { kind: "functionSet", domain: first, range: parts[1], span };
      if (subscript) {
        return { kind: "subscripted", form: "box", action: first, subscript: buildSubscript(subscript, depth), span };
      }
      const updates = context.update().map((update) => ({
        path: update.pathStep().map((step) => buildPathStep(step, depth)),
        value: buildExpression(update.expression(), depth),
      }));
      return { kind: "except", target: first, updates, span };
    }
  }
}
