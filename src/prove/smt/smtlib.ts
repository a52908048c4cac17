/** Writes formulas as an SMT-LIB script. */
import { cached } from "../../tla/cached.js";
import { type Sort, sortName } from "../logic/sorts.js";
import { FALSITY, type Term, TRUTH } from "../logic/terms.js";
import { subterms } from "../logic/walk.js";

export interface Assertion {
  /** What it is, for a reader. */
  readonly comment: string;
  readonly formula: Term;
}

/** A longer term gets a name, as terms share their parts and text does not. */
const MAX_LENGTH = 1500;

/** The spec's names get a `$`, so that none is one of SMT-LIB's. */
const sortText = (sort: Sort) => (sort.kind === "bool" || sort.kind === "int" ? sortName(sort) : `$${sort.name}`);

/** The assertions are named `a0`, `a1` and so on. A free variable is a constant. */
export function scriptOf(assertions: readonly Assertion[]): string {
  const formulas = assertions.map(({ formula }) => formula);
  const terms = subterms(formulas);
  const symbols = [...new Set(terms.flatMap(({ symbol }) => symbol ?? []))];
  const sorts = new Set([...terms, ...symbols.flatMap(({ params }) => params)].map(({ sort }) => sort));
  const definitions: string[] = [];
  let variables = 0;
  const typed = (it: Term) => `(${textOf(it)} ${sortText(it.sort)})`;
  const plain = (term: Term): string => {
    const { op, args, symbol, sort, value, label } = term;
    if (term === TRUTH || term === FALSITY) return `${term === TRUTH}`;
    if (op === "variable") return `?${label.replace(/\W/g, "")}.${variables++}`;
    if (op === "number")
      return sort.kind === "tag" ? `${sortText(sort)}.${value}` : value < 0 ? `(- ${-value})` : `${value}`;
    if (op !== "forall" && op !== "exists") {
      const head = symbol ? `$${symbol.name}` : op;
      return args.length === 0 ? head : `(${head} ${args.map(textOf).join(" ")})`;
    }
    const bound: Term[] = [];
    let body = term;
    for (; body.op === op && !bound.includes(body.args[0]); body = body.args[1]) bound.push(body.args[0]);
    return `(${op} (${bound.map(typed).join(" ")}) ${textOf(body)})`;
  };
  const textOf: (term: Term) => string = cached((term: Term) => {
    const text = plain(term);
    if (text.length <= MAX_LENGTH) return text;
    const name = `part!${definitions.length}`;
    definitions.push(`(define-fun ${name} (${term.free.map(typed).join(" ")}) ${sortText(term.sort)} ${text})`);
    return term.free.length === 0 ? name : `(${name} ${term.free.map(textOf).join(" ")})`;
  });
  const asserted = assertions.map(
    ({ comment, formula }, i) => `; ${comment.replace(/\s+/g, " ")}\n(assert (! ${textOf(formula)} :named a${i}))`,
  );
  return [
    ...[...sorts].flatMap(declarationOf),
    ...symbols.map(
      ({ name, params, result }) =>
        `(declare-fun $${name} (${params.map(({ sort }) => sortText(sort)).join(" ")}) ${sortText(result)})`,
    ),
    ...[...new Set(formulas.flatMap(({ free }) => free))].map(
      (it) => `(declare-const ${textOf(it)} ${sortText(it.sort)})`,
    ),
    ...definitions,
    ...asserted,
    "(check-sat)\n",
  ].join("\n");
}

function declarationOf(sort: Sort): string[] {
  const name = sortText(sort);
  if (sort.kind === "tag")
    return [
      `(declare-datatypes ((${name} 0)) ((${Array.from({ length: sort.size }, (_, i) => `(${name}.${i})`).join(" ")})))`,
    ];
  return sort.kind === "bool" || sort.kind === "int" ? [] : [`(declare-sort ${name} 0)`];
}
