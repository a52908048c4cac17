/** The changes of each place, by cost. */

import { Conditions } from "../../sketch/derive/conditions.js";
import { Locality } from "../../sketch/derive/locality.js";
import { Table } from "../../sketch/derive/table.js";
import { TermLister } from "../../sketch/derive/terms.js";
import { Updates } from "../../sketch/derive/updates.js";
import { Vocabularies, type Vocabulary } from "../../sketch/derive/vocabulary.js";
import type { ResolvedText } from "../../sketch/holes/next-places.js";
import { primedNameOf } from "../../sketch/holes/place.js";
import { cached } from "../../tla/cached.js";
import type { Roles } from "../../tla/roles/roles.js";
import { Horizon } from "../../tla/roles/viewpoint.js";
import { bitsOf, hasBit } from "../../tla/semantics/facts.js";
import type { Scope } from "../../tla/semantics/scope.js";
import type { Expr } from "../../tla/syntax/ast.js";
import { named, op } from "../../tla/syntax/build.js";
import { keyOf } from "../../tla/syntax/key.js";
import { childrenOf, junctionSymbolOf, junctsOf, namesIn, nodesOf, unwrap } from "../../tla/syntax/tree.js";
import type { ModelTypes } from "../../tla/types/model-types.js";
import { BOOLEAN, NOTHING, type Type } from "../../tla/types/type.js";
import type { CandidateEdit } from "../change.js";
import { dropsZeroCount } from "../change.js";
import { type RepairPlace, variablesUpdatedAt } from "../places.js";
import { COMPARISONS, isOffByOne, type Mutation, misfits, mutationsOf, restatements } from "./operators.js";

/** What each kind of edit costs, besides the expression that it brings in. */
const COST = {
  guard: 1,
  string: 1,
  leaf: 2,
  subtree: 3,
  connective: 2,
  update: 2,
  innerUpdate: 3,
  droppedGuard: 4,
  restatement: 3,
  misfit: 3,
};
export const LEAST_COST = 2;
export const MAX_COST = 10;
/** Changes up to this cost are made and compiled only once, as pairs of changes ask for them again and again. */
export const MAX_KEPT_COST = 5;

const TAKES_CONDITIONS = new Set([
  "/\\",
  "\\/",
  "=>",
  "<=>",
  "junction",
  "quantifier",
  "if",
  "case",
  "filter",
  "choose",
]);

/** Where the new expressions of one scope come from: the grammar that a hole there would get. */
interface TermSource {
  readonly vocabulary: Vocabulary;
  readonly conditions: Conditions;
  readonly updates: Updates;
  readonly terms: TermLister;
}

/** A node of a place. */
interface Spot {
  readonly node: Expr;
  readonly type: Type;
  readonly source: TermSource;
  readonly mutations: readonly Mutation[];
  /** The symbol of the conjunction or disjunction that it is a part of. */
  readonly under?: string;
  /** A part is taken of a `target`, and a `condition` may be joined with others. */
  readonly role?: "target" | "condition";
  /** The changes that it was offered, as one may come up again at a higher cost. */
  readonly offered: Set<string>;
}

export class EditSpace {
  private readonly types: ModelTypes;
  private readonly vocabularies: Vocabularies;
  private readonly spotsOf = cached((place: RepairPlace) => this.spots(place));
  private readonly kept = cached((_: RepairPlace): CandidateEdit[][] => []);

  private readonly sourceOf = cached((vocabulary: Vocabulary): TermSource => {
    const table = new Table((name) => vocabulary.isTaken(name), true);
    const conditions = new Conditions(table, vocabulary, 0);
    return {
      vocabulary,
      conditions,
      updates: new Updates(table, vocabulary, conditions),
      terms: new TermLister(table, vocabulary),
    };
  });
  private readonly localities = new Map<Scope, Locality>();

  constructor(
    private readonly spec: ResolvedText,
    roles: Roles,
  ) {
    this.types = roles.types;
    this.vocabularies = new Vocabularies(roles);
  }

  /** That of the whole place. */
  vocabularyOf(place: RepairPlace): Vocabulary {
    return this.sourceAt(place, place.scope).vocabulary;
  }

  /** The conditions in a place that could be asked for anew: the whole of it, or what its quantifiers and junctions hold. */
  conditionsIn(place: RepairPlace): Expr[] {
    const isPlain = ({ node, role, type }: Spot) =>
      type === BOOLEAN && role === "condition" && node.kind !== "quantifier" && childrenOf(node).length > 0;
    return this.spotsOf(place).flatMap((spot) => (isPlain(spot) ? spot.node : []));
  }

