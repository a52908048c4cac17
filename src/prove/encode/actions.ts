/** Takes an action, or the initial predicate, apart into branches: parameters, a guard, and a value for each variable. */

import { bitsOf, factsOf } from "../../tla/semantics/facts.js";
import type { Binder, Expr, Local, Variable } from "../../tla/semantics/ir.js";
import { connective, isConnective } from "../../tla/semantics/ir.js";
import { BOOL, type Sort } from "../logic/sorts.js";
import {
  and,
  applied,
  eq,
  FALSITY,
  forall,
  implies,
  numeral,
  or,
  pairing,
  substitute,
  type Term,
  TRUTH,
} from "../logic/terms.js";
import { fresh } from "../logic/walk.js";
import { assuming, type Encoder, refuse, type Scene } from "./expressions.js";
import { merged, only, opened, type Symbolic, substituted } from "./symbolic.js";

export interface Branch {
  /** The innermost definition that it has all of. */
  readonly name: string;
  readonly params: readonly Term[];
  readonly guard: Term;
  readonly assigned: ReadonlyMap<Variable, Symbolic>;
}

interface Selection {
  readonly params: readonly Term[];
  readonly guard: Term;
  readonly value: Symbolic;
}

const MAX_BRANCHES = 400;

export class Splitter {
  /** Without `current`, it is the initial predicate, in which a variable is assigned without a prime. */
  constructor(
    private readonly encoder: Encoder,
    private readonly owe: Scene["owe"],
    private readonly current?: (variable: Variable) => Symbolic,
  ) {}

  split(action: Expr, name: string): Branch[] {
    return this.extend({ name, params: [], guard: TRUTH, assigned: new Map() }, action, new Map(), true);
  }

  private sceneOf({ guard, assigned }: Branch, env: Scene["env"]): Scene {
    const read = (variable: Variable, isPrimed: boolean) =>
      (isPrimed || !this.current ? assigned.get(variable) : this.current(variable)) ??
      refuse(`a use of ${variable.name} before it has a value`);
    return { env, isPrimed: false, read, owe: (condition, span) => this.owe(implies(guard, condition), span) };
  }

  /** Whether it may give a variable its value. */
  private assigns(expr: Expr, env: Scene["env"], branch: Branch): boolean {
    const { reads, primedReads, locals, shifted } = factsOf(expr);
    const open = (this.current ? primedReads : reads) & ~bitsOf(branch.assigned.keys());
    const viaLocal = (local: Local) => {
      const binding = env.get(local);
      return (
        binding !== undefined &&
        "expr" in binding &&
        (shifted.has(local) || this.assigns(binding.expr, binding.env, branch))
      );
    };
    return open !== 0n || [...locals].some(viaLocal);
  }

  /** It is `isWhole` if no conjunction lies around it. */
  private extend(start: Branch, written: Expr, outer: Scene["env"], isWhole: boolean): Branch[] {
    const { encoder } = this;
    if (start.guard === FALSITY) return [];
    const branch = isWhole && written.kind === "call" ? { ...start, name: written.definition.name } : start;
    const guarded = (it: Branch, condition: Term) => ({ ...it, guard: and(it.guard, condition) });
    const asGuard = () =>
      [guarded(branch, encoder.formula(written, this.sceneOf(branch, outer)))].filter(({ guard }) => guard !== FALSITY);
    const [expr, scene] = encoder.unfolded(written, this.sceneOf(branch, outer));
    const { env } = scene;
    if (!this.assigns(expr, env, branch)) return asGuard();
    if (expr.kind === "binding" && expr.op === "exists")
      return this.bound(branch, expr.binders, env, (it, inner) => this.extend(it, expr.body, inner, isWhole));
    if (expr.kind !== "connective") return asGuard();
    const [a, b] = expr.args;
    const target = expr.op === "equal" || expr.op === "in" ? this.targetOf(a, scene) : undefined;
    const assigning = (it: Branch, variable: Variable, value: Symbolic) => ({
      ...it,
      assigned: new Map([...it.assigned, [variable, value]]),
    });
    if (target && !branch.assigned.has(target)) {
      if (expr.op === "equal") return [assigning(branch, target, encoder.value(b, scene))];
      return this.picks(b, scene, target.name).map((pick) => assigning(this.having(branch, pick), target, pick.value));
    }
    switch (expr.op) {
      case "and":
        return expr.args.reduce(
          (sofar, it) =>
            this.limited(
              sofar.flatMap((own) => this.extend(own, it, env, false)),
              it,
            ),
          [branch],
        );
      case "or":
        return expr.args.flatMap((it) => this.extend(branch, it, env, isWhole));
      case "if":
      case "case":
        return encoder.arms(expr, scene).flatMap(([when, arm]) => this.extend(guarded(branch, when), arm, env, false));
      case "unchanged": {
        const [operand, inner] = encoder.unfolded(a, scene);
        if (operand.kind === "variable" && !branch.assigned.has(operand.variable))
          return [assigning(branch, operand.variable, encoder.value(operand, inner))];
        if (operand.kind !== "builtin" || operand.name !== "<<>>") return asGuard();
        return this.extend(
          branch,
          connective(
            "and",
            operand.args.map((it) => connective("unchanged", [it], expr.span)),
            expr.span,
          ),
          inner.env,
          false,
        );
      }
      default:
        return asGuard();
    }
  }

