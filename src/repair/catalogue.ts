/** The changes of each place, by cost. */
import { cached } from "../tla/cached.js";
import { reference } from "../tla/semantics/ir.js";
import type { Scope } from "../tla/semantics/scope.js";
import type { Expr } from "../tla/syntax/ast.js";
import { childrenOf, junctionSymbolOf, unwrap } from "../tla/syntax/tree.js";
import { BOOLEAN, type Type, UNKNOWN } from "../tla/types/type.js";
import type { Change } from "./change.js";
import { growthsOf } from "./growth.js";
import { Lexicon } from "./lexicon.js";
import { nearVariants, type Variant } from "./near.js";
import { Arguments } from "./off-limits.js";
import { Phrasebook } from "./phrasebook.js";
import type { Place } from "./places.js";
import type { Reading } from "./reading.js";
import { keyOf, operation, TRUTH } from "./syntax.js";

/** What each kind of edit costs, besides the expression that it brings in. */
const COST = { guard: 1, leaf: 2, subtree: 3, connective: 2, update: 2, innerUpdate: 3, droppedGuard: 4 };
export const LEAST_COST = 2;
export const MAX_COST = 10;
/** Changes up to this cost are made and compiled only once, as pairs of changes ask for them again and again. */
export const MAX_KEPT_COST = 5;

/** A node of a place. */
interface Spot {
  readonly node: Expr;
  readonly type: Type;
  readonly lexicon: Lexicon;
  readonly near: readonly Variant[];
  /** The symbol of the conjunction or disjunction that it is a part of. */
  readonly under?: string;
  /** The changes that it was offered, as one may come up again at a higher cost. */
  readonly offered: Set<string>;
}

export class Catalogue {
  private readonly lexiconOf: (scope: Scope) => Lexicon;
  private readonly spotsOf = cached((place: Place) => this.spots(place));
  private readonly kept = cached((_: Place): Change[][] => []);

  constructor(private readonly reading: Reading) {
    const book = new Phrasebook(reading);
    const args = new Arguments(reading.model.behaviours?.next ?? reading.all[0].expr);
    this.lexiconOf = cached((scope: Scope) => new Lexicon(book, scope, (local) => !args.isAction(reference(local))));
  }

  /** The changes of exactly this cost. */
  changes(place: Place, cost: number): Iterable<Change> {
    if (cost > MAX_KEPT_COST) return this.make(place, cost);
    const kept = this.kept(place);
    for (let own = kept.length; own <= cost; own++) kept.push(own < LEAST_COST ? [] : [...this.make(place, own)]);
    return kept[cost] ?? [];
  }

  private *make(place: Place, cost: number): Generator<Change> {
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

  private *replacements(place: Place, { node, type, lexicon, near, under }: Spot, cost: number): Generator<Expr> {
    const conditions = (own: number) =>
      lexicon.fitting(BOOLEAN, cost - own).flatMap((it) => (it.varies ? it.node : []));
    if (place.kind === "gap") return yield* conditions(COST.guard);
    const isRoot = node === place.original;
    const isGuard = isRoot && place.kind === "guard";
    for (const variant of near) if (variant.cost === cost) yield variant.by;
    if (isGuard && cost === COST.droppedGuard) yield TRUTH;
    const isLeaf = childrenOf(node).length === 0;
    for (const term of lexicon.fitting(type, cost - (isLeaf ? COST.leaf : COST.subtree))) {
      if (term.varies || !isGuard) yield term.node;
    }
    if (type.kind !== "boolean") {
      return yield* growthsOf(node, type, cost - (isRoot || !isLeaf ? COST.update : COST.innerUpdate), lexicon);
    }
    if (node.kind === "name" && (node.name === "TRUE" || node.name === "FALSE")) return;
    // A gap has the conjuncts of a guard, and a list those of its items.
    const symbols = ["\\/", "/\\"].filter((symbol) => symbol !== (isGuard ? "/\\" : under));
    for (const other of conditions(COST.connective)) {
      for (const symbol of symbols) {
        const isList = node.kind === "junction" && node.symbol === symbol;
        yield isList ? { ...node, items: node.items.toSpliced(-1, 0, other) } : operation(symbol, node, other);
      }
    }
  }

  private spots({ original, type, scope, kind }: Place): Spot[] {
    const { reading } = this;
    const resolved = (node: Expr) => reading.resolved(node, scope.module);
    const typeOf = (node: Expr) => {
      const expr = resolved(node)?.expr;
      return node === original ? type : expr ? reading.typeOf(expr) : UNKNOWN;
    };
    const spotAt = (node: Expr, own: Scope, under?: string): Spot => {
      const lexicon = this.lexiconOf(own);
      const near = kind === "gap" ? [] : nearVariants(node, typeOf, lexicon);
      return { node, type: typeOf(node), lexicon, near, under, offered: new Set([keyOf(node)]) };
    };
    const visit = (node: Expr, under?: string): Spot[] => {
      const own = node === original ? scope : resolved(node)?.scope;
      const isOpaque = node.kind === "operator" && ["'", "ENABLED", "UNCHANGED"].includes(node.symbol);
      const isFrame = node.kind === "let" || node.kind === "label" || unwrap(node) !== node;
      const below = isOpaque ? [] : childrenOf(node);
      const inner = below.flatMap((child) => visit(child, isFrame ? under : junctionSymbolOf(node)));
      return own === undefined || isFrame ? inner : [spotAt(node, own, under), ...inner];
    };
    return visit(original);
  }
}
