/** The well-typed expressions of one scope by cost, where a phrase of the spec costs little more than a name. */

import { isLazy } from "../tla/eval/analysis.js";
import { bodyFacts, Flag, isStateless } from "../tla/semantics/facts.js";
import type { Definition, Expr, Local } from "../tla/semantics/ir.js";
import type { Scope } from "../tla/semantics/scope.js";
import type * as ast from "../tla/syntax/ast.js";
import { applied, binding, fieldOf, named, negation, number, op, span } from "../tla/syntax/build.js";
import { namesIn } from "../tla/syntax/tree.js";
import { BOOLEAN, INTEGER, isFunction, isOpen, isText, type Type, UNKNOWN } from "../tla/types/type.js";
import { fits, setType, typeKey } from "./fits.js";
import { freshBoundName, type Phrasebook, type PricedTerm, type Term } from "./phrasebook.js";
import { isPath, keyOf, listed } from "./syntax.js";

/** Values that cost more are too many to try. */
const MAX_VALUE_COST = 5;
/** The most expressions of one cost. */
const MAX_LEVEL = 20_000;
const MAX_PARAMETERS = 4;

interface Operator {
  readonly name: string;
  readonly params: readonly Type[];
  readonly type: Type;
  readonly varies: boolean;
  readonly cost: number;
}

export class Lexicon {
  readonly operators: Operator[] = [];
  private readonly seeds: PricedTerm[] = [];
  private readonly levels = { values: [[]] as Term[][], conditions: [[]] as Term[][] };
  private readonly seen = new Set<string>();
  private readonly byType = new Map<string, Term[]>();
  private readonly inner = new Map<string, Lexicon>();

  /** `mayRead` tells the locals that stand for a value. Under a quantifier of its own, a lexicon makes no more. */
  constructor(
    private readonly book: Phrasebook,
    private readonly scope: Scope,
    private readonly mayRead: (local: Local) => boolean,
    private readonly quantifies = true,
  ) {
    const { reading } = book;
    const locals: Local[] = [];
    const seed = (node: ast.Expr, type: Type, varies = false, cost = 1) =>
      this.seeds.push({ node, type, varies, cost });
    for (const name of new Set(scope.names())) {
      const meaning = scope.lookup(name);
      if (meaning?.kind === "variable") seed(named(name), reading.variableType(meaning.variable.index), true);
      if (meaning?.kind === "definition" && /^\w+$/.test(name)) this.define(name, meaning.definition);
      if (meaning?.kind !== "local" || meaning.local.arity > 0 || !mayRead(meaning.local)) continue;
      locals.push(meaning.local);
      seed(named(name), reading.typeOf(meaning.local), true);
    }
    for (const truth of ["TRUE", "FALSE"]) seed(named(truth), BOOLEAN);
    for (const value of [0, 1]) seed(number(value), INTEGER);
    seed(listed("set"), setType(UNKNOWN));
    seed(listed("tuple"), { kind: "sequence", parts: [INTEGER, UNKNOWN] });
    for (const term of book.termsIn(scope, locals)) {
      this.seeds.push(term);
      // A string may have strayed into a family that it does not belong to.
      if (term.node.kind === "string") seed(term.node, { kind: "string", parts: [] }, false, 3);
    }
  }

  /** Whether a name is that of a variable, a local, or a definition that reads the state. */
  varies(name: string): boolean {
    return this.seeds.some(({ node, varies }) => varies && node.kind === "name" && node.name === name);
  }

  has(operator: string): boolean {
    return this.scope.find(operator) !== undefined;
  }

  /** The expressions of exactly this cost that may stand for one of this type. */
  fitting(type: Type, cost: number): readonly Term[] {
    if (cost < 1) return [];
    if (type.kind === "boolean") return this.level("conditions", cost);
    const key = `${cost} ${typeKey(type)}`;
    const known = this.byType.get(key);
    if (known) return known;
    const terms = this.level("values", cost).filter((term) => fits(type, term.type));
    if (type.kind === "tuple" && type.parts.length > 2) {
      for (const items of this.rows(type.parts.slice(1), cost))
        terms.push(made(listed("tuple", ...nodes(items)), type, items));
    }
    this.byType.set(key, terms);
    return terms;
  }

  private define(name: string, definition: Definition): void {
    const { reading } = this.book;
    const { params, span } = definition;
    const facts = bodyFacts(definition);
    if ((facts.flags & ~Flag.enabled) !== 0 || params.length > MAX_PARAMETERS || params.some(({ arity }) => arity > 0))
      return;
    const [varies, cost] = [!isStateless(facts), 1 + this.book.surchargeOf(definition)];
    if (params.length > 0) {
      const types = params.map((param) => reading.typeOf(param));
      this.operators.push({ name, params: types, type: reading.typeOf(definition.body), varies, cost });
      return;
    }
    const call: Expr = { kind: "call", definition, args: [], span };
    if (!isLazy(call))
      this.seeds.push({ node: named(name), type: reading.assess(call), varies, cost: Math.max(cost, 1) });
  }

