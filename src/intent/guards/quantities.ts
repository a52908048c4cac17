/** The values that a guard's process can see, and how they are evaluated in a situation. */

import type { BuildingBlock } from "../../sketch/derive/blocks.js";
import { isLiteral } from "../../sketch/derive/values.js";
import type { Vocabulary } from "../../sketch/derive/vocabulary.js";
import type { Derivation } from "../../sketch/grammar/rules.js";
import type { Sketch } from "../../sketch/sketch.js";
import { type Compiled, orFailed } from "../../tla/eval/evaluator.js";
import { type Access, HEAD } from "../../tla/roles/accesses.js";
import { otherCasesOf } from "../../tla/roles/cases.js";
import { hasBit } from "../../tla/semantics/facts.js";
import type { Local } from "../../tla/semantics/ir.js";
import type * as ast from "../../tla/syntax/ast.js";
import { binding, named, op } from "../../tla/syntax/build.js";
import { keyOf } from "../../tla/syntax/key.js";
import { parseExpression } from "../../tla/syntax/parse/parse.js";
import { printExpression } from "../../tla/syntax/print.js";
import { childrenOf, namesIn } from "../../tla/syntax/tree.js";
import { type Dimension, MEMBER } from "../../tla/types/dimensions.js";
import { BOOLEAN, type Type } from "../../tla/types/type.js";
import { itemsOf, kindOf, SET } from "../../tla/values/heap.js";
import { FAILED, type Value } from "../../tla/values/value.js";

/** One evaluation of a hole, or of the body of a quantifier in it. It keeps the values that were asked for. */
export class Valuation {
  readonly values: Value[] = [];
  private inner?: Map<Quantity, readonly Valuation[] | undefined>;

  /** `load` puts the state into the evaluator. */
  constructor(
    readonly instance: number,
    readonly args: readonly Value[],
    readonly load: () => void,
    readonly outer?: Valuation,
  ) {}

  /** One for each member of a set. Nothing, if that has no value. */
  within(set: Quantity): readonly Valuation[] | undefined {
    this.inner ??= new Map();
    if (!this.inner.has(set)) {
      const value = set.valueIn(this);
      const valuationOf = (member: Value) => new Valuation(this.instance, [member, ...this.args], this.load, this);
      this.inner.set(set, isSet(value) ? itemsOf(value).map(valuationOf) : undefined);
    }
    return this.inner.get(set);
  }
}

export function isSet(value: Value): boolean {
  return value !== FAILED && kindOf(value) === SET;
}

export interface Quantity {
  readonly expr: ast.Expr;
  readonly type: Type;
  readonly cost: number;
  /** It reads the state or a parameter. */
  readonly varies: boolean;
  /** What it measures, if it is or holds integers. A literal measures anything. */
  readonly dimension?: Dimension;
  /** It uses the name that a quantifier binds. */
  readonly isBound?: boolean;
  /** It may be FAILED. */
  valueIn(valuation: Valuation): Value;
}

/** What it adds to take a sum or a union from another place of the spec, and to take the head of what is no queue. */
const COMPUTED_COST = 1;
const HEAD_COST = 2;
/** A condition from another place costs 1 more if it has more names than this. */
const LONG_FACT = 4;

/** The quantities of one guard, within one horizon. */
export class Quantities {
  readonly vocabulary: Vocabulary;
  readonly blocks: ReadonlyMap<BuildingBlock, Quantity>;
  /** The values of all the others follow from these. */
  readonly observables: readonly Quantity[];
  /** For each sibling action that is another case of the same handler: that it takes the message. */
  readonly otherCases: readonly Quantity[];
  private readonly observed = new Set<string>();
  private count = 0;

  constructor(
    private readonly sketch: Sketch,
    private readonly hole: number,
    private readonly horizon: number,
  ) {
    this.vocabulary = (sketch.holes[hole].derived as Derivation).vocabulary;
    this.blocks = this.quantitiesOf(this.vocabulary.blocks);
    const lengthOf = ({ expr }: Quantity) => keyOf(expr).length;
    const plain = [...this.blocks.values()]
      .sort((a, b) => lengthOf(a) - lengthOf(b))
      .filter(({ expr }) => !this.follows(expr) && this.observed.add(keyOf(expr)));
    this.observables = [...plain, ...[...this.blocks.values()].flatMap((set) => this.callsOver(set))];
    this.otherCases = otherCasesOf(this.vocabulary.roles, hole).flatMap((conditions) => {
      const expr = conditions.map(parseExpression).reduce((left, right) => op("/\\", left, right));
      return (this.follows(expr) && this.of(expr, { type: BOOLEAN, cost: 0, varies: true })) || [];
    });
  }

  /** An operator that was written for the hole, such as `HasAck(x, epoch)`, may be asked about each member of a constant set. */
  private callsOver(set: Quantity): Quantity[] {
    const { vocabulary } = this;
    const isAsked = (name: string) => vocabulary.unused.has(name) && vocabulary.varies(named(name));
    if (set.varies || set.cost > 0 || !vocabulary.roles.indexing.nodes.has(printExpression(set.expr))) return [];
    if (![...vocabulary.unused].some(isAsked)) return [];
    const calls = vocabulary
      .under(set.type.element as Type)
      .filter(({ expr }) => expr.kind === "name" && isAsked(expr.name));
    return [...this.quantitiesOf(calls, set).values()].flatMap(({ expr, type }) => {
      this.observed.add(keyOf(expr));
      return this.of(binding("function", vocabulary.bound, set.expr, expr), { type, cost: 0, varies: true }) ?? [];
    });
  }