  /** How far the new text of a change looks, unless the text that it replaces looked as far. */
  readonly horizonOf = cached(({ place, node, by, readsNothingNew }: CandidateEdit): number => {
    if (readsNothingNew) return Horizon.own;
    const vocabulary = this.vocabularyAt(place, node);
    const updated = variablesUpdatedAt([place], this.spec.model);
    const { indexing, channels } = vocabulary.roles;
    const [before, after] = [node, by].map((it) => vocabulary.horizonOf(it, updated));
    // A process takes one message at a time, so to ask about many is to see the channel.
    const isChannel = (name: string) =>
      this.spec.model.variables.some((it) => it.name === name && hasBit(channels, it));
    const surveys = (expr: Expr) => nodesOf(expr).some((it) => it.kind === "quantifier" && namesIn(it).some(isChannel));
    if (surveys(by) && !surveys(place.original)) return Math.max(after, Horizon.shared);
    // To throw away messages that are not in hand is the network's doing.
    const keeping = (expr: Expr) =>
      namesIn(expr).filter(isChannel).length -
      nodesOf(expr).filter(
        (it) =>
          it.kind === "operator" &&
          (it.symbol === "\\cap" || (it.symbol === "\\" && namesIn(it.operands[1]).some(isChannel))),
      ).length;
    if ((updated & channels) !== 0n && keeping(by) < Math.min(keeping(node), 1)) return Math.max(after, Horizon.remote);
    // To begin to write a plain variable takes as much as to read it.
    const isPlain = place.kind === "kept" && (updated & (bitsOf(indexing.sorts.keys()) | channels)) === 0n;
    return Math.max(after > before ? after : Horizon.own, isPlain ? vocabulary.horizonOf(node) : Horizon.own);
  });

  /** Whether it holds integers against each other that measure different things, or tests for a new number other than 0. */
  readonly isOdd = cached((change: CandidateEdit): boolean => {
    const { place, node, by } = change;
    if (dropsZeroCount(change)) return false;
    const numbersIn = (expr: Expr) =>
      nodesOf(expr).filter(
        (it) =>
          it.kind === "operator" &&
          COMPARISONS.includes(it.symbol) &&
          it.operands.some((operand) => operand.kind === "number" && operand.value > 0),
      );
    return numbersIn(by).length > numbersIn(node).length || this.vocabularyAt(place, node).clashes(by);
  });

  vocabularyAt(place: RepairPlace, node: Expr): Vocabulary {
    return this.spotsOf(place).find((it) => it.node === node)?.source.vocabulary ?? this.vocabularyOf(place);
  }

  /** The changes of exactly this cost. */
  changes(place: RepairPlace, cost: number): Iterable<CandidateEdit> {
    if (cost > MAX_KEPT_COST) return this.make(place, cost);
    const kept = this.kept(place);
    for (let own = kept.length; own <= cost; own++) kept.push(own < LEAST_COST ? [] : [...this.make(place, own)]);
    return kept[cost] ?? [];
  }

  private *make(place: RepairPlace, cost: number): Generator<CandidateEdit> {
    if (place.onlyKeeps) {
      if (cost === LEAST_COST) yield { place, node: place.original, by: named(place.variable as string), cost };
      return;
    }
    if (place.kind === "omitted" && cost === LEAST_COST) yield keeping(place);
    if (cost === LEAST_COST) yield* releasing(place);
    for (const spot of this.spotsOf(place)) {
      const { node, offered } = spot;
      for (const by of this.replacements(place, spot, cost)) {
        const key = keyOf(by);
        if (offered.has(key)) continue;
        // Only the cheap ones are remembered: they are few, and the likeliest to come again.
        if (cost <= MAX_KEPT_COST) offered.add(key);
        yield { place, node, by, cost };
      }
    }
  }

  private *replacements(
    place: RepairPlace,
    { node, type, source, mutations, under, role }: Spot,
    cost: number,
  ): Generator<Expr> {
    const { vocabulary, conditions: slots, updates, terms } = source;
    const conditions = (own: number) =>
      terms.of(slots.condition(), cost - own).flatMap((it) => (it.varies ? it.node : []));
    const fitting = (wanted: Type, size: number) =>
      wanted === BOOLEAN
        ? [...terms.of(slots.values.plain(wanted), size), ...terms.of(slots.condition(), size)]
        : terms.of(slots.values.of(wanted), size);
    if (place.kind === "gap") return yield* conditions(COST.guard);
    const isRoot = node === place.original;
    const isGuard = isRoot && place.kind === "guard";
    for (const mutation of mutations) if (mutation.cost === cost) yield mutation.by;
    if (isGuard && cost === COST.droppedGuard) yield named("TRUE");
    const isLeaf = childrenOf(node).length === 0;
    const keeps = isRoot && node.kind === "name" && node.name === place.variable;
    // A name is mistaken for a name and a constant for a constant sooner than one for the other.
    const isConstant = isLeaf && !vocabulary.varies(node);
    const least = node.kind === "string" ? COST.string : isLeaf ? COST.leaf : COST.subtree;
    for (const unlike of [0, 1]) {
      for (const { node: by, varies } of fitting(type, cost - least - unlike)) {
        const isUnlike = keeps ? varies || type.depth > 0 : isLeaf && varies === isConstant;
        if (
          Number(isUnlike) === unlike &&
          (role === "target" ? ["name", "apply", "field"].includes(by.kind) : varies || !isGuard)
        )
          yield by;
      }
    }
    if (cost === COST.misfit) yield* misfits(node, place, (it) => this.typeAt(it, place), vocabulary.roles);
    yield* restatements(
      node,
      vocabulary,
      (operand) => this.typeAt(operand, place),
      (wanted) => fitting(wanted, cost - COST.restatement),
    );
    // To hand an action an altered record would be to forge a message.
    if (role === "target" || (isRoot && isLeaf && place.variable === undefined && type.rows.length > 0)) return;
    if (type !== BOOLEAN) {
      const variable = isRoot ? this.spec.model.variables.find(({ name }) => name === place.variable) : undefined;
      const size = cost - (isRoot || !isLeaf ? COST.update : COST.innerUpdate);
      for (const term of terms.of(updates.around(node, type, variable), size)) yield term.node;
      return;
    }
    if (role !== "condition" || (node.kind === "name" && (node.name === "TRUE" || node.name === "FALSE"))) return;
    // A gap has the conjuncts of a guard, and a list those of its items.
    const symbols = ["\\/", "/\\"].filter((symbol) => symbol !== (isGuard ? "/\\" : under));
    for (const other of conditions(COST.connective)) {
      for (const symbol of symbols) {
        const isList = node.kind === "junction" && node.symbol === symbol;
        yield isList ? { ...node, items: node.items.toSpliced(-1, 0, other) } : op(symbol, node, other);
      }
    }
  }

