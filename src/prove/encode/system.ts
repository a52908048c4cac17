/** A spec as a first-order transition system. */

import { InputError, locate } from "../../tla/diagnostic.js";
import { close, conjunctsOf, whole } from "../../tla/model/closure.js";
import type { Behaviours, Claim, Model } from "../../tla/model/model.js";
import type { Definition, Expr, Variable } from "../../tla/semantics/ir.js";
import { reachableNodes } from "../../tla/semantics/ir.js";
import type { Span } from "../../tla/source.js";
import { textOf } from "../../tla/source.js";
import { parseExpression } from "../../tla/syntax/parse/parse.js";
import { printExpression } from "../../tla/syntax/print.js";
import { ModelTypes } from "../../tla/types/model-types.js";
import { atomsWithin, literalType } from "../../tla/types/type.js";
import type { FunctionSymbol } from "../logic/sorts.js";
import {
  applied,
  conjunctsIn,
  definedBy,
  FALSITY,
  implies,
  not,
  pairing,
  substitute,
  type Term,
  TRUTH,
} from "../logic/terms.js";
import type { Definitions } from "../logic/walk.js";
import { expander, patternOf, symbolsIn } from "../logic/walk.js";
import type { Branch } from "./actions.js";
import { Splitter } from "./actions.js";
import { Algebra } from "./algebra.js";
import type { Given } from "./constants.js";
import { constantsOf } from "./constants.js";
import { Counting, NeedsHandles } from "./counting.js";
import { Encoder, refuse, type Scene } from "./expressions.js";
import type { Layout } from "./layout.js";
import { Layouts } from "./layout.js";
import type { Symbolic } from "./symbolic.js";
import { Vocabulary } from "./vocabulary.js";

export interface Transition {
  readonly name: string;
  /** A `failure` is no step: its guard says that an expression has no value, or an Assert is false, and must never hold. */
  readonly kind: "step" | "failure";
  /** Of a step: which disjunct of the next-state action it is in. */
  readonly disjunct?: number;
  /** No state comes before it, so no lemma may be assumed. */
  readonly isInitial?: boolean;
  readonly params: readonly Term[];
  readonly guard: Term;
  /** The symbols that it changes. */
  readonly updates: Definitions;
  /** A formula of the next state, as one of the current state and the parameters. */
  after(formula: Term): Term;
}

export interface Statement {
  readonly text: string;
  readonly formula: Term;
}

/** A spec with its constants unknown, and what it is read with. */
export interface Problem {
  /** Without the cfg's overrides of what the spec defines. */
  readonly model: Model;
  readonly given: readonly Given[];
  /** The disjuncts of the next-state action. */
  readonly disjuncts: readonly Expr[];
  readonly goals: readonly Claim[];
  parse(text: string): Expr;
  holdsInConfig(text: string): boolean;
}

export class System {
  readonly vocabulary = new Vocabulary();
  readonly transitions: readonly Transition[];
  /** The conjuncts of the invariants, each under its invariant's name. */
  readonly goals: readonly Statement[];
  readonly premises: readonly Statement[];
  readonly conditions: readonly Statement[];
  /** Conditions that cannot be dropped. */
  readonly fixed: readonly string[];
  /** The spec's own predicates. */
  readonly predicates: readonly Term[];
  /** What the variables and constants are made of, but for the symbols that never change and have a definition. */
  readonly symbols: readonly FunctionSymbol[];
  /** Puts those definitions in. */
  readonly resolve: (term: Term) => Term;
  readonly constants: ReadonlyMap<Definition, Symbolic>;
  private readonly layouts = new Map<Variable, Layout>();
  private readonly encoder: Encoder;

  /** With `isFixed`, numbers and truth values are those of the cfg. */
  static of(problem: Problem, isFixed: boolean, withHandles: readonly string[] = []): System {
    try {
      return new System(problem, isFixed, withHandles);
    } catch (error) {
      if (error instanceof NeedsHandles) return System.of(problem, isFixed, [...withHandles, ...error.variables]);
      throw error;
    }
  }