  private level(sort: "values" | "conditions", cost: number): readonly Term[] {
    if (cost < 1 || (sort === "values" && cost > MAX_VALUE_COST)) return [];
    const levels = this.levels[sort];
    while (levels.length <= cost) {
      const terms: Term[] = [];
      for (const term of this[sort](levels.length)) {
        const key = `${sort} ${keyOf(term.node)} ${isText(term.type.kind) ? term.type.name : ""}`;
        if (!this.seen.has(key) && terms.push(term) >= MAX_LEVEL) break;
        this.seen.add(key);
      }
      levels.push(terms);
    }
    return levels[cost];
  }

  /** Every choice of one term for each type, with this total cost. */
  private *rows(types: readonly Type[], cost: number): Generator<Term[]> {
    const [first, ...rest] = types;
    if (first === undefined && cost === 0) yield [];
    for (let own = rest.length > 0 ? 1 : cost; first && own <= cost - rest.length; own++) {
      const terms = this.fitting(first, own);
      for (const row of terms.length > 0 ? this.rows(rest, cost - own) : [])
        for (const term of terms) yield [term, ...row];
    }
  }

  /** Every value, with each term of the type that `partner` gives for it, of this total cost. */
  private *pairs(cost: number, partner: (type: Type) => Type | undefined): Generator<[Term, Term]> {
    for (let own = 1; own < cost; own++) {
      for (const a of this.level("values", own)) {
        const wanted = partner(a.type);
        for (const b of wanted ? this.fitting(wanted, cost - own) : []) {
          if (a !== b && (a.varies || b.varies)) yield [a, b];
        }
      }
    }
  }

  private *values(cost: number): Generator<Term> {
    yield* this.seeds.filter((seed) => seed.cost === cost);
    const keyOfFunction = ({ kind, parts }: Type) =>
      kind === "function" || kind === "sequence" ? parts[0] : undefined;
    for (const [target, key] of this.pairs(cost, keyOfFunction)) {
      if (isPath(target.node) && !isVague(key.type, target.type.parts[0]))
        yield made(applied(target.node, key.node), target.type.parts[1], [target, key]);
    }
    for (const { name, params, type, varies, cost: own } of this.operators) {
      for (const args of cost > 1 ? this.rows(params, cost - Math.max(own, params.length > 1 ? 0 : 1)) : []) {
        const term = made(named(name, ...nodes(args)), type, args);
        if (varies || term.varies) yield { ...term, varies: true };
      }
    }
    for (const term of this.level("values", cost - 1)) {
      const { node, type, varies } = term;
      if (varies && isPath(node))
        for (const [i, field] of (type.fields ?? []).entries())
          yield made(fieldOf(node, field), type.parts[i + 1], [term]);
      if (isText(type.kind) || type.kind === "integer" || type.fields)
        yield made(listed("set", node), setType(type), [term]);
    }
    for (const term of this.level("values", cost - 2).filter(({ varies }) => varies)) {
      const { kind, parts } = term.type;
      const call = (name: string, type: Type) => (this.has(name) ? [made(named(name, term.node), type, [term])] : []);
      if (kind === "set") yield* call("Cardinality", INTEGER);
      if (kind === "sequence") yield* [...call("Len", INTEGER), ...call("Head", parts[1])];
      if (kind !== "integer" || !this.has("+")) continue;
      for (const symbol of ["+", "-"]) yield made(op(symbol, term.node, number(1)), INTEGER, [term]);
    }
    for (const [a, b] of this.pairs(cost - 2, (type) => (type.kind === "set" ? type : undefined))) {
      if (b.type.kind !== "set" || isEmpty(a) || isEmpty(b)) continue;
      const symbols = keyOf(a.node) < keyOf(b.node) ? ["\\", "\\cup", "\\cap"] : ["\\"];
      for (const symbol of symbols) yield made(op(symbol, a.node, b.node), a.type, [a, b]);
    }
  }

