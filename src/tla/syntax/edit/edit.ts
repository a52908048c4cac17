/** Edits a module in the user's own text, and proves that the result means what was asked for. */
import type { Source, Span } from "../../source.js";
import type { Expr, Module, Signature, Unit } from "../ast.js";
import { childPositions, FREE, needsParentheses, type Position } from "../parentheses.js";
import { parseModule } from "../parse/parse.js";
import { type Token, tokenizeModule } from "../parse/tokens.js";
import { printExpression } from "../print.js";
import { childrenOf, fold, junctionSymbolOf, mapChildren, mapUnit, sameTree, type Visit } from "../tree.js";
import { type Patch, rewrite } from "./rewrite.js";

export type TextEdit =
  | { readonly kind: "replace"; readonly node: Expr; readonly by: Expr }
  /** Adds `guard` as the first conjunct. Several guards of one node keep the order of the edits. */
  | { readonly kind: "conjoin"; readonly node: Expr; readonly guard: Expr }
  /** Makes `node` the left operand of an infix operator. */
  | { readonly kind: "extend"; readonly node: Expr; readonly symbol: string; readonly operand: Expr }
  /** Gives a quantifier, a bulleted list or an infix operator another symbol. */
  | { readonly kind: "respell"; readonly node: Expr; readonly symbol: string }
  /** Adds an item, on a line of its own, above `node`, which is an item of a bulleted list. */
  | { readonly kind: "insert"; readonly node: Expr; readonly item: Expr }
  /** Takes `node` out of the conjunction or disjunction that it is an item or operand of. Another must stay. */
  | { readonly kind: "drop"; readonly node: Expr }
  /** Removes a name from its CONSTANT declaration. */
  | { readonly kind: "undeclare"; readonly name: Signature };

/**
 * The module's source with the edits made, and its comments, layout and line ends kept. The nodes of the edits are the
 * module's own. They may lie inside each other, but not inside a node that is replaced.
 */
export function editModule(module: Module, edits: readonly TextEdit[]): Source {
  const { source } = module.span;
  const tokens = tokenizeModule(source);
  const plan = new Plan(edits, tokens);
  const expected = plan.module(module);
  if (plan.made < edits.length) {
    throw new Error(`An edit of ${source.file} is outside the module, inside a replaced node, or given twice.`);
  }
  const edited = { file: source.file, text: rewrite(source, tokens, plan.patch) };
  const failure = `Editing ${source.file} would change the meaning of the text around an edit.`;
  const { text, untouched } = withoutUntouched(module, edits, edited.text);
  let actual: Module;
  try {
    actual = parseModule({ ...edited, text });
  } catch (cause) {
    throw new Error(failure, { cause });
  }
  const units = expected.units.filter(({ span }) => !untouched.has(span));
  if (!sameTree(actual, { ...expected, units })) throw new Error(failure);
  return edited;
}

/** The edited text less the definitions that no edit is in. To parse those again would take a tenth of a small search. */
function withoutUntouched({ units, span: { source } }: Module, edits: readonly TextEdit[], edited: string) {
  const starts = edits.map((edit) => (edit.kind === "undeclare" ? edit.name : edit.node).span.start);
  const untouched = new Set<Span>();
  let [text, copied] = ["", 0];
  for (const [i, { kind, span }] of units.slice(0, -1).entries()) {
    const end = units[i + 1].span.start;
    if (kind !== "definition" || starts.some((start) => span.start <= start && start < end)) continue;
    // Only whole lines that stand once, so that no column moves, and no copy in a comment is taken for them.
    const whole = source.text.slice(span.start - 1, end);
    const at = /^\n[\s\S]*\n$/.test(whole) ? edited.indexOf(whole) : -1;
    if (at < 0 || at + 1 < copied || edited.lastIndexOf(whole) !== at) continue;
    text += edited.slice(copied, at + 1);
    copied = at + whole.length;
    untouched.add(span);
  }
  return { text: text + edited.slice(copied), untouched };
}