  private typeAt(node: Expr, { original, kind, variable, scope }: RepairPlace): Type {
    const meaning = node === original && variable !== undefined ? scope.lookup(variable) : undefined;
    if (meaning?.kind === "variable") return this.types.variable(meaning.variable.index);
    if (node === original && kind !== "value") return BOOLEAN;
    const expr = this.spec.resolved(node, scope.module)?.expr;
    return expr ? this.types.familyOf(this.types.of(expr)) : NOTHING;
  }

  private sourceAt(place: RepairPlace, scope: Scope): TermSource {
    const { model } = this.spec;
    const locality =
      this.localities.get(place.scope) ?? new Locality(model, this.types, { node: place.expr, scope: place.scope });
    this.localities.set(place.scope, locality);
    return this.sourceOf(
      this.vocabularies.at({ node: place.expr, scope, updates: variablesUpdatedAt([place], model) }, locality),
    );
  }

  private spots(place: RepairPlace): Spot[] {
    const { original, scope, kind, variable } = place;
    const typeOf = (node: Expr) => this.typeAt(node, place);
    const visit = (node: Expr, role?: Spot["role"], under?: string, peers = [node]): Spot[] => {
      const own = node === original ? scope : this.spec.resolved(node, scope.module)?.scope;
      const isOpaque = node.kind === "operator" && ["'", "ENABLED", "UNCHANGED"].includes(node.symbol);
      const isFrame = node.kind === "let" || node.kind === "label" || unwrap(node) !== node;
      const inner = (isOpaque ? [] : childrenOf(node)).flatMap((child) =>
        isFrame
          ? visit(child, role, under)
          : visit(child, roleOf(child, node), junctionSymbolOf(node), peersOf(child, node)),
      );
      if (own === undefined || isFrame) return inner;
      const source = this.sourceAt(place, own);
      const mutations = (kind === "gap" ? [] : mutationsOf(node, typeOf, source.vocabulary)).map((it) =>
        variable === undefined && isOffByOne(node, it.by) ? { ...it, cost: LEAST_COST } : it,
      );
      return [
        { node, type: typeOf(node), source, mutations, role, under, offered: new Set(peers.map(keyOf)) },
        ...inner,
      ];
    };
    return visit(original, variable === undefined || childrenOf(original).length > 0 ? "condition" : undefined);
  }
}

/** The change that makes a forgotten variable UNCHANGED. */
export function keeping(place: RepairPlace): CandidateEdit {
  return { place, node: place.original, by: place.original, cost: LEAST_COST };
}

/** The change that takes a variable out of an UNCHANGED, if an earlier conjunct of the same list updates it. */
export function releasing(place: RepairPlace): CandidateEdit[] {
  const { kind, within, variable, original } = place;
  const items = kind === "kept" && within ? junctsOf(within.list, "/\\") : [];
  const isUpdate = (item: Expr) =>
    item.span.end <= place.node.span.start &&
    item.kind === "operator" &&
    item.symbol === "=" &&
    primedNameOf(item.operands[0]) === variable;
  return items.some(isUpdate)
    ? [{ place, node: original, by: op("'", original), cost: LEAST_COST, readsNothingNew: true }]
    : [];
}

/** What it would be pointless to put in a node's place: the node itself, and what its set or list already has. */
function peersOf(child: Expr, parent: Expr): Expr[] {
  return parent.kind === "set" || junctionSymbolOf(parent) ? childrenOf(parent) : [child];
}

function roleOf(child: Expr, parent: Expr): Spot["role"] {
  if ("target" in parent) return child === parent.target ? "target" : undefined;
  return TAKES_CONDITIONS.has(parent.kind === "operator" ? parent.symbol : parent.kind) ? "condition" : undefined;
}