  private *conditions(cost: number): Generator<Term> {
    const truths = (of: number) => this.level("values", of).filter(({ type }) => type.kind === "boolean");
    const condition = (node: ast.Expr): Term => ({ node, type: BOOLEAN, varies: true });
    // A predicate that nothing uses is the likeliest of lost guards, so its arguments come cheaper.
    for (const { name, params } of this.operators.filter((it) => it.cost === 0 && it.type.kind === "boolean")) {
      const rows = params.some(({ kind }) => kind === "boolean") ? [] : this.rows(params, cost + 1);
      for (const args of rows) yield condition(named(name, ...nodes(args)));
    }
    yield* truths(cost).filter(({ varies }) => varies || cost === 1);
    for (const { node, varies } of truths(cost - 1)) {
      if (varies) yield* [negation(node), ...this.siblings(node)].map(condition);
    }
    for (const { node, type } of this.level("values", cost - 2).filter(({ varies }) => varies)) {
      const empty = type.kind === "set" ? listed("set") : type.kind === "sequence" ? listed("tuple") : undefined;
      if (empty && node.kind !== "set") yield* ["=", "#"].map((symbol) => condition(op(symbol, node, empty)));
    }
    for (const [a, b] of this.pairs(cost - 2, (type) => (type.kind === "boolean" ? undefined : type))) {
      if (!a.varies || b.type.kind === "boolean" || isVague(a.type, b.type)) continue;
      const isFirst = !b.varies || keyOf(a.node) < keyOf(b.node);
      const ordered = a.type.kind === "integer" && isFirst && this.has("<") ? ["<", "<=", ">", ">="] : [];
      const included = a.type.kind === "set" && !isEmpty(b) ? ["\\subseteq"] : [];
      for (const symbol of [...(isFirst ? ["=", "#"] : []), ...ordered, ...included])
        yield condition(op(symbol, a.node, b.node));
    }
    for (const [set, element] of this.pairs(cost - 2, ({ kind, parts }) => (kind === "set" ? parts[0] : undefined))) {
      if (isEmpty(set) || isVague(set.type.parts[0], element.type)) continue;
      for (const symbol of ["\\in", "\\notin"]) yield condition(op(symbol, element.node, set.node));
    }
    if (!this.quantifies) return;
    yield* this.quantifications(cost).map(condition);
    for (const [a, b] of cost > 4 ? this.rows([BOOLEAN, BOOLEAN], cost - 3) : []) {
      if (a.varies && b.varies && keyOf(a.node) < keyOf(b.node)) yield condition(op("\\/", a.node, b.node));
    }
  }

  /** For `pc[p] = "a"`, the same test for each other constant of that family. */
  private siblings(test: ast.Expr): ast.Expr[] {
    if (test.kind !== "operator" || test.symbol !== "=") return [];
    const [subject, constant] = test.operands;
    const constants = this.level("values", 1).filter(({ varies, type }) => !varies && isText(type.kind));
    const families = constants.filter(({ node }) => keyOf(node) === keyOf(constant)).map(({ type }) => type.name);
    return constants.filter(({ type }) => families.includes(type.name)).map(({ node }) => op("=", subject, node));
  }

  private quantifications(cost: number): ast.Expr[] {
    const name = freshBoundName(this.scope);
    const mentions = ({ node }: Term) => namesIn(node).includes(name);
    return [1, 2].flatMap((own) =>
      this.level("values", cost - 2 - own < 2 ? 0 : own).flatMap((set) => {
        if (set.type.kind !== "set" || set.node.kind === "set") return [];
        const bodies = this.binding(name, set.type.parts[0]).fitting(BOOLEAN, cost - 2 - own);
        return bodies
          .filter(mentions)
          .flatMap(({ node }) => [binding("\\A", name, set.node, node), binding("\\E", name, set.node, node)]);
      }),
    );
  }

  private binding(name: string, type: Type): Lexicon {
    const known = this.inner.get(typeKey(type));
    if (known) return known;
    const local = { name, arity: 0, span };
    this.book.reading.declare(local, type);
    const lexicon = new Lexicon(this.book, this.scope.withLocals([local]), this.mayRead, false);
    this.inner.set(typeKey(type), lexicon);
    return lexicon;
  }
}

function made(node: ast.Expr, type: Type, parts: readonly Term[]): Term {
  return { node, type, varies: parts.some(({ varies }) => varies) };
}

function nodes(terms: readonly Term[]): ast.Expr[] {
  return terms.map(({ node }) => node);
}

function isEmpty({ node }: Term): boolean {
  return node.kind === "set" && node.items.length === 0;
}

/** Whether they fit only because nothing is known of one, and the other is too large to be likely. */
function isVague(a: Type, b: Type): boolean {
  const isLarge = ({ kind }: Type) => kind === "set" || (isFunction(kind) && kind !== "record" && kind !== "tuple");
  return (isOpen(a.kind) && isLarge(b)) || (isOpen(b.kind) && isLarge(a));
}
