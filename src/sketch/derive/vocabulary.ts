/** All that the grammars of the holes in one scope are made from. */

import { Arguments } from "../../tla/actions/arguments.js";
import { expressionsOf } from "../../tla/model/formulas.js";
import type { Model } from "../../tla/model/model.js";
import type { Roles } from "../../tla/roles/roles.js";
import { Horizon, Viewpoint } from "../../tla/roles/viewpoint.js";
import { bodyFacts, capturesOf, factsOf, hasBit, isStateless } from "../../tla/semantics/facts.js";
import { type Definition, reachableNodes, type Variable } from "../../tla/semantics/ir.js";
import type { Scope } from "../../tla/semantics/scope.js";
import type * as ast from "../../tla/syntax/ast.js";
import { freshName } from "../../tla/syntax/binders.js";
import { named, select } from "../../tla/syntax/build.js";
import { keyOf } from "../../tla/syntax/key.js";
import { childrenOf, namesIn } from "../../tla/syntax/tree.js";
import { type Dimensions, dimensionsOf } from "../../tla/types/dimensions.js";
import type { ModelTypes } from "../../tla/types/model-types.js";
import {
  BOOLEAN,
  includes,
  isMixed,
  isStringAtom,
  meets,
  NOTHING,
  type Type,
  union,
  valuesOf,
} from "../../tla/types/type.js";
import { resolveAtHole } from "../grammar/resolve.js";
import { Admission, type Opening, type Setting } from "./admission.js";
import { type BuildingBlock, BuildingBlocks, type Stock } from "./blocks.js";
import { fragmentsOf } from "./fragments.js";
import type { Locality } from "./locality.js";

/** What it adds to read another node; to do so under a quantifier, which costs already; and where the action does too. */
const REMOTE_WEIGHT = 3;
const QUANTIFIED_WEIGHT = 2;
const SHARED_WEIGHT = 1;

const BOUND_NAMES = [..."xyzuwk"];

/** The one way to make expressions from a spec: synthesis asks it for the grammar of a hole, and repair for new parts. */
export class Vocabularies {
  readonly words: Words;
  private readonly setting: Setting;
  private readonly stock: Pick<Stock, "types" | "fragments" | "ignored">;
  private readonly byScope = new Map<Scope, Vocabulary>();

  /** Nothing is taken from the nodes that are `removed`. */
  constructor(
    private readonly roles: Roles,
    removed: ReadonlySet<ast.Expr> = new Set(),
  ) {
    const { model, types } = roles;
    const { config, modules } = model.spec;
    const ignored = new Set([config.init?.name ?? "Init", ...config.invariants.map(({ name }) => name)]);
    const args = new Arguments(expressionsOf(model, ["next", "fairness"]));
    this.setting = { model, types, args, nodes: [...reachableNodes(expressionsOf(model, ["next"]))] };
    this.stock = { types, ignored, fragments: fragmentsOf(modules, types, removed, ignored) };
    this.words = wordsOf(model, types);
  }

  at(position: Opening, locality: Locality): Vocabulary {
    const { scope, allowed, updates } = position;
    const isPlain = this.setting.model.view === undefined && (updates & this.roles.forbidden.ghosts) === 0n;
    const isUsual = !allowed && (updates === 0n || isPlain);
    const known = isUsual && this.byScope.get(scope);
    if (known) return known;
    const isTaken = (name: string) => this.words.written.has(name) || scope.find(name) !== undefined;
    const bound = BOUND_NAMES.find((name) => !isTaken(name)) ?? freshName(BOUND_NAMES[0], isTaken);
    const admission = new Admission(position, this.setting, locality, new Viewpoint(this.roles, position));
    const vocabulary = new Vocabulary({ ...this.stock, admission, bound }, scope, locality, this.words);
    if (isUsual) this.byScope.set(scope, vocabulary);
    return vocabulary;
  }
}

export class Vocabulary {
  readonly blocks: readonly BuildingBlock[];
  /** The name that the grammar's binders use. */
  readonly bound: string;
  private readonly outer: BuildingBlocks;
  private readonly inner = new Map<Type, readonly BuildingBlock[]>();
  private readonly byKey = new Map<string, BuildingBlock>();
  private readonly descriptions = new Map<Type, string>();

  constructor(
    private readonly stock: Stock,
    private readonly scope: Scope,
    private readonly locality: Locality,
    private readonly words: Words,
  ) {
    this.bound = stock.bound;
    this.outer = new BuildingBlocks(stock, scope);
    this.blocks = this.shown(this.outer);
  }

  /** The blocks that use the bound name, where it has this type. */
  under(type: Type): readonly BuildingBlock[] {
    const blocks =
      this.inner.get(type) ??
      this.shown(new BuildingBlocks(this.stock, this.stock.admission.under(this.bound, type), this.outer));
    this.inner.set(type, blocks);
    return blocks;
  }

