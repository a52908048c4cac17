/** The building blocks of a derived grammar: names, reads of their parts, the spec's operators, and its subexpressions. */

import { cached } from "../../tla/cached.js";
import { bodyFacts, isRecursive, isStateless } from "../../tla/semantics/facts.js";
import type { Definition, Variable } from "../../tla/semantics/ir.js";
import type { Scope } from "../../tla/semantics/scope.js";
import type * as ast from "../../tla/syntax/ast.js";
import { substitute } from "../../tla/syntax/binders.js";
import { binding, fieldStep, named, number, op, select } from "../../tla/syntax/build.js";
import { printExpression } from "../../tla/syntax/print.js";
import { junctionSymbolOf, unwrap } from "../../tla/syntax/tree.js";
import { dimensionsOf } from "../../tla/types/dimensions.js";
import type { ModelTypes } from "../../tla/types/model-types.js";
import { keysOf, meets, NOTHING, type Type } from "../../tla/types/type.js";
import type { Admission, Admitted } from "./admission.js";
import type { Fragment } from "./fragments.js";

/** Limits that keep a grammar small enough to enumerate, whatever the spec. */
const MAX_PATH = 3;
const MAX_READS = 300;
const MAX_BLOCKS = 900;
const MAX_TRIALS = 400;
const MAX_REFUSALS = 12;
const MAX_INSTANCES = 12;
/** Of an operator that was written for the hole. */
const MAX_UNUSED_INSTANCES = 30;
/** A subexpression with more nodes than this costs more. */
const LARGE_FRAGMENT = 14;
const POSITIVE: Readonly<Record<string, string>> = { "#": "=", "\\notin": "\\in" };

export interface BuildingBlock extends Admitted {
  /** 0 for a name or a read, and more for what is put together. */
  readonly cost: number;
  /** For a variable or a part of one, what an EXCEPT would change. */
  readonly place?: { readonly variable: Variable; readonly path: readonly ast.PathStep[] };
}

export interface Stock {
  readonly admission: Admission;
  readonly types: ModelTypes;
  readonly fragments: readonly Fragment[];
  /** Definitions that say nothing as a guard, such as the invariants. */
  readonly ignored: ReadonlySet<string>;
  /** The name that the grammar's own binders use. */
  readonly bound: string;
}

export class BuildingBlocks {
  /** Plain ones first. */
  readonly all: BuildingBlock[] = [];
  /** By text. Nothing for what was refused. */
  private readonly tried: Map<string, BuildingBlock | undefined>;
  /** The locals and their parts, which stand in for the parameters of other actions. */
  private readonly arguments: BuildingBlock[];
  private readonly names: BuildingBlock[];

  /** With `outer`, `scope` is under the grammar's binder, and these are the blocks that use its name. */
  constructor(
    private readonly stock: Stock,
    private readonly scope: Scope,
    private readonly outer?: BuildingBlocks,
  ) {
    this.tried = new Map(outer?.tried);
    const locals = outer ? [stock.bound] : stock.admission.locals.map(({ name }) => name);
    for (const name of locals) this.addParts(this.add(named(name), 0), [], 0);
    for (const arg of outer ? [] : stock.admission.arguments) this.addParts(this.add(unwrap(arg), 0), [], 0);
    this.arguments = [...this.all, ...(outer?.arguments ?? [])];
    const definitions = scope
      .names()
      .reverse()
      .filter((name) => /^\w+$/.test(name) && !stock.ignored.has(name));
    this.names = outer?.names ?? definitions.flatMap((name) => this.addName(name) ?? []);
    const isKey = ({ type, place }: BuildingBlock) => !type.map && (place !== undefined || !type.integer);
    const keys = [...this.arguments, ...this.names.filter(isKey)];
    for (const block of [...this.arguments, ...this.names]) this.addParts(block, keys, 0);
    // What a variable holds may name a node, as `owner[r]` does in `born[owner[r]]`.
    const pointers = this.all.filter(
      ({ cost, place, type }) => cost === 0 && place?.path.length && type.atoms.length > 0,
    );
    for (const block of this.names) if (block.place && block.type.map) this.addParts(block, pointers, MAX_PATH - 1);
    const horizonOf = ({ footprint }: BuildingBlock) => stock.admission.viewpoint.horizonOf(footprint);
    const operands = [...this.all, ...(outer?.all ?? [])]
      .filter(({ cost, expr }) => cost === 0 && expr.kind !== "number")
      .sort((a, b) => horizonOf(a) - horizonOf(b));
    this.addMemberships(this.arguments);
    const images = outer ? [] : this.images();
    for (const name of definitions) this.addCalls(name, [...operands, ...images]);
    for (const fragment of stock.fragments) if (this.all.length < MAX_BLOCKS) this.addInstances(fragment);
    this.addMemberships([...this.all, ...(outer?.all ?? [])].filter(isMessage));
  }

