/** All that the grammars of the holes in one scope are made from. */
import { isStateless } from "../../tla/semantics/facts.js";
import type { Variable } from "../../tla/semantics/ir.js";
import type { Scope } from "../../tla/semantics/scope.js";
import {
  includes,
  isMixed,
  isStringAtom,
  join,
  meets,
  NOTHING,
  type Sort,
  valuesOf,
} from "../../tla/types/sorts/sort.js";
import { type Block, Blocks, type Stock } from "./blocks.js";
import type { Locality } from "./locality.js";
import type { Words } from "./words.js";

/** What it adds to read another node; to do so under a quantifier, which costs already; and where the action does too. */
const REMOTE_WEIGHT = 3;
const QUANTIFIED_WEIGHT = 2;
const SHARED_WEIGHT = 1;

export class Vocabulary {
  readonly blocks: readonly Block[];
  /** The name that the grammar's binders use. */
  readonly bound: string;
  private readonly outer: Blocks;
  private readonly inner = new Map<Sort, readonly Block[]>();
  private readonly descriptions = new Map<Sort, string>();

  constructor(
    private readonly stock: Stock,
    private readonly scope: Scope,
    private readonly locality: Locality,
    private readonly words: Words,
  ) {
    this.bound = stock.bound;
    this.outer = new Blocks(stock, scope);
    this.blocks = this.outer.all;
  }

  /** The blocks that use the bound name, where it has this sort. */
  under(sort: Sort): readonly Block[] {
    const blocks =
      this.inner.get(sort) ?? new Blocks(this.stock, this.stock.admission.under(this.bound, sort), this.outer).all;
    this.inner.set(sort, blocks);
    return blocks;
  }

  /** What a block adds to the size for reading other nodes. */
  distance({ accesses, facts }: Block, updated?: Variable): number {
    if (this.locality.remote(accesses, updated).length === 0) return 0;
    const isBound = [...facts.locals].some(({ name }) => name === this.bound);
    return this.locality.isShared ? SHARED_WEIGHT : isBound ? QUANTIFIED_WEIGHT : REMOTE_WEIGHT;
  }

  /** What it adds to change a variable at these keys. Another node's set or queue is where messages are sent. */
  writeDistance({ accesses }: Block): number {
    const { sorts } = this.stock;
    const weights = this.locality.elsewhere(accesses).map(({ index }) => {
      const { element, item } = valuesOf(sorts.variable(index));
      return element || item ? SHARED_WEIGHT : REMOTE_WEIGHT;
    });
    return Math.max(0, ...weights);
  }

  /** What it adds to change a variable at every key. */
  spread(variable: Variable): number {
    return this.locality.perNode.has(variable) ? REMOTE_WEIGHT : 0;
  }

  /** Besides 0 and 1: those of the spec, and where integers are labels, one more. */
  numbers(): number[] {
    const written = this.blocks.flatMap(({ expr }) => (expr.kind === "number" && expr.value > 1 ? [expr.value] : []));
    return this.words.labels.size > 0 ? [...written, Math.max(1, ...written) + 1] : written;
  }

  /** Whether these operators of the standard modules are in scope. */
  has(...symbols: string[]): boolean {
    return symbols.every((symbol) => this.scope.lookup(symbol)?.kind === "builtin");
  }

  isTaken(name: string): boolean {
    return name === this.bound || this.words.written.has(name) || this.scope.find(name) !== undefined;
  }

  /** The strings of a sort that an answer may spell out. */
  strings({ atoms }: Sort): string[] {
    const { written, members } = this.words;
    const texts = atoms.filter((atom) => isStringAtom(atom) && !members.has(atom)).map((atom) => atom.slice(1));
    return texts.filter((text) => written.has(text));
  }

  /** The fields of a record in the order that the spec writes them. */
  ordered(fields: readonly string[]): readonly string[] {
    const written = this.stock.fragments.flatMap(({ expr }) =>
      expr.kind === "record" ? [expr.fields.map(({ name }) => name.name)] : [],
    );
    return written.find((names) => `${names.toSorted()}` === `${fields}`) ?? fields;
  }

  /** A word for a sort, to name non-terminals by. */
  describe(sort: Sort): string {
    const word = this.descriptions.get(sort) ?? this.wordFor(sort);
    this.descriptions.set(sort, word);
    return word;
  }

  private wordFor(sort: Sort): string {
    const { element, item, map, rows, atoms } = sort;
    if (element) return `SetOf${this.describe(element)}`;
    if (item) return `SeqOf${this.describe(item)}`;
    if (map) return `${this.describe(map.key)}To${this.describe(map.value)}`;
    if (rows.length > 0) return rows[0].fields ? "Record" : "Tuple";
    if (sort.boolean || sort.integer) return sort.boolean ? "Bool" : "Int";
    for (const { expr, facts, sort: own } of this.blocks) {
      const isSet = expr.kind === "name" && isStateless(facts) && facts.locals.size === 0 && own.element;
      if (isSet && expr.args.length === 0 && atoms.length > 1 && meets(own.element, sort)) return expr.name;
    }
    return atoms.some(isStringAtom) ? "Str" : "Value";
  }
}

/** Whether the block can stand where this sort is needed. */
export function suits({ sort }: Block, needed: Sort): boolean {
  return (
    includes(needed, sort) ||
    (meets(sort, needed) && !isMixed(join(sort, needed))) ||
    (isMixed(sort) && includes(sort, needed))
  );
}

/** The sorts that no other of them takes in. */
export function widest(sorts: readonly Sort[]): Sort[] {
  const distinct = [...new Set(sorts)].filter((sort) => sort !== NOTHING);
  const covers = (whole: Sort, part: Sort) =>
    whole !== part && includes(whole, part) && !isMixed(whole) && whole.integer === part.integer;
  return distinct.filter((sort) => !distinct.some((other) => covers(other, sort)));
}