  private shown({ all }: BuildingBlocks): BuildingBlock[] {
    for (const block of all) this.byKey.set(keyOf(block.expr), block);
    return all.filter(({ isHidden }) => !isHidden);
  }

  /** The names that were written for what is missing here. */
  get unused(): ReadonlySet<string> {
    return this.stock.admission.viewpoint.unused;
  }

  get roles(): Roles {
    return this.stock.admission.viewpoint.roles;
  }

  get dimensions(): Dimensions {
    return dimensionsOf(this.roles.model);
  }

  /** How far an expression that is made of blocks looks. `updated` has the variable whose new value it is. */
  horizonOf(expr: ast.Expr, updated = 0n): number {
    return Math.max(Horizon.own, ...this.partsOf(expr, updated).map(({ horizon }) => horizon));
  }

  beyond(expr: ast.Expr, updated: bigint): ast.Expr[] {
    return this.partsOf(expr, updated).flatMap((part) => (part.horizon > Horizon.own ? part.expr : []));
  }

  /** Whether its integers are put together as the spec never does. */
  isOdd(expr: ast.Expr, hole: number): boolean {
    return this.dimensions.clashesAt(hole, resolveAtHole(expr, this.scope, true));
  }

  /** The same for an expression that fills no hole. */
  clashes(expr: ast.Expr): boolean {
    this.dimensions.of(resolveAtHole(expr, this.scope, true));
    return this.dimensions.hasClash;
  }

  /** The largest blocks in an expression, and the places that it overwrites. */
  private partsOf(expr: ast.Expr, updated: bigint): { expr: ast.Expr; horizon: number }[] {
    const { viewpoint } = this.stock.admission;
    const block = this.byKey.get(keyOf(expr));
    if (block) return [{ expr, horizon: viewpoint.horizonOf(block.footprint, updated) }];
    const places = expr.kind === "except" ? expr.updates.map(({ path }) => path.reduce(select, expr.target)) : [];
    const [domain] = expr.kind === "function" ? expr.bounds.map((it) => it.domain) : [];
    if (domain?.kind === "operator" && domain.symbol === "DOMAIN") places.push(domain.operands[0]);
    const writes = places.flatMap((place) => {
      const { footprint, place: { variable } = {} } = this.byKey.get(keyOf(place)) ?? {};
      const access = footprint?.accesses.find((it) => it.variable === variable);
      return access && hasBit(updated, access.variable)
        ? { expr: place, horizon: viewpoint.horizonOfWrite(access) }
        : [];
    });
    return [...writes, ...childrenOf(expr).flatMap((child) => this.partsOf(child, updated))];
  }

  /** The spec's operators that give a truth value from their arguments alone, with the blocks that suit each parameter. */
  relations(
    operands: readonly BuildingBlock[],
  ): { name: string; definition: Definition; candidates: BuildingBlock[][] }[] {
    const { scope, stock } = this;
    return [...new Set(scope.names())].flatMap((name) => {
      const meaning = /^\w+$/.test(name) ? scope.lookup(name) : undefined;
      if (meaning?.kind !== "definition" || !this.outer.isApplicable(meaning.definition)) return [];
      const candidates = this.outer.candidatesFor(meaning.definition, operands);
      const first = candidates.every((it) => it.length > 0) && named(name, ...candidates.map(([it]) => it.expr));
      const isPure = isStateless(bodyFacts(meaning.definition)) && capturesOf(meaning.definition).length === 0;
      const call = isPure && first ? stock.admission.admit(first, scope) : undefined;
      const isNear = call && stock.admission.viewpoint.horizonOf({ ...call.footprint, accesses: [] }) === Horizon.own;
      return isNear && call.type === BOOLEAN ? { name, definition: meaning.definition, candidates } : [];
    });
  }

  /** What a block adds to the size for reading other nodes. */
  distance({ accesses, facts }: BuildingBlock, updated?: Variable): number {
    if (this.locality.remote(accesses, updated).length === 0) return 0;
    const isBound = [...facts.locals].some(({ name }) => name === this.bound);
    return this.locality.isShared ? SHARED_WEIGHT : isBound ? QUANTIFIED_WEIGHT : REMOTE_WEIGHT;
  }