  /** Gives the block, also if it was there before. */
  private add(expr: ast.Expr, cost: number): BuildingBlock | undefined {
    const text = printExpression(expr);
    const isEquation = expr.kind === "operator" && expr.symbol === "=";
    const mirror = isEquation ? printExpression(op("=", ...expr.operands.toReversed())) : text;
    if (this.tried.has(text) || this.tried.has(mirror)) return this.tried.get(text) ?? this.tried.get(mirror);
    const admitted = this.stock.admission.admit(expr, this.scope);
    const isNew = admitted !== undefined && (!this.outer || this.usesBound(admitted));
    const block = isNew ? { ...admitted, cost, place: this.placeOf(expr) } : undefined;
    this.tried.set(text, block);
    if (block) this.all.push(block);
    return block;
  }

  private placeOf(expr: ast.Expr): BuildingBlock["place"] {
    const meaning = expr.kind === "name" ? this.scope.lookup(expr.name) : undefined;
    if (meaning?.kind === "variable") return { variable: meaning.variable, path: [] };
    if (expr.kind !== "field" && expr.kind !== "apply") return undefined;
    const outer = this.placeOf(expr.target);
    const step = expr.kind === "field" ? { field: expr.field } : { indices: expr.args };
    return outer && { ...outer, path: [...outer.path, step] };
  }

  private usesBound({ facts }: Admitted): boolean {
    return [...facts.locals].some(({ name }) => name === this.stock.bound);
  }

  private addName(name: string): BuildingBlock | undefined {
    const meaning = this.scope.lookup(name);
    if (meaning?.kind === "variable") return this.add(named(name), 0);
    if (meaning?.kind !== "definition" || meaning.definition.params.length > 0) return undefined;
    const { body } = meaning.definition;
    const listsVariables =
      body.kind === "builtin" && body.name === "<<>>" && bodyFacts(meaning.definition).reads !== 0n;
    return listsVariables ? undefined : this.add(named(name), 0);
  }

  /** Its fields, its items, and its values at the keys. Under a binder, the outer parts are passed through. */
  private addParts(block: BuildingBlock | undefined, keys: readonly BuildingBlock[], depth: number): void {
    if (block === undefined || depth === MAX_PATH || this.all.length > MAX_READS) return;
    const { expr, type, cost } = block;
    const descend = (part: ast.Expr, extra: number) => this.addParts(this.add(part, cost + extra), keys, depth + 1);
    const follow = (step: ast.PathStep, extra = 0) => descend(select(expr, step), extra);
    for (const { fields, parts } of type.rows) {
      for (const i of parts.keys()) follow(fields ? fieldStep(fields[i]) : { indices: [number(i + 1)] });
    }
    if (type.item) {
      descend(named("Len", expr), 0);
      descend(named("Head", expr), 0);
      descend(select(expr, { indices: [named("Len", expr)] }), 1);
    }
    if (!type.map && !type.item) return;
    const key = keysOf(type);
    for (const components of [[key], ...key.rows.flatMap(({ fields, parts }) => (fields ? [] : [parts]))]) {
      for (const chosen of choices(components.map((it) => fitting(keys, it))).slice(0, MAX_INSTANCES)) {
        const isPicked = chosen.every((it) => this.arguments.includes(it));
        follow({ indices: chosen.map((it) => it.expr) }, isPicked && !type.item ? 0 : 1);
      }
    }
  }