  private constructor(
    readonly problem: Problem,
    isFixed: boolean,
    withHandles: readonly string[],
  ) {
    const { model, given, disjuncts, goals } = problem;
    const { vocabulary } = this;
    const algebra = new Algebra(vocabulary);
    const owners = new Map<FunctionSymbol, string>();
    const values = new Map<Definition, Symbolic>();
    const encoder = new Encoder(algebra, new Counting(algebra, (symbol) => owners.get(symbol)), values);
    const { init } = model.behaviours as Behaviours;
    const roots = [
      init,
      ...disjuncts,
      ...goals.map(({ expr }) => expr),
      ...model.spec.assumptions.map(({ body }) => body),
    ];
    const written = reachableNodes(
      roots,
      (it) => !(it.kind === "call" && given.some(({ definition }) => definition === it.definition)),
    );
    const spelled = new Set(
      [...written].flatMap((it) => (it.kind === "literal" ? atomsWithin(literalType(it.value)) : [])),
    );
    const used = given.filter(({ definition }) =>
      [...written].some((it) => it.kind === "call" && it.definition === definition),
    );
    const constants = encoder.at({ span: { source: model.spec.config.source, start: 0, end: 0 } }, () =>
      constantsOf(used, spelled, isFixed, algebra),
    );
    for (const [definition, value] of constants.values) values.set(definition, value);
    this.encoder = encoder;
    this.constants = values;
    this.fixed = constants.fixed;

    const types = new ModelTypes(model);
    for (const it of model.variables) {
      const [known, hasHandles] = [vocabulary.symbols.length, withHandles.includes(it.name)];
      this.layouts.set(
        it,
        encoder.at(it, () => new Layouts(algebra, "state", hasHandles).of(it.name, types.variable(it.index))),
      );
      for (const symbol of hasHandles ? [] : vocabulary.symbols.slice(known)) owners.set(symbol, it.name);
    }

    const debts: Debt[] = [];
    const encoded = (action: Expr, name: string, disjunct?: number) => {
      const isInitial = disjunct === undefined;
      const owe = (condition: Term, span: Span) => void debts.push({ condition, span, isInitial });
      const branches = new Splitter(encoder, owe, isInitial ? undefined : (it) => this.valueOf(it)).split(action, name);
      return branches.map((branch) => ({ ...this.stored(branch, owe), disjunct }));
    };
    const drafts = [...encoded(init, "Init"), ...disjuncts.flatMap((it, i) => encoded(it, "Next", i))];
    const claims = goals.map(({ name, expr }) => ({
      text: name,
      formula: encoder.formula(
        expr,
        this.scene((condition, span) => debts.push({ condition, span })),
      ),
    }));

    const frozen = frozenIn(drafts, vocabulary.symbols);
    const resolve = expander(frozen);
    this.resolve = resolve;
    this.symbols = vocabulary.symbols.filter(
      (it) => (it.role === "state" || it.role === "constant") && !frozen.has(it),
    );
    this.goals = claims.flatMap(({ text, formula }) =>
      conjunctsIn(resolve(formula)).map((it) => ({ text, formula: it })),
    );
    this.predicates = [...encoder.predicates].map(resolve);
    const steps = drafts.map(({ name, disjunct, params, guard, updates }) => {
      const changes = [...updates]
        .filter(([symbol]) => !frozen.has(symbol))
        .map(([symbol, it]) => [symbol, resolve(it)] as const);
      return transition(
        { name, kind: "step", isInitial: disjunct === undefined, disjunct },
        params,
        resolve(guard),
        changes,
      );
    });
    this.transitions = [
      ...steps.filter(({ isInitial, updates }) => isInitial || updates.size > 0),
      ...this.failures(debts),
    ].filter(({ guard }) => guard !== FALSITY);

    const stated = (text: string) => ({ text, formula: this.assumption(problem.parse(text)) ?? TRUTH });
    const assumed = model.spec.assumptions
      .flatMap(({ body }) => conjunctsOf(whole(body)).map(close))
      .flatMap((it) => {
        const formula = this.assumption(it);
        return formula ? { text: printExpression(parseExpression(it.span)), formula } : [];
      });
    const untrue = constants.premises.find((text) => !problem.holdsInConfig(text));
    if (untrue)
      encoder.at({ span: { source: model.spec.config.source, start: 0, end: 0 } }, () =>
        refuse(`a constant of which ${untrue} is false`),
      );
    this.premises = [...assumed, ...constants.premises.map(stated)];
    this.conditions = constants.conditions.filter((text) => problem.holdsInConfig(text)).map(stated);
  }

  /** Where a symbol stands for a part of the value. */
  presenceOf({ presence = TRUTH }: FunctionSymbol): Term {
    return this.resolve(presence);
  }