  /** What it adds to change a variable at these keys. Another node's set or queue is where messages are sent. */
  writeDistance({ accesses }: BuildingBlock): number {
    const { types } = this.stock;
    const weights = this.locality.elsewhere(accesses).map(({ index }) => {
      const { element, item } = valuesOf(types.variable(index));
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

  /** Whether it reads a variable or a local. */
  varies(expr: ast.Expr): boolean {
    return namesIn(expr).some((name) => {
      const meaning = this.scope.lookup(name);
      if (meaning?.kind === "definition") return !isStateless(bodyFacts(meaning.definition));
      return meaning?.kind === "variable" || meaning?.kind === "local" || name === this.bound;
    });
  }

  /** The calls of other operators of the spec that take the same arguments, and give the same type. */
  otherCalls(call: ast.Expr & { kind: "name" }, type: Type): ast.Expr[] {
    const { scope } = this;
    return [...new Set(scope.names())].flatMap((name) => {
      const meaning = name === call.name || this.stock.ignored.has(name) ? undefined : scope.lookup(name);
      const isAlike = meaning?.kind === "definition" && meaning.definition.params.length === call.args.length;
      const other = isAlike && /^\w+$/.test(name) ? this.stock.admission.admit({ ...call, name }, scope) : undefined;
      return other && !other.isHidden && meets(other.type, type) ? [other.expr] : [];
    });
  }

  isTaken(name: string): boolean {
    return name === this.bound || this.words.written.has(name) || this.scope.find(name) !== undefined;
  }

  /** The strings of a type that an answer may spell out. */
  strings({ atoms }: Type): string[] {
    const { written, members } = this.words;
    const texts = atoms.filter((atom) => isStringAtom(atom) && !members.has(atom)).map((atom) => atom.slice(1));
    return texts.filter((text) => written.has(text));
  }

  /** The fields of a record in the order that the spec writes them. */
  ordered(fields: readonly string[]): readonly string[] {
    const written = this.stock.fragments.flatMap(({ expr }) =>
      expr.kind === "record" ? [expr.fields.map(({ name }) => name.name)] : [],
    );
    const rank = (field: string) => [...written.flat(), field].indexOf(field);
    return (
      written.find((names) => `${names.toSorted()}` === `${fields}`) ?? fields.toSorted((a, b) => rank(a) - rank(b))
    );
  }

  /** A word for a type, to name non-terminals by. */
  describe(type: Type): string {
    const word = this.descriptions.get(type) ?? this.wordFor(type);
    this.descriptions.set(type, word);
    return word;
  }

  private wordFor(type: Type): string {
    const { element, item, map, rows, atoms } = type;
    if (element) return `SetOf${this.describe(element)}`;
    if (item) return `SeqOf${this.describe(item)}`;
    if (map) return `${this.describe(map.key)}To${this.describe(map.value)}`;
    if (rows.length > 0) return rows[0].fields ? "Record" : "Tuple";
    if (type.boolean || type.integer) return type.boolean ? "Bool" : "Int";
    for (const { expr, facts, type: own } of this.blocks) {
      const isSet = expr.kind === "name" && isStateless(facts) && facts.locals.size === 0 && own.element;
      if (isSet && expr.args.length === 0 && atoms.length > 1 && meets(own.element, type)) return expr.name;
    }
    return atoms.some(isStringAtom) ? "Str" : "Value";
  }
}

/** Whether the block can stand where this type is needed. */
export function suits({ type }: BuildingBlock, needed: Type): boolean {
  return (
    includes(needed, type) ||
    (meets(type, needed) && !isMixed(union(type, needed))) ||
    (isMixed(type) && includes(type, needed))
  );
}

/** The types that no other of them takes in. */
export function widest(types: readonly Type[]): Type[] {
  const distinct = [...new Set(types)].filter((type) => type !== NOTHING);
  const covers = (whole: Type, part: Type) =>
    whole !== part && includes(whole, part) && !isMixed(whole) && whole.integer === part.integer;
  return distinct.filter((type) => !distinct.some((other) => covers(other, type)));
}

/** What a spec says of literals: which strings an answer may spell out, and which integers are only labels. */
const COUNTING = new Set("+ - * \\div % < <= > >=".split(" "));

export interface Words {
  /** The identifiers and strings of the modules. */
  readonly written: ReadonlySet<string>;
  /** The members of the constant sets. An answer that names one would hold for one instance only. */
  readonly members: ReadonlySet<string>;
  /** The variables whose integers are never added or ordered, as those of a program counter. */
  readonly labels: ReadonlySet<Variable>;
}

export function wordsOf(model: Model, types: ModelTypes): Words {
  const { spec, variables } = model;
  const constants = spec.constants.filter(({ params }) => params.length === 0);
  const counted = [...reachableNodes(types.formulas)]
    .flatMap((node) => (node.kind === "builtin" && COUNTING.has(node.name) ? [factsOf(node)] : []))
    .reduce((bits, { reads, primedReads }) => bits | reads | primedReads, 0n);
  const isLabel = ({ index }: Variable) => {
    const type = types.variable(index);
    return (type.integer || valuesOf(type).integer) && ((counted >> BigInt(index)) & 1n) === 0n;
  };
  return {
    written: new Set([...spec.modules.byName.values()].flatMap(({ identifiers }) => identifiers)),
    members: new Set(constants.flatMap(({ body }) => (types.of(body).element ?? NOTHING).atoms)),
    labels: new Set(variables.filter(isLabel)),
  };
}