  /** The numbers that a variable has for a set of nodes, which an operator such as a minimum may be given. */
  private images(): BuildingBlock[] {
    const { admission, bound } = this.stock;
    return this.names.flatMap(({ expr, place, type: { map } }) =>
      this.names.flatMap((set) => {
        if (!place || !map?.value.integer || !meets(set.type.element ?? NOTHING, map.key)) return [];
        const image = admission.admit(
          binding("map", bound, set.expr, select(expr, { indices: [named(bound)] })),
          this.scope,
        );
        return image ? { ...image, cost: 1 } : [];
      }),
    );
  }

  private addCalls(name: string, operands: readonly BuildingBlock[]): void {
    const meaning = this.scope.lookup(name);
    if (meaning?.kind !== "definition" || !this.isApplicable(meaning.definition)) return;
    const most = this.stock.admission.viewpoint.unused.has(name) ? MAX_UNUSED_INSTANCES : MAX_INSTANCES;
    const { definition } = meaning;
    const tuples = choices(this.candidatesFor(definition, operands));
    // Those go first whose integers measure the same where the operator compares them.
    const dimensions = dimensionsOf(this.stock.admission.viewpoint.roles.model);
    const related = isStateless(bodyFacts(definition)) ? dimensions.relatedParameters(definition) : [];
    const dimensionOf = cached(({ resolved }: BuildingBlock) => dimensions.of(resolved));
    const isMixed = cached((args: BuildingBlock[]) =>
      related.some(
        (other, i) => args[i].type.integer && !dimensions.areAlike(dimensionOf(args[i]), dimensionOf(args[other])),
      ),
    );
    tuples.sort((a, b) => Number(isMixed(a)) - Number(isMixed(b)));
    this.addSome(tuples, 1, (args) => named(name, ...args), most);
  }

  /** For each parameter, the operands that suit it. */
  candidatesFor(definition: Definition, operands: readonly BuildingBlock[]): BuildingBlock[][] {
    const { types } = this.stock;
    return definition.params.map((param, position) => {
      const known = types.locals.get(param) ?? NOTHING;
      if (known !== NOTHING) return fitting(operands, known);
      // The model never calls the operator, so only its body tells what it takes.
      const misfits = operands.map(({ type }) => types.misfitsOf(definition, position, type));
      return operands.filter((_, i) => misfits[i] === Math.min(...misfits));
    });
  }

  /** A recursion may not end on arguments that the spec never gives it. */
  isApplicable(definition: Definition): boolean {
    const { params } = definition;
    const isPlain = params.length > 0 && params.every(({ arity }) => arity === 0);
    return (
      isPlain &&
      this.stock.admission.mayRead(bodyFacts(definition)) &&
      !isRecursive(definition) &&
      !this.isSpareLibrary(definition)
    );
  }

  /** Of a module that comes with Scythe, only what the spec uses is offered, unless it extends the module and uses none of it. */
  private isSpareLibrary(definition: Definition): boolean {
    const { used, model } = this.stock.admission.viewpoint.roles;
    const { byName, shipped } = model.spec.modules;
    const { source } = definition.span;
    const home = [...shipped].find((name) => byName.get(name)?.span.source === source);
    if (home === undefined || used.atAll.has(definition)) return false;
    const isExtended = [...byName].some(
      ([name, it]) => !shipped.has(name) && it.extends.some((base) => base.name === home),
    );
    return !isExtended || [...used.atAll].some(({ span }) => span.source === source);
  }