/** Walks the module once, to work out both the changes to its text and the tree that they must give. */
class Plan {
  readonly patch: Patch = {
    before: new Map(),
    after: new Map(),
    replaced: new Map(),
    deleted: new Set(),
    bullets: new Map(),
    lists: new Map(),
  };
  made = 0;
  private readonly edits = new Map<string, TextEdit[]>();

  constructor(
    edits: readonly TextEdit[],
    private readonly tokens: readonly Token[],
  ) {
    for (const edit of edits) {
      const { span } = edit.kind === "undeclare" ? edit.name : edit.node;
      if (span.source.text === tokens[0].source.text) this.edits.set(keyOf(span), [...this.editsAt(span), edit]);
    }
  }

  module(module: Module): Module {
    return { ...module, units: module.units.flatMap((unit) => this.unit(unit)) };
  }

  private unit(unit: Unit): Unit[] {
    if (unit.kind === "module") return [{ ...unit, module: this.module(unit.module) }];
    if (unit.kind !== "constants") {
      return [mapUnit(unit, (expr) => fold<[Expr, Position], Expr>([expr, FREE], (task) => this.visit(...task)))];
    }
    const names = this.undeclare(unit.span, unit.names);
    return names.length > 0 ? [{ ...unit, names }] : [];
  }

  /** Returns the names that stay. A comma stays if it follows one of them and another is still to come. */
  private undeclare(declaration: Span, names: readonly Signature[]): Signature[] {
    const kept = names.filter(({ span }) => !this.editsAt(span).some(({ kind }) => kind === "undeclare"));
    if (kept.length === names.length) return kept;
    this.made += names.length - kept.length;
    const tokens = this.tokens.filter(({ start }) => start >= declaration.start && start < declaration.end);
    const commaFollows = new Set(kept.slice(0, -1).map(({ span }) => span.end));
    for (const [i, { start }] of tokens.entries()) {
      const inKeptName = kept.some(({ span }) => span.start <= start && start < span.end);
      const stays = i === 0 ? kept.length > 0 : inKeptName || commaFollows.has(tokens[i - 1].end);
      if (!stays) this.patch.deleted.add(start);
    }
    return kept;
  }

  private visit(node: Expr, position: Position): Visit<[Expr, Position], Expr> {
    const { span } = node;
    const edits = this.editsAt(span);
    const guards = edits.flatMap((edit) => (edit.kind === "conjoin" ? [edit.guard] : []));
    const guarded = (expr: Expr): Expr =>
      guards.length === 0 ? expr : { kind: "operator", symbol: "/\\", operands: [...guards, expr], span };
    const replacement = edits.find((edit) => edit.kind === "replace");
    this.made += guards.length;
    if (replacement) {
      this.made++;
      const result = guarded(replacement.by);
      this.patch.replaced.set(span.start, { end: span.end, text: printExpression(result, position) });
      return { children: [], combine: () => result };
    }
    if (node.kind === "junction") this.patch.lists.set(span.start, span.end);
    const behindGuards = guards.length > 0 ? this.conjoin(node, guards, guarded(node), position) : position;
    const extension = edits.find((edit) => edit.kind === "extend");
    const extended = (expr: Expr): Expr =>
      extension ? { kind: "operator", symbol: extension.symbol, operands: [expr, extension.operand], span } : expr;
    const positions = childPositions(node, extension ? this.extend(node, extended(node), behindGuards) : behindGuards);
    const respelling = edits.find((edit) => edit.kind === "respell");
    if (respelling) this.respell(node, respelling.symbol);
    const parts = childrenOf(node);
    const relisted = junctionSymbolOf(node) && this.relist(node, parts);
    return {
      children: parts.map((child, i) => [child, positions[i]]),
      combine(children) {
        let used = 0;
        const inner = relisted ? relisted(children) : mapChildren(node, () => children[used++]);
        return guarded(extended(respelling ? ({ ...inner, symbol: respelling.symbol } as Expr) : inner));
      },
    };
  }

