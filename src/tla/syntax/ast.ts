/** The syntax tree: what the user wrote, with a span on every node and no name resolved. */
import type { Span } from "../source.js";

interface Node {
  readonly span: Span;
}

export interface Name extends Node {
  readonly name: string;
}

/**
 * `x \in S`, `x, y \in S` or `<<x, y>> \in S` (`tuple`). An unbounded binder has no `domain`.
 */
export interface Bound extends Node {
  readonly names: readonly Name[];
  readonly tuple: boolean;
  readonly domain?: Expr;
}

/** A step of an EXCEPT path: `.field`, or `[a, b]`. */
export type PathStep = { readonly field: Name } | { readonly indices: readonly Expr[] };

/**
 * What follows a `!`: a name with arguments, or a subexpression selector, whose `name` is its text (`1`, `<<`, `:`,
 * `@`), or the empty string for `!(a, b)`.
 */
export interface Selector extends Name {
  readonly args: readonly Expr[];
}

/**
 * Operator symbols have one canonical ASCII spelling, whatever was typed: `/\`, `\/`, `~`, `=>`, `<=>`, `#`, `<=`,
 * `>=`, `\cup`, `\cap`, `\o`, `\X`, `(+)`, `(-)`, `(.)`, `(/)`, `(\X)`, `-.` (prefix minus), `[]`, `<>`, `'`, `ENABLED`, and so on.
 */
export type Expr = Node &
  (
    | { readonly kind: "number"; readonly value: number }
    | { readonly kind: "decimal"; readonly text: string }
    | { readonly kind: "string"; readonly value: string }
    /** A name with any arguments, `TRUE`, `BOOLEAN` and `@` included; also an operator symbol passed as an argument. */
    | { readonly kind: "name"; readonly name: string; readonly args: readonly Expr[] }
    /** `I(a)!J!Op(b)`: two selectors or more. */
    | { readonly kind: "path"; readonly selectors: readonly Selector[] }
    /** A prefix, infix or postfix operator. Only `\X` has more than two operands. */
    | { readonly kind: "operator"; readonly symbol: string; readonly operands: readonly Expr[] }
    /** A bulleted list. Its span starts at the first bullet. */
    | { readonly kind: "junction"; readonly symbol: "/\\" | "\\/"; readonly items: readonly Expr[] }
    | { readonly kind: "parentheses"; readonly inner: Expr }
    | { readonly kind: "label"; readonly name: string; readonly params: readonly Name[]; readonly inner: Expr }
    | { readonly kind: "if"; readonly condition: Expr; readonly whenTrue: Expr; readonly whenFalse: Expr }
    | { readonly kind: "case"; readonly arms: readonly { guard: Expr; value: Expr }[]; readonly other?: Expr }
    | { readonly kind: "let"; readonly units: readonly Unit[]; readonly body: Expr }
    | {
        readonly kind: "quantifier";
        readonly symbol: "\\A" | "\\E" | "\\AA" | "\\EE";
        readonly bounds: readonly Bound[];
        readonly body: Expr;
      }
    | { readonly kind: "choose"; readonly bound: Bound; readonly body: Expr }
    | { readonly kind: "lambda"; readonly params: readonly Name[]; readonly body: Expr }
    | { readonly kind: "set"; readonly items: readonly Expr[] }
    | { readonly kind: "filter"; readonly bound: Bound; readonly body: Expr }
    | { readonly kind: "map"; readonly bounds: readonly Bound[]; readonly body: Expr }
    | { readonly kind: "tuple"; readonly items: readonly Expr[] }
    | { readonly kind: "function"; readonly bounds: readonly Bound[]; readonly body: Expr }
    | { readonly kind: "functionSet"; readonly domain: Expr; readonly range: Expr }
    | { readonly kind: "record" | "recordSet"; readonly fields: readonly { name: Name; value: Expr }[] }
    | { readonly kind: "apply"; readonly target: Expr; readonly args: readonly Expr[] }
    | { readonly kind: "field"; readonly target: Expr; readonly field: Name }
    | {
        readonly kind: "except";
        readonly target: Expr;
        readonly updates: readonly { path: readonly PathStep[]; value: Expr }[];
      }
    /** `[A]_v`, `<<A>>_v`, `WF_v(A)` and `SF_v(A)`. */
    | {
        readonly kind: "subscripted";
        readonly form: "box" | "angle" | "WF" | "SF";
        readonly action: Expr;
        readonly subscript: Expr;
      }
  );

/** A declared name or a parameter. For `_ + _` the name is the canonical symbol. */
export interface Signature extends Name {
  readonly arity: number;
}

export interface Instance extends Node {
  readonly module: Name;
  readonly substitutions: readonly { name: Name; value: Expr }[];
}

export type Unit = Node &
  (
    | { readonly kind: "constants" | "variables" | "recursive"; readonly names: readonly Signature[] }
    | {
        readonly kind: "definition";
        readonly local: boolean;
        readonly name: Name;
        readonly params: readonly Signature[];
        readonly body: Expr;
      }
    | {
        readonly kind: "functionDefinition";
        readonly local: boolean;
        readonly name: Name;
        readonly bounds: readonly Bound[];
        readonly body: Expr;
      }
    /** `INSTANCE M WITH ...`, or with a `name`, `I(p) == INSTANCE M WITH ...`. */
    | {
        readonly kind: "instance";
        readonly local: boolean;
        readonly name?: Name;
        readonly params: readonly Signature[];
        readonly instance: Instance;
      }
    /** ASSUME and ASSUMPTION, which are checked, or AXIOM, which is not. */
    | { readonly kind: "assumption"; readonly axiom: boolean; readonly name?: Name; readonly body: Expr }
    /** The proof is parsed and dropped, and so is a statement of the form ASSUME ... PROVE. */
    | { readonly kind: "theorem"; readonly name?: Name; readonly body?: Expr }
    | { readonly kind: "module"; readonly module: Module }
  );

export interface Module extends Node {
  readonly name: Name;
  readonly extends: readonly Name[];
  readonly units: readonly Unit[];
  /** The tokens of the file, those of proofs included. */
  readonly tokens: readonly Span[];
  /** The distinct identifiers and strings among them. */
  readonly identifiers: readonly string[];
}
