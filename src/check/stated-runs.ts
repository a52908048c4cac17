/**
 * Runs that the user states in comments of the spec, by their actions from an initial state on:
 *
 *     \* @possible Request(n1); Request(n2); Grant(n2)
 *     \* @never Request(n1); Release
 */

import { finestInstances } from "../tla/actions/instances.js";
import { InputError, LimitError } from "../tla/diagnostic.js";
import type { Model } from "../tla/model/model.js";
import { resolveConstant } from "../tla/semantics/spec.js";
import { unknownName } from "../tla/semantics/unknown-name.js";
import type { Span } from "../tla/source.js";
import type * as ast from "../tla/syntax/ast.js";
import { parseExpression } from "../tla/syntax/parse/parse.js";
import type { Value } from "../tla/values/value.js";
import { dynamicsOf } from "./dynamics/dynamics.js";
import type { State } from "./verifier.js";

export interface StatedRun {
  readonly kind: "possible" | "never";
  readonly text: string;
  readonly span: Span;
  /** Each has the first arguments of its action. The others may be any. */
  readonly steps: readonly { readonly name: string; readonly args: readonly Value[] }[];
}

/** A line that ends with a semicolon goes on in the comment of the next. */
const COMMENT = /\\\*[ \t]*@(possible|never)\b((?:.*;[ \t]*(?:\r\n?|\n)[ \t]*\\\*)*.*)/dg;
const STEP = /(?:"(?:\\.|[^"\\])*"|[^;"\r\n])+/g;

/** The most states that a run is followed through at each step. */
const MAX_STATES = 100_000;

export function statedRuns(model: Model): StatedRun[] {
  return [...model.spec.modules.byName.values()].flatMap(({ span: { source, start: from, end: to } }) =>
    [...source.text.slice(0, to).matchAll(COMMENT)].flatMap((match): StatedRun | never[] => {
      const [whole, kind, text] = match;
      const span = { source, start: match.index, end: match.index + whole.length };
      const offset = span.end - text.length;
      const written = [...text.replaceAll("\\*", "  ").matchAll(STEP)].filter(([it]) => it.trim() !== "");
      if (span.start < from) return [];
      if (written.length === 0) throw new InputError("bad-run", `@${kind} names no step.`, span, EXAMPLE);
      const steps = written.map(({ 0: it, index }) =>
        stepOf(
          parseExpression({ source, start: offset + index + it.search(/\S/), end: offset + index + it.length }),
          model,
        ),
      );
      return { kind: kind as StatedRun["kind"], text: written.map(([it]) => it.trim()).join("; "), span, steps };
    }),
  );
}

const EXAMPLE = "Write its steps as a trace shows them, with semicolons between: @possible Request(n1); Grant(n1)";

function stepOf(written: ast.Expr, model: Model): StatedRun["steps"][number] {
  if (written.kind !== "name") throw new InputError("bad-run", "This is not a step of a run.", written.span, EXAMPLE);
  const namings = dynamicsOf(model)
    .root.leaves()
    .map(({ naming }) => naming);
  const own = namings.filter(({ name }) => name === written.name);
  if (own.length === 0)
    throw unknownName(
      written,
      namings.map(({ name }) => name),
      " among the actions of Next",
    );
  if (own.every(({ args }) => args.length < written.args.length))
    throw new InputError("bad-run", `${written.name} has fewer arguments than this.`, written.span, EXAMPLE);
  return {
    name: written.name,
    args: written.args.map((arg) => model.evaluator.evaluate(resolveConstant(arg, model.spec))),
  };
}

/** Whether the spec, with whatever is behind its holes now, is as the user has stated. */
export function agreesWith({ kind, steps }: StatedRun, model: Model): boolean {
  const dynamics = dynamicsOf(model);
  const { evaluator } = model;
  let states = new Map<string, State>();
  const collect = () => states.set(`${evaluator.next}`, [...evaluator.next]).size > MAX_STATES && tooMany();
  dynamics.initialStates(collect);
  for (const { name, args } of steps) {
    const before = states;
    states = new Map();
    for (const state of before.values()) {
      evaluator.setStep(state);
      for (const instance of dynamics.instances.flatMap(finestInstances)) {
        const label = instance.node.naming.name === name ? instance.node.label(instance.args) : undefined;
        if (label && args.every((value, i) => label.args[i]?.value === value))
          instance.node.action()(instance.args, collect);
      }
    }
  }
  return states.size > 0 === (kind === "possible");
}

function tooMany(): never {
  throw new LimitError(
    "states",
    `A run of @possible or @never leads to over ${MAX_STATES} states. Give its steps more arguments.`,
  );
}
