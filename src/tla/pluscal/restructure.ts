/** The changes of an algorithm that are not of an expression: of where its steps end, and of their order. */

import type { Source, Splice } from "../source.js";
import { savedSource, textOf } from "../source.js";
import { type Block, blocksOf, type Label, type Statement, statementsIn } from "./ast.js";
import { algorithmOf } from "./translated.js";

export interface Restructuring {
  /** Of the saved text. */
  readonly splices: readonly Splice[];
  /** Where it is: the label of the step, and an offset. */
  readonly label: string;
  readonly at: number;
  readonly before: string;
  readonly after: string;
}

/** `kept` are the labels that must stay. Some of the results may break a labelling rule. */
export function restructurings(source: Source, kept: ReadonlySet<string>): Restructuring[] {
  const saved = savedSource(source);
  const { text } = saved;
  const { macros, procedures, processes } = algorithmOf(saved);
  const bodies = [...procedures, ...processes].map(({ body }) => body);
  const all = bodies.flatMap(statementsIn);
  const labelOf = (statement: Statement) =>
    all.slice(0, all.indexOf(statement) + 1).findLast(({ label }) => label)?.label?.name ?? "";
  const change = (statement: Statement, before: string, after: string, ...splices: Splice[]): Restructuring => ({
    splices,
    label: labelOf(statement),
    at: statement.span.start,
    before,
    after,
  });
  const labelled = (label: Label) => `${label.name}:${label.modifier ?? ""}`;
  const brief = ({ label, span }: Statement) =>
    `${label ? `${labelled(label)} ` : ""}${textOf(span).split(/[\r\n]/)[0]}`;

  const merges = (statement: Statement) => {
    const { label, span } = statement;
    if (label === undefined || kept.has(label.name)) return [];
    const between = text.slice(label.span.start, span.start);
    const own = /^\w+\s*:[+-]?/.exec(between)?.[0] ?? "";
    // A label on a line of its own goes with its line. Else the columns stay, as a bulleted list may follow.
    const line = /^[ \t]*(\r\n?|\n)/.exec(between.slice(own.length));
    const margin = /(?<=[\r\n])[ \t]*$/.exec(text.slice(0, label.span.start))?.[0];
    const [start, end] = [label.span.start, label.span.start + own.length];
    const splice =
      line && margin !== undefined
        ? { start: start - margin.length, end: end + line[0].length, by: "" }
        : { start, end, by: " ".repeat(own.length) };
    return change(statement, brief(statement), brief({ ...statement, label: undefined }), splice);
  };

  const moves = (block: Block) =>
    block.flatMap((statement, i) => {
      if (statement.kind !== "await") return [];
      const { start, end } = statement.span;
      const rest = /^\s*;\s*/.exec(text.slice(end))?.[0] ?? "";
      const isAlone = statement.label && (block[i + 1] === undefined || block[i + 1].label);
      const removal = isAlone || rest === "" ? { start, end, by: "skip" } : { start, end: end + rest.length, by: "" };
      return block
        .filter((other, j) => j !== i && j !== i + 1 && other.kind !== "while")
        .map((other) => {
          const by = `${textOf(statement.span)}; `;
          return change(
            statement,
            `${textOf(statement.span)} at ${labelOf(statement)}`,
            `${by}${textOf(other.span).split(/[\r\n]/)[0]} at ${labelOf(other)}`,
            removal,
            { start: other.span.start, end: other.span.start, by },
          );
        });
    });

  /** A step that waits, such as one that takes a lock, goes before the step above it. */
  const swaps = (block: Block) => {
    const starts = block.flatMap(({ label }, i) => (label ? i : []));
    const steps = starts.map((from, i) => block.slice(from, starts[i + 1]));
    const rangeOf = (step: Block) => ({
      start: (step[0].label as Label).span.start,
      end: step[step.length - 1].span.end,
    });
    return steps.slice(1).flatMap((step, i) => {
      if (!step.some(({ kind }) => kind === "await")) return [];
      const [a, b] = [steps[i], step].map(rangeOf);
      const [first, second] = [steps[i], step].map(([{ label }]) => label?.name);
      return change(
        step[0],
        `${first}, then ${second}`,
        `${second}, then ${first}`,
        { ...a, by: text.slice(b.start, b.end) },
        { ...b, by: text.slice(a.start, a.end) },
      );
    });
  };

  /** As `notifyAll` for `notify`. */
  const otherMacros = (call: Statement) => {
    if (call.kind !== "macro") return [];
    const { name, span } = call.name;
    const others = macros
      .filter((it) => it.name.name !== name && it.params.length === call.args.length)
      .map((it) => it.name.name);
    const unused = others.filter((other) => !all.some((it) => it.kind === "macro" && it.name.name === other));
    return unused.map((by) =>
      change(call, textOf(call.span), textOf(call.span).replace(name, by), { start: span.start, end: span.end, by }),
    );
  };

  const blocks = [...bodies, ...all.flatMap(blocksOf)];
  return [...all.flatMap(otherMacros), ...blocks.flatMap(swaps), ...blocks.flatMap(moves), ...all.flatMap(merges)];
}
