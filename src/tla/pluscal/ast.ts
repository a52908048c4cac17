/** A PlusCal algorithm. Its expressions are kept as words, so that the translation has their layout. */

import { InputError } from "../diagnostic.js";
import type { Span } from "../source.js";
import type { Name } from "../syntax/ast.js";

export interface Word {
  readonly text: string;
  readonly span: Span;
  readonly line: number;
  readonly column: number;
  /** It uses a variable, parameter or operator, and is no field or keyword. */
  readonly isName: boolean;
  /** Of a macro's parameter: what stands for it. */
  readonly argument?: Phrase;
}

/** A TLA+ expression, or the text of a define block. */
export interface Phrase {
  readonly words: readonly Word[];
  /** It would need parentheses after `x' =`. */
  readonly isLoose: boolean;
}

/** `x = e` or `x \in e`: of a variable, a parameter, a process or a `with`. */
export interface Declaration {
  readonly name: Name;
  readonly isMember: boolean;
  readonly value?: Phrase;
}

export interface Label extends Name {
  /** `+` asks for strong fairness, and `-` for none. */
  readonly modifier?: string;
}

export interface Assignment {
  /** The variable, and then its subscripts. */
  readonly target: Phrase;
  readonly value: Phrase;
}

export type Statement = {
  readonly span: Span;
  readonly label?: Label;
  /** Of a statement from a macro: the outermost call. */
  readonly calledAt?: Span;
} & (
  | { readonly kind: "assign"; readonly assignments: readonly Assignment[] }
  | { readonly kind: "await" | "assert" | "print"; readonly value: Phrase }
  | { readonly kind: "skip" | "return" }
  | { readonly kind: "goto"; readonly to: Name }
  | { readonly kind: "macro"; readonly name: Name; readonly args: readonly Phrase[] }
  /** `after` is a `return` or `goto` right behind it, which is part of the same step. */
  | { readonly kind: "call"; readonly name: Name; readonly args: readonly Phrase[]; readonly after?: "return" | Name }
  /** Two blocks, of which the second may be empty. */
  | { readonly kind: "if"; readonly value: Phrase; readonly blocks: readonly Block[] }
  | { readonly kind: "while"; readonly value: Phrase; readonly blocks: readonly Block[] }
  | { readonly kind: "either"; readonly blocks: readonly Block[] }
  | { readonly kind: "with"; readonly bound: Declaration; readonly blocks: readonly Block[] }
);

export type Block = readonly Statement[];

/** A macro, a procedure, a process, or the body of an algorithm without processes, which has the name "". */
export interface Routine {
  readonly name: Name;
  readonly params: readonly Declaration[];
  readonly variables: readonly Declaration[];
  readonly body: Block;
  /** Of a process. */
  readonly id?: Declaration;
  readonly fairness?: "WF" | "SF";
}

export interface Algorithm {
  readonly name: string;
  readonly span: Span;
  /** It is a `--fair algorithm`. */
  readonly isFair: boolean;
  readonly variables: readonly Declaration[];
  readonly definitions?: Phrase;
  readonly macros: readonly Routine[];
  readonly procedures: readonly Routine[];
  readonly processes: readonly Routine[];
}

export function blocksOf(statement: Statement): readonly Block[] {
  return "blocks" in statement ? statement.blocks : [];
}

/** With those inside them, in the order of the text. */
export function statementsIn(block: Block): Statement[] {
  return block.flatMap((statement) => [statement, ...blocksOf(statement).flatMap(statementsIn)]);
}

export function labelsIn(block: Block): Label[] {
  return statementsIn(block).flatMap(({ label }) => label ?? []);
}

export function isMultiprocess({ processes }: Algorithm): boolean {
  return processes[0].id !== undefined;
}

export function isTrue({ words }: Phrase): boolean {
  return /^\(*TRUE\)*$/.test(words.map(({ text }) => text).join(""));
}

export function pluscalError(message: string, span: Span, hint?: string): InputError {
  return new InputError("pluscal", message, span, hint);
}

/** The statements before the first label of a block, and the rest. */
export function beforeLabel(block: Block): [Block, Block] {
  const first = block.findIndex(({ label }) => label);
  return first < 0 ? [block, []] : [block.slice(0, first), block.slice(first)];
}