  /** Returns the position that the node has before the operator. */
  private extend(node: Expr, whole: Expr, position: Position): Position {
    const { symbol, operands } = whole as Extract<Expr, { kind: "operator" }>;
    const { after } = this.patch;
    const { end } = node.span;
    this.made++;
    const [left, right] = childPositions(whole, this.encloseIfNeeded(whole, position));
    const closing = after.get(end) ?? "";
    after.delete(end);
    const inner = this.encloseIfNeeded(node, left);
    after.set(end, `${after.get(end) ?? ""} ${symbol} ${printExpression(operands[1], right)}${closing}`);
    return inner;
  }

  private respell(node: Expr, symbol: string): void {
    this.made++;
    const operands = node.kind === "junction" ? node.items : childrenOf(node).slice(1);
    const starts =
      node.kind === "quantifier" ? [this.tokenAt(node.span)] : operands.map(({ span }) => this.tokenAt(span) - 1);
    for (const { start, end } of starts.map((i) => this.tokens[i]))
      this.patch.replaced.set(start, { end, text: symbol });
  }

  /** Inserts and drops the items of a conjunction or disjunction. Returns how to make the new one, if there is one. */
  private relist(list: Expr, items: readonly Expr[]): ((items: readonly Expr[]) => Expr) | undefined {
    const { patch, tokens } = this;
    const { made } = this;
    const plans = items.map(({ span }, i) => {
      const edits = this.editsAt(span);
      const added = edits.flatMap((edit) => (edit.kind === "insert" && list.kind === "junction" ? [edit.item] : []));
      const isDropped = edits.some(({ kind }) => kind === "drop");
      if (added.length === 0 && !isDropped) return { added, isDropped };
      this.made += added.length + (isDropped ? 1 : 0);
      const symbol = tokens[this.tokenAt(items[list.kind === "junction" ? i : 1].span) - 1];
      if (added.length > 0) {
        // What is left of a list from one of its bullets on is laid out as a list is.
        patch.lists.set(symbol.start, list.span.end);
        patch.bullets.set(
          symbol.start,
          added.map((item) => printExpression(item)),
        );
      }
      const own = isDropped ? [symbol, ...tokens.filter(({ start }) => span.start <= start && start < span.end)] : [];
      for (const { start } of own) patch.deleted.add(start);
      return { added, isDropped };
    });
    if (this.made === made) return undefined;
    const symbol = junctionSymbolOf(list) as "/\\" | "\\/";
    return (edited) => {
      const all = plans.flatMap(({ added, isDropped }, i) => (isDropped ? added : [...added, edited[i]]));
      return { kind: "junction", symbol, items: all, span: list.span };
    };
  }

  private tokenAt({ start }: Span): number {
    return this.tokens.findIndex((token) => token.start === start);
  }

  /** Returns the position that the node has behind its guards. */
  private conjoin(node: Expr, guards: readonly Expr[], whole: Expr, position: Position): Position {
    if (node.kind === "junction" && node.symbol === "/\\") {
      this.patch.bullets.set(
        node.span.start,
        guards.map((guard) => printExpression(guard)),
      );
      return position;
    }
    const positions = childPositions(whole, this.encloseIfNeeded(whole, position));
    this.insertBefore(node.span, guards.map((guard, i) => `${printExpression(guard, positions[i])} /\\ `).join(""));
    return this.encloseIfNeeded(node, positions[guards.length]);
  }

  private encloseIfNeeded(expr: Expr, position: Position): Position {
    if (!needsParentheses(expr, position)) return position;
    this.insertBefore(expr.span, "(");
    this.patch.after.set(expr.span.end, `${this.patch.after.get(expr.span.end) ?? ""})`);
    return FREE;
  }

  private insertBefore({ start }: Span, text: string): void {
    this.patch.before.set(start, (this.patch.before.get(start) ?? "") + text);
  }

  private editsAt(span: Span): readonly TextEdit[] {
    return this.edits.get(keyOf(span)) ?? [];
  }
}

/** No two expressions of a module have the same range. */
function keyOf({ start, end }: Span): string {
  return `${start}-${end}`;
}