  /** Those that use the name which a quantifier binds, where it ranges over this set. */
  under(set: Quantity): Quantity[] {
    const blocks = this.vocabulary.under(set.type.element as Type).filter(({ expr }) => this.follows(expr));
    return [...this.quantitiesOf(blocks, set).values()];
  }

  /** Whether they measure the same. A count may be held against any constant. */
  areAlike(a: Quantity, b: Quantity): boolean {
    if (a.expr.kind === "number" && b.expr.kind !== "number") return this.areAlike(b, a);
    if (a.dimension && b.expr.kind === "number") return this.vocabulary.dimensions.admits(a.dimension, b.expr.value);
    if (!a.dimension || !b.dimension || (!a.varies && !b.varies)) return true;
    return (
      this.vocabulary.dimensions.areAlike(a.dimension, b.dimension) ||
      (this.isCount(a) && !b.varies) ||
      (this.isCount(b) && !a.varies)
    );
  }

  isAmount({ dimension }: Quantity): boolean {
    return dimension !== undefined && this.vocabulary.dimensions.isAmount(dimension);
  }

  /** As a term or a time, it only says what came first. */
  isOrdinal({ dimension }: Quantity): boolean {
    const { dimensions } = this.vocabulary;
    return (
      dimension !== undefined &&
      !(dimensions.isAmount(dimension) || dimensions.isLength(dimension) || dimensions.isLabel(dimension))
    );
  }

  isCount({ dimension }: Quantity): boolean {
    return dimension?.root === this.vocabulary.dimensions.count.root;
  }

  /** Nothing, if the hole cannot read it. With `isBound`, it is evaluated in the valuations of a quantifier. */
  of(expr: ast.Expr, traits: Omit<Quantity, "expr" | "valueIn">, isBound = false): Quantity | undefined {
    const { sketch, hole, vocabulary } = this;
    const compile = (instance: number) => sketch.compile(hole, expr, isBound ? [vocabulary.bound] : [], instance);
    const compiled = [compile(0)];
    const id = this.count++;
    const valueIn = (given: Valuation) => {
      const valuation = isBound ? given : (given.outer ?? given);
      if (valuation.values[id] === undefined) {
        compiled[valuation.instance] ??= compile(valuation.instance);
        const run = compiled[valuation.instance];
        valuation.load();
        valuation.values[id] = run ? orFailed(run, valuation.args) : FAILED;
      }
      return valuation.values[id];
    };
    return compiled[0] && { ...traits, expr, isBound, valueIn };
  }

  /** An operator of the spec that reads only its arguments, as a function of an instance and those. */
  operator(name: string, arity: number): (instance: number, args: readonly Value[]) => Value {
    const params = Array.from({ length: arity }, (_, i) => `@${i}`);
    const call = named(name, ...params.map((it) => named(it)));
    const compiled: (Compiled<Value> | undefined)[] = [];
    return (instance, args) => {
      compiled[instance] ??= this.sketch.compile(this.hole, call, params, instance);
      const run = compiled[instance];
      return run ? orFailed(run, args) : FAILED;
    };
  }

  private quantitiesOf(blocks: readonly BuildingBlock[], set?: Quantity): Map<BuildingBlock, Quantity> {
    const { vocabulary, horizon } = this;
    const pairs = blocks.flatMap((block) => {
      const { expr, resolved, type, footprint } = block;
      if (
        isLiteral(expr) ||
        (expr.kind === "set" && vocabulary.varies(expr)) ||
        (type !== BOOLEAN && isNewValue(expr)) ||
        vocabulary.horizonOf(expr) > horizon
      )
        return [];
      const member = ({ name }: Local) => (name === vocabulary.bound ? set?.dimension?.part(MEMBER) : undefined);
      const dimension = vocabulary.dimensions.of(resolved, member);
      if (vocabulary.dimensions.hasClash) return [];
      const isHead = ({ variable, keys }: Access) =>
        keys.flat().includes(HEAD) && !hasBit(vocabulary.roles.channels, variable);
      const isComputed = type !== BOOLEAN && expr.kind === "operator" && vocabulary.varies(expr);
      const isLong =
        type === BOOLEAN && !namesIn(expr).some((it) => vocabulary.unused.has(it)) && namesIn(expr).length > LONG_FACT;
      const cost =
        block.cost +
        Number(isLong) +
        (isComputed ? COMPUTED_COST : 0) +
        (footprint.accesses.some(isHead) ? HEAD_COST : 0);
      const quantity = this.of(expr, { type, cost, dimension, varies: vocabulary.varies(expr) }, set !== undefined);
      return quantity ? [[block, quantity] as const] : [];
    });
    return new Map(pairs);
  }

  /** Whether the observables so far, and the bound name, decide its value. */
  private follows(expr: ast.Expr): boolean {
    const { vocabulary } = this;
    if (this.observed.has(keyOf(expr))) return true;
    const readsItself = expr.kind === "name" && expr.name !== vocabulary.bound && vocabulary.varies(named(expr.name));
    return !readsItself && childrenOf(expr).every((child) => this.follows(child));
  }
}

/** What updates are made of, such as `Append(log, e)` and `IF`, no guard compares. */
function isNewValue(expr: ast.Expr): boolean {
  const isMade =
    ["if", "case", "except", "function", "map"].includes(expr.kind) ||
    (expr.kind === "name" && ["Append", "Tail"].includes(expr.name));
  const isAdded =
    expr.kind === "operator" && expr.symbol === "\\cup" && expr.operands.some(({ kind }) => kind === "set");
  return isMade || isAdded || childrenOf(expr).some(isNewValue);
}