  private limited(branches: Branch[], expr: Expr): Branch[] {
    return branches.length > MAX_BRANCHES
      ? this.encoder.at(expr, () => refuse(`an action of over ${MAX_BRANCHES} cases`))
      : branches;
  }

  private targetOf(written: Expr, outer: Scene): Variable | undefined {
    const [expr, scene] = this.encoder.unfolded(written, outer);
    const [inner] = this.current
      ? isConnective(expr, "prime")
        ? this.encoder.unfolded(expr.args[0], scene)
        : []
      : [expr];
    return inner?.kind === "variable" ? inner.variable : undefined;
  }

  private having(branch: Branch, { params, guard }: Selection): Branch {
    return { ...branch, params: [...branch.params, ...params], guard: and(branch.guard, guard) };
  }

  private bound(
    branch: Branch,
    [binder, ...rest]: readonly Binder[],
    env: Scene["env"],
    body: (branch: Branch, env: Scene["env"]) => Branch[],
  ): Branch[] {
    if (binder === undefined) return body(branch, env);
    return this.picks(binder.domain, this.sceneOf(branch, env), binder.locals[0].name).flatMap((pick) => {
      const inner = this.having(branch, pick);
      return this.bound(inner, rest, this.encoder.bind(binder, pick.value, this.sceneOf(inner, env)).env, body);
    });
  }

  /**
   * Any one element of a set, by its templates. With `keys`, it is the value of a function that is being picked, and so one
   * pick of symbols over those variables.
   */
  private picks(written: Expr, outer: Scene, name: string, keys?: readonly Term[]): Selection[] {
    const { encoder } = this;
    const { algebra } = encoder;
    const [expr, scene] = encoder.unfolded(written, outer);
    const parameter = (result: Sort, more: readonly Term[] = []) => {
      const args = [...(keys ?? []), ...more];
      return applied(algebra.vocabulary.declare({ name, params: fresh(args), result, role: "parameter" }), args);
    };
    if (expr.kind === "binding" && expr.op === "filter") {
      const [binder] = expr.binders;
      const holds = ({ value, guard }: Selection) =>
        encoder.formula(expr.body, encoder.bind(binder, value, assuming(scene, guard)));
      return this.picks(binder.domain, scene, name, keys).map((it) => ({ ...it, guard: and(it.guard, holds(it)) }));
    }
    if (expr.kind === "builtin" && expr.name === "[->]") {
      const parts = encoder.set(expr.args[0], scene).entries.map((entry) => {
        const key = opened(entry);
        const [{ value, guard }] = this.picks(expr.args[1], assuming(scene, key.guard, key.variables), name, [
          ...(keys ?? []),
          ...key.variables,
        ]);
        return { entry: { ...key, value }, guard: forall(key.variables, implies(key.guard, guard)) };
      });
      return [
        {
          params: [],
          guard: and(...parts.map(({ guard }) => guard)),
          value: only({ kind: "function", entries: parts.map(({ entry }) => entry) }),
        },
      ];
    }
    const members = expr.kind === "builtin" && expr.name === "SUBSET" ? encoder.set(expr.args[0], scene) : undefined;
    if (members && (keys || algebra.subsetsFor(members) === undefined)) {
      const entries = members.entries
        .map((it) => opened(it))
        .map((it) => ({ ...it, guard: and(it.guard, parameter(BOOL, it.variables)) }));
      return [{ params: [], guard: TRUTH, value: only({ kind: "set", entries }) }];
    }
    const picks = encoder
      .set(expr, scene)
      .entries.map((it) => opened(it, name))
      .map(({ variables, guard, element }) => ({ params: variables, guard, value: element }));
    if (keys === undefined) return picks;
    const tag =
      picks.length > 1
        ? parameter({ kind: "tag", name: algebra.vocabulary.freshName(`Case-${name}`), size: picks.length })
        : undefined;
    const cases = picks.map(({ params, guard, value }, i) => {
      const values = pairing(
        params,
        params.map(({ sort }) => parameter(sort)),
      );
      return {
        when: tag ? eq(tag, numeral(i, tag.sort)) : TRUTH,
        guard: substitute(guard, values),
        value: substituted(value, values),
      };
    });
    return [
      {
        params: [],
        guard: or(...cases.map(({ when, guard }) => and(when, guard))),
        value: merged(cases.map(({ when, value }) => [when, value])),
      },
    ];
  }
}