  private addInstances({ expr, free, size }: Fragment): void {
    if (expr.kind === "string") return;
    const isTaken = (name: string) => name === this.stock.bound || this.scope.find(name) !== undefined;
    const cost = expr.kind === "number" || isRead(expr) ? 0 : costOf(expr, size);
    this.addSome(choices([...free.values()].map((type) => fitting(this.arguments, type))), cost, (args) =>
      positive(substitute(expr, new Map([...free.keys()].map((name, i) => [name, args[i]])), isTaken)),
    );
  }

  /** That a parameter or a message is in a set is the commonest guard of all. */
  private addMemberships(members: readonly BuildingBlock[]): void {
    for (const { expr, type, place, cost } of [...this.all, ...(this.outer?.all ?? [])]) {
      const { element } = type;
      if (element === undefined || place === undefined || cost > 0) continue;
      const tuples = fitting(members, element).map((member) => [member]);
      this.addSome(tuples, 1, ([member]) => op("\\in", member, expr));
    }
  }

  /** What is refused for some arguments mostly is for all of their types, so those are not tried again. */
  private addSome(
    tuples: readonly BuildingBlock[][],
    cost: number,
    build: (args: ast.Expr[]) => ast.Expr,
    most = MAX_INSTANCES,
  ): void {
    const limit = this.all.length + most;
    const refused = new Set<string>();
    for (const tuple of tuples) {
      if (this.all.length >= limit || refused.size >= MAX_REFUSALS) return;
      const types = tuple.map(({ type }) => type.id).join();
      if (refused.has(types) || (this.outer && !tuple.some((it) => this.usesBound(it)))) continue;
      if (!this.add(build(tuple.map(({ expr }) => expr)), cost)) refused.add(types);
    }
  }
}

function fitting(blocks: readonly BuildingBlock[], type: Type): BuildingBlock[] {
  return blocks.filter((block) => meets(block.type, type));
}

/** Ways to pick a different block from each list, those of the earliest blocks first. */
export function choices(lists: readonly (readonly BuildingBlock[])[], most = MAX_TRIALS): BuildingBlock[][] {
  let tuples: { chosen: BuildingBlock[]; rank: number }[] = [{ chosen: [], rank: 0 }];
  for (const list of lists) {
    tuples = tuples
      .flatMap(({ chosen, rank }) =>
        list.flatMap((block, i) => (chosen.includes(block) ? [] : [{ chosen: [...chosen, block], rank: rank + i }])),
      )
      .sort((a, b) => a.rank - b.rank)
      .slice(0, most);
  }
  return tuples.map(({ chosen }) => chosen);
}

/** A junction is the less likely to fit another place, and so is whatever is large. */
function costOf(expr: ast.Expr, size: number): number {
  const whole = positive(expr);
  const isJunction = junctionSymbolOf(whole) !== undefined || (whole.kind === "operator" && whole.symbol === "=>");
  return 1 + Number(isJunction) + Number(size > LARGE_FRAGMENT);
}

function isMessage({ expr, cost }: BuildingBlock): boolean {
  return cost === 1 && (expr.kind === "tuple" || expr.kind === "record");
}

function isRead(expr: ast.Expr): boolean {
  const isPlain = (key: ast.Expr): boolean => key.kind === "number" || key.kind === "string" || isRead(key);
  if (expr.kind === "field") return isRead(expr.target);
  return expr.kind === "apply"
    ? isRead(expr.target) && expr.args.every(isPlain)
    : expr.kind === "name" && expr.args.length === 0;
}

/** The grammar negates every condition anyway. */
function positive(expr: ast.Expr): ast.Expr {
  if (expr.kind !== "operator") return expr;
  if (expr.symbol === "~") return positive(expr.operands[0]);
  return expr.symbol in POSITIVE ? op(POSITIVE[expr.symbol], ...expr.operands) : expr;
}
