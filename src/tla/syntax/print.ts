/** Syntax trees to text. */
import type { Bound, Expr, Name, Signature, Unit } from "./ast.js";
import { quoteString } from "./literals.js";
import { SYMBOLS, symbolOf } from "./operators.js";
import { childPositions, FREE, needsParentheses, type Position } from "./parentheses.js";
import { childrenOf, fold, plainForm } from "./tree.js";

/** Gives the text of the next child, in the order of `childrenOf`. */
type Next = () => string;

const UNSPACED = new Set(["..", "^"]);

/**
 * One line of TLA+ that reads as the same tree at `position`, with only the parentheses that it needs. It is ASCII but
 * for what strings hold. Spans play no part.
 */
export function printExpression(expr: Expr, position: Position = FREE): string {
  return fold<[Expr, Position], string>([expr, position], ([written, at]) => {
    const node = plainForm(written);
    const enclosed = needsParentheses(node, at);
    const positions = childPositions(node, enclosed ? FREE : at);
    return {
      children: childrenOf(node).map((child, i) => [child, positions[i]]),
      combine(texts) {
        let used = 0;
        const text = printNode(node, () => texts[used++]);
        return enclosed ? `(${text})` : text;
      },
    };
  });
}

function printNode(expr: Expr, next: Next): string {
  switch (expr.kind) {
    case "number":
      return BigInt(expr.value).toString();
    case "decimal":
      return expr.text;
    case "string":
      return quoteString(expr.value);
    case "name":
      return expr.name + printArguments(expr.args, next);
    case "path":
      return expr.selectors.map(({ name, args }) => name + printArguments(args, next)).join("!");
    case "operator":
      return printOperator(expr.symbol, expr.operands.map(next));
    case "junction":
    case "parentheses":
      throw new Error(`${expr.kind} is not a plain form`);
    case "label":
      return `${expr.name}${expr.params.length > 0 ? `(${printNames(expr.params)})` : ""} :: ${next()}`;
    case "if":
      return `IF ${next()} THEN ${next()} ELSE ${next()}`;
    case "case": {
      const arms = expr.arms.map(() => `${next()} -> ${next()}`).join(" [] ");
      return `CASE ${arms}${expr.other ? ` [] OTHER -> ${next()}` : ""}`;
    }
    case "let":
      return `LET ${expr.units.map((unit) => printUnit(unit, next)).join(" ")} IN ${next()}`;
    case "quantifier":
      return `${expr.symbol} ${printBounds(expr.bounds, next)} : ${next()}`;
    case "choose":
      return `CHOOSE ${printBounds([expr.bound], next)} : ${next()}`;
    case "lambda":
      return `LAMBDA ${printNames(expr.params)} : ${next()}`;
    case "set":
      return `{${list(expr.items, next)}}`;
    case "filter":
      return `{${printBounds([expr.bound], next)} : ${next()}}`;
    case "map":
      return `{${next()} : ${printBounds(expr.bounds, next)}}`;
    case "tuple":
      return `<<${list(expr.items, next)}>>`;
    case "function":
      return `[${printBounds(expr.bounds, next)} |-> ${next()}]`;
    case "functionSet":
      return `[${next()} -> ${next()}]`;
    case "record":
    case "recordSet":
      return `[${list(expr.fields, ({ name }) => `${name.name} ${expr.kind === "record" ? "|->" : ":"} ${next()}`)}]`;
    case "apply":
      return `${next()}[${list(expr.args, next)}]`;
    case "field":
      return `${next()}.${expr.field.name}`;
    case "except": {
      const target = next();
      const updates = list(expr.updates, ({ path }) => {
        const steps = path.map((step) => ("field" in step ? `.${step.field.name}` : `[${list(step.indices, next)}]`));
        return `!${steps.join("")} = ${next()}`;
      });
      return `[${target} EXCEPT ${updates}]`;
    }
    case "subscripted":
      if (expr.form === "box") return `[${next()}]_${next()}`;
      return expr.form === "angle" ? `<<${next()}>>_${next()}` : `${expr.form}_${next()}(${next()})`;
  }
}

function printOperator(symbol: string, operands: readonly string[]): string {
  const [first] = operands;
  switch (symbolOf(symbol).fixity) {
    case "infix":
      // Unlike `join`, `+` does not copy the text of a long chain at every link.
      return operands.reduce((text, operand) => text + (UNSPACED.has(symbol) ? symbol : ` ${symbol} `) + operand);
    case "postfix":
      return first + symbol;
    case "prefix":
      if (symbol === "-.") return first.startsWith("-") ? `- ${first}` : `-${first}`;
      return /^[A-Z]/.test(symbol) ? `${symbol} ${first}` : symbol + first;
  }
}

function printArguments(args: readonly Expr[], next: Next): string {
  const texts = args.map(next);
  if (texts.length === 0) return "";
  // `(+)` is an operator of its own, and `(*` opens a comment.
  return SYMBOLS.has(texts[0]) ? `( ${texts.join(", ")} )` : `(${texts.join(", ")})`;
}

function printBounds(bounds: readonly Bound[], next: Next): string {
  return list(bounds, ({ names, tuple, domain }) => {
    const bound = tuple ? `<<${printNames(names)}>>` : printNames(names);
    return domain ? `${bound} \\in ${next()}` : bound;
  });
}

function printUnit(unit: Unit, next: Next): string {
  switch (unit.kind) {
    case "recursive":
      return `RECURSIVE ${list(unit.names, printSignature)}`;
    case "definition":
      return `${printHead(unit.name.name, unit.params.map(printSignature))} == ${next()}`;
    case "functionDefinition":
      return `${unit.name.name}[${printBounds(unit.bounds, next)}] == ${next()}`;
    case "instance": {
      const head = unit.name ? `${printHead(unit.name.name, unit.params.map(printSignature))} == ` : "";
      const substitutions = list(unit.instance.substitutions, ({ name }) => `${name.name} <- ${next()}`);
      return `${head}INSTANCE ${unit.instance.module.name}${substitutions && ` WITH ${substitutions}`}`;
    }
    default:
      throw new Error(`a LET cannot hold a unit of kind ${unit.kind}`);
  }
}

function printSignature({ name, arity }: Signature): string {
  return printHead(name, new Array<string>(arity).fill("_"));
}

function printHead(name: string, params: readonly string[]): string {
  const fixity = SYMBOLS.get(name)?.fixity;
  if (!fixity) return params.length > 0 ? `${name}(${params.join(", ")})` : name;
  return params.toSpliced(fixity === "prefix" ? 0 : 1, 0, name).join(" ");
}

function printNames(names: readonly Name[]): string {
  return list(names, ({ name }) => name);
}

function list<Item>(items: readonly Item[], print: (item: Item) => string): string {
  return items.map(print).join(", ");
}
