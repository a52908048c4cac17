/** The ways to write a change of a translation into its algorithm. Only translating again shows which of them is right. */

import type { AlgorithmStep, Source, Splice } from "../source.js";
import { savedSource, spliced, textOf } from "../source.js";
import type { Expr } from "../syntax/ast.js";
import { select } from "../syntax/build.js";
import { printExpression } from "../syntax/print.js";
import { childrenOf, mapChildren, nodesOf, replaceNode, sameTree, unwrap } from "../syntax/tree.js";
import type { Routine } from "./ast.js";
import { type Algorithm, type Block, blocksOf, type Statement, statementsIn } from "./ast.js";
import { withoutAt } from "./meaning.js";
import { algorithmOf, stepAt } from "./translated.js";

/** An expression of a step's action as the algorithm has it: without primes, and without `[self]` after a local variable. */
export function inAlgorithm(expr: Expr, step?: AlgorithmStep): Expr {
  const inner = mapChildren(expr, (child) => inAlgorithm(child, step));
  if (inner.kind === "operator" && inner.symbol === "'") return inner.operands[0];
  const isOwn = inner.kind === "apply" && isLocal(inner.target, step) && printExpression(inner.args[0]) === "self";
  return isOwn ? inner.target : inner;
}

function isLocal(expr: Expr, step?: AlgorithmStep): boolean {
  return expr.kind === "name" && (expr.name === "pc" || step?.locals.includes(expr.name) === true);
}

/** The statement that a conjunct of an action is the translation of. */
export function statementOf(conjunct: Expr, step?: AlgorithmStep): string {
  const print = (expr: Expr) => printExpression(inAlgorithm(expr, step));
  const [left, right] = conjunct.kind === "operator" && conjunct.symbol === "=" ? conjunct.operands : [];
  if (left?.kind !== "operator" || left.symbol !== "'") return `await ${print(conjunct)}`;
  const [variable, value] = [left.operands[0], unwrap(withoutAt(right))];
  const isPartial = value.kind === "except" && sameTree(value.target, variable);
  const pairs = isPartial
    ? value.updates.map((it) => [it.path.reduce(select, variable), it.value])
    : [[variable, value]];
  const assignments = pairs.map(([target, it]) =>
    print(target) === "pc" && it.kind === "string" ? `goto ${it.value}` : `${print(target)} := ${print(it)}`,
  );
  return assignments.join(" || ");
}

/** The algorithm's own words for a node of its translation: those of a macro's argument first, and then its parameter. */
export function originsOf({ span: { source, start, end } }: Expr): { start: number; end: number }[] {
  const words = source.translated?.origins.filter(({ phrase }) => phrase !== undefined) ?? [];
  return words
    .filter((it) => it.start === start)
    .reverse()
    .flatMap((first) => {
      const last = words.find((it) => it.end === end && it.phrase === first.phrase);
      return last ? { start: first.from, end: last.to } : [];
    });
}

/** Each gives splices of the saved text, the most natural first. */
export class Rewording {
  private readonly algorithm: Algorithm;
  private readonly blocks: readonly Block[];
  private readonly text: string;

  constructor(private readonly source: Source) {
    const saved = savedSource(source);
    this.text = saved.text;
    this.algorithm = algorithmOf(saved);
    const { macros, procedures, processes } = this.algorithm;
    const bodies = [...macros, ...procedures, ...processes].map(({ body }) => body);
    this.blocks = [...bodies, ...bodies.flatMap(statementsIn).flatMap(blocksOf)];
  }

  /** `by` stands for `node`, which lies in `root`. */
  replacing(root: Expr, node: Expr, by: Expr): Splice[] {
    const around = nodesOf(root).filter(({ span }) => span.start <= node.span.start && node.span.end <= span.end);
    return around.reverse().flatMap((outer) => {
      const whole = replaceNode(outer, node, by);
      const text = printExpression(
        inAlgorithm(originsOf(root).length > 0 ? whole : this.withTarget(root, outer, whole), stepAt(node.span)),
      );
      return originsOf(outer).flatMap((range) =>
        [text, `(${text})`].flatMap((it) => this.orInlined({ ...range, by: it })),
      );
    });
  }

  /** Puts a statement, or none, for that whose translation has `node` in it. */
  restating(node: Expr, statement: string): Splice[] {
    const old = this.statementAt(node);
    if (old === undefined) return [];
    const { start, end } = old.span;
    const after = /^\s*;[ \t]*((\r\n?|\n)[ \t]*)?/.exec(this.text.slice(end))?.[0].length ?? 0;
    const splices = statement
      ? [{ start, end, by: statement }]
      : [
          { start, end: end + after, by: "" },
          { start, end, by: "skip" },
        ];
    return splices.flatMap((it) => this.orInlined(it));
  }

  /** Puts an `await` before the statement that `node` is the translation of. */
  guarding(node: Expr, statement: string): Splice[] {
    const next = this.statementAt(node);
    const own = next
      ? [next, ...(next.kind === "while" ? next.blocks[0].slice(0, 1) : []), ...this.callsOf(next.span)]
      : [];
    return [...own.flatMap((it) => this.before(it, statement)), ...this.adding(node, statement)];
  }