  valueOf(variable: Variable): Symbolic {
    return (this.layouts.get(variable) as Layout).value;
  }

  /** A state predicate from its text, and the ways in which it may have no value. */
  predicate(text: string): { formula: Term; failures: Transition[] } {
    const debts: Debt[] = [];
    const formula = this.encoder.formula(
      this.problem.parse(text),
      this.scene((condition, span) => debts.push({ condition, span })),
    );
    return { formula: this.resolve(formula), failures: this.failures(debts) };
  }

  private scene(owe: Scene["owe"]): Scene {
    return { env: new Map(), isPrimed: false, read: (it) => this.valueOf(it), owe };
  }

  /** One that cannot be encoded is dropped, which only assumes less. An assumption is taken to have a value, as TLC requires. */
  private assumption(expr: Expr): Term | undefined {
    try {
      return this.encoder.formula(
        expr,
        this.scene(() => {}),
      );
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  private stored({ name, params, guard, assigned }: Branch, owe: Scene["owe"]): Draft {
    const updates = new Map<FunctionSymbol, Term>();
    for (const [variable, layout] of this.layouts) {
      this.encoder.at(variable, () => {
        const value = assigned.get(variable) ?? refuse(`a case of ${name} that gives ${variable.name} no value`);
        const store = {
          define: (symbol: FunctionSymbol, it: Term) => updates.set(symbol, it),
          owe: (it: Term) => owe(implies(guard, it), variable.span),
        };
        if (value !== layout.value) layout.store(value, store);
      });
    }
    return { name, params, guard, updates };
  }

  private failures(debts: readonly Debt[]): Transition[] {
    const open = debts
      .map((it) => ({ ...it, condition: this.resolve(it.condition) }))
      .filter(({ condition }) => condition !== TRUTH);
    return [...new Map(open.map((it) => [`${it.isInitial}${patternOf(it.condition)}`, it])).values()].map(
      ({ condition, span, isInitial }) => {
        const name = `${textOf(span).replace(/\s+/g, " ")} (line ${locate(span).line})`;
        return transition({ name, kind: "failure", isInitial }, condition.free, not(condition), []);
      },
    );
  }
}

interface Debt {
  readonly condition: Term;
  readonly span: Span;
  readonly isInitial?: boolean;
}

type Draft = Pick<Transition, "name" | "params" | "guard" | "updates" | "disjunct">;

/** A parameter that the guard sets equal to something is replaced by that. */
function transition(
  head: Pick<Transition, "name" | "kind" | "isInitial" | "disjunct">,
  params: readonly Term[],
  guard: Term,
  changes: readonly (readonly [FunctionSymbol, Term])[],
): Transition {
  for (const param of params) {
    const value = definedBy(conjunctsIn(guard), param);
    if (value === undefined) continue;
    const put = (term: Term) => substitute(term, pairing([param], [value]));
    return transition(
      head,
      params.filter((it) => it !== param),
      put(guard),
      changes.map(([symbol, it]) => [symbol, put(it)]),
    );
  }
  const updates = new Map(changes.filter(([symbol, it]) => it !== applied(symbol, symbol.params)));
  const used = [guard, ...updates.values()].flatMap(({ free }) => free);
  return {
    ...head,
    params: params.filter((it) => used.includes(it)),
    guard,
    updates,
    after: head.kind === "failure" ? () => FALSITY : expander(updates),
  };
}

/** The symbols to which every initial state gives one definition, which every step keeps: mostly the domains of functions. */
function frozenIn(drafts: readonly Draft[], symbols: readonly FunctionSymbol[]): Definitions {
  const frozen = new Map<FunctionSymbol, Term>();
  for (const symbol of symbols) {
    const first = drafts.map(({ updates }) => updates.get(symbol)).find(Boolean);
    const isRigid = first && [...symbolsIn(first)].every(({ role }) => role === "constant" || role === "builtin");
    if (isRigid && first.free.every((it) => symbol.params.includes(it))) frozen.set(symbol, first);
  }
  for (let size = -1; size !== frozen.size; ) {
    size = frozen.size;
    const resolve = expander(new Map(frozen));
    for (const [symbol, definition] of frozen) {
      const isKept = (it?: Term) =>
        it === undefined || patternOf(resolve(it), symbol.params) === patternOf(definition, symbol.params);
      if (!drafts.every(({ updates }) => isKept(updates.get(symbol)))) frozen.delete(symbol);
    }
  }
  return frozen;
}
