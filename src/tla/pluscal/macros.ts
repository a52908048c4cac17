/** Puts the body of a macro in the place of each call of it. */

import type { Span } from "../source.js";
import type { Algorithm, Block, Phrase, Routine, Statement } from "./ast.js";
import { blocksOf, labelsIn, pluscalError, statementsIn } from "./ast.js";

/** Macros that each call the one before twice have exponentially many statements. */
const MAX_STATEMENTS = 20_000;

export function expandMacros(algorithm: Algorithm): Algorithm {
  const macros = new Map<string, Routine>();
  let count = 0;
  const expand = (block: Block): Block =>
    block.flatMap((statement): Block => {
      if (statement.kind !== "macro")
        return ["blocks" in statement ? { ...statement, blocks: statement.blocks.map(expand) } : statement];
      const { name, args, span, label } = statement;
      const macro = macros.get(name.name);
      if (macro === undefined)
        throw pluscalError(
          `There is no macro ${name.name} above this.`,
          name.span,
          "A procedure needs `call` before its name.",
        );
      requireArguments(macro, args, span);
      count += statementsIn(macro.body).length;
      if (count > MAX_STATEMENTS)
        throw pluscalError(`The macros come to over the limit of ${MAX_STATEMENTS} statements.`, span);
      const given = new Map(macro.params.map((param, i) => [param.name.name, args[i]]));
      return macro.body.map((it, i) => ({ ...substituted(it, given, span), label: i === 0 ? label : undefined }));
    });
  for (const macro of algorithm.macros) {
    const [label] = labelsIn(macro.body);
    if (label)
      throw pluscalError(
        "A macro has no labels.",
        label.span,
        "Put the label before its call, or make it a procedure.",
      );
    if (macros.has(macro.name.name)) throw pluscalError(`There are two macros ${macro.name.name}.`, macro.name.span);
    macros.set(macro.name.name, { ...macro, body: expand(macro.body) });
  }
  const expanded = (routine: Routine) => ({ ...routine, body: expand(routine.body) });
  return { ...algorithm, procedures: algorithm.procedures.map(expanded), processes: algorithm.processes.map(expanded) };
}

export function requireArguments({ name, params }: Routine, args: readonly Phrase[], span: Span): void {
  if (args.length !== params.length)
    throw pluscalError(`${name.name} takes ${params.length} arguments, but is given ${args.length}.`, span);
}

function substituted(written: Statement, args: ReadonlyMap<string, Phrase>, calledAt: Span): Statement {
  const put = (phrase: Phrase): Phrase => {
    const words = phrase.words.map((word) => {
      const argument = word.argument ? put(word.argument) : word.isName ? args.get(word.text) : undefined;
      return argument ? { ...word, argument } : word;
    });
    return words.length === 1 && words[0].argument ? words[0].argument : { ...phrase, words };
  };
  // `v[i] := e` with `x.f` for `v` assigns to `x.f[i]`.
  const target = (phrase: Phrase): Phrase => {
    const [first, ...rest] = put(phrase).words;
    const words = first.argument?.words ?? [first];
    if (!words[0].isName)
      throw pluscalError("The macro assigns to this argument, which is no variable.", words[0].span);
    return { words: [...words, ...rest], isLoose: false };
  };
  const statement = { ...written, calledAt };
  const inner = blocksOf(statement).map((block) => block.map((it) => substituted(it, args, calledAt)));
  switch (statement.kind) {
    case "assign":
      return {
        ...statement,
        assignments: statement.assignments.map((it) => ({ target: target(it.target), value: put(it.value) })),
      };
    case "if":
    case "while":
      return { ...statement, value: put(statement.value), blocks: inner };
    case "either":
      return { ...statement, blocks: inner };
    case "with":
      return {
        ...statement,
        bound: { ...statement.bound, value: put(statement.bound.value as Phrase) },
        blocks: inner,
      };
    case "call":
      return { ...statement, args: statement.args.map(put) };
    default:
      return "value" in statement ? { ...statement, value: put(statement.value) } : statement;
  }
}