  /** Adds a statement to the step of `node`, as late as can be. It stays behind what may block or fail. */
  adding(node: Expr, statement: string): Splice[] {
    const from = stepAt(node.span)?.from;
    const { origins = [] } = this.source.translated ?? {};
    const heading = origins.findLastIndex((it) => it.isDefinition && it.from === from);
    const next = origins.findIndex((it, i) => i > heading && it.isDefinition);
    const starts = new Set(origins.slice(heading + 1, next).map((it) => it.from));
    const isInStep = (it: Statement) =>
      starts.has(it.span.start) || (it.kind === "macro" && this.bodyOf(it).some(isInStep));
    const mayBlock = (it: Statement): boolean =>
      ["await", "assert", "with"].includes(it.kind) ||
      (it.kind === "macro" && statementsIn(this.bodyOf(it)).some(mayBlock));
    const splices = this.blocks.flatMap((block) => {
      const own = block.filter(isInStep);
      const free = own.slice(
        Math.max(
          0,
          own.findLastIndex((it) => statementsIn([it]).some(mayBlock)),
        ),
      );
      return free
        .reverse()
        .flatMap((it) => [
          ...this.after(it, statement),
          ...(statementsIn([it]).some(mayBlock) ? [] : this.before(it, statement)),
          ...this.otherwise(it, statement),
        ]);
    });
    return splices.flatMap((it) => this.orInlined(it));
  }

  /** In `x' = [x EXCEPT ![i] = e]` the algorithm has only `e`, where an `@` would be hard to read. */
  private withTarget(root: Expr, outer: Expr, whole: Expr): Expr {
    const update =
      root.kind === "except" ? root.updates.find(({ value }) => nodesOf(value).includes(outer)) : undefined;
    return update ? withoutAt(whole, update.path.reduce(select, childrenOf(root)[0])) : whole;
  }

  private statementAt({ span }: Expr): Statement | undefined {
    const origin = this.source.translated?.origins.findLast((it) => it.start <= span.start && it.phrase === undefined);
    return this.blocks.flat().find((it) => it.span.start === origin?.from);
  }

  private bodyOf({ name }: Statement & { kind: "macro" }): Block {
    return this.algorithm.macros.find((it) => it.name.name === name.name)?.body ?? [];
  }

  /** The calls of the macro that has this range in it. */
  private callsOf({ start, end }: { start: number; end: number }): (Statement & { kind: "macro" })[] {
    const calls = this.blocks.flat().filter((it) => it.kind === "macro");
    return calls.filter(
      (call) =>
        this.bodyOf(call).some(({ span }) => span.start <= start) &&
        this.bodyOf(call).some(({ span }) => end <= span.end),
    );
  }

  /** A change of a macro may be for one call only, which then gets the changed body. */
  private orInlined(splice: Splice): Splice[] {
    const inlined = this.callsOf(splice).map((call) => {
      const { params, body } = this.algorithm.macros.find((it) => it.name.name === call.name.name) as Routine;
      const [start, end] = [body[0].span.start, body[body.length - 1].span.end];
      const changed = spliced(this.text.slice(start, end), [
        { ...splice, start: splice.start - start, end: splice.end - start },
      ]);
      const argumentFor = (word: string) => {
        const words = call.args[params.findIndex(({ name }) => name.name === word)]?.words;
        const text = words && this.text.slice(words[0].span.start, words[words.length - 1].span.end);
        return words === undefined ? word : words.length > 1 ? `(${text})` : text;
      };
      return { start: call.span.start, end: call.span.end, by: changed.replace(/"[^"]*"|\.?\w+/g, argumentFor) };
    });
    return [splice, ...inlined];
  }

  /** A statement that has a line to itself gets a neighbour that has one too. */
  private gapAt({ span: { start, end } }: Statement): string {
    const before = /[^\r\n]*$/.exec(this.text.slice(0, start))?.[0] ?? "";
    const isAlone =
      /^\s*(\w+\s*:[+-]?\s*)?$/.test(before) && /^\s*;?[ \t]*(\\\*.*)?$/m.exec(this.text.slice(end))?.index === 0;
    return isAlone ? (/\r\n?|\n/.exec(this.text)?.[0] ?? "\n") + before.replace(/[^\t]/g, " ") : " ";
  }

  private before(next: Statement, statement: string): Splice[] {
    const { start, end } = next.span;
    return [
      { start, end: start, by: `${statement};${this.gapAt(next)}` },
      { start, end, by: `{ ${statement}; ${textOf(next.span)} }` },
    ];
  }

  private after(last: Statement, statement: string): Splice[] {
    const { start, end } = last.span;
    const semicolon = /[;}]$/.test(textOf(last.span)) && last.kind !== "assign" ? ["", ";"] : [";", ""];
    return [
      { start: end, end, by: semicolon[0] + this.gapAt(last) + statement + semicolon[1] },
      { start, end, by: `{ ${textOf(last.span)}; ${statement} }` },
    ];
  }

  private otherwise(conditional: Statement, statement: string): Splice[] {
    if (conditional.kind !== "if" || conditional.blocks[1].length > 0) return [];
    const ending = /end\s+if$/.exec(textOf(conditional.span));
    const at = ending ? conditional.span.start + ending.index : conditional.span.end;
    const margin = /(\r\n?|\n)[ \t]*$/.exec(this.text.slice(0, at))?.[0] ?? " ";
    return [{ start: at, end: at, by: ending ? `else ${statement};${margin}` : ` else { ${statement} }` }];
  }
}
