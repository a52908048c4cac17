/** The one listing of all formulas of a model. Ask for a group of roles, so that a new role reaches every caller. */
import type { Expr } from "../semantics/ir.js";
import type { Model } from "./model.js";

/** Every role, as a message names a formula that has it. */
const NOUNS = {
  assumption: "the assumption",
  init: "the initial predicate",
  next: "the next-state action",
  fairness: "the fairness condition",
  invariant: "the invariant",
  initialProperty: "the property",
  actionProperty: "the property",
  temporalProperty: "the property",
  postcondition: "the postcondition",
  constraint: "the constraint",
  actionConstraint: "the action constraint",
  view: "the view",
  symmetry: "the symmetry set",
  alias: "the alias",
  reach: "the predicate to reach",
} as const;

export type FormulaRole = keyof typeof NOUNS;

export interface ModelFormula {
  readonly role: FormulaRole;
  /** The name that the cfg or the ASSUME gives it. The conjuncts of one PROPERTY share its name. */
  readonly name?: string;
  readonly expr: Expr;
}

export const ALL_ROLES = Object.keys(NOUNS) as readonly FormulaRole[];

export function rolesExcept(...excluded: FormulaRole[]): readonly FormulaRole[] {
  return ALL_ROLES.filter((role) => !excluded.includes(role));
}

/** What the system does. */
export const BEHAVIOUR_ROLES: readonly FormulaRole[] = ["init", "next", "fairness"];
/** What INVARIANT and PROPERTY claim of the behaviours. */
export const CLAIM_ROLES: readonly FormulaRole[] = [
  "invariant",
  "initialProperty",
  "actionProperty",
  "temporalProperty",
];
/** What keeps a search from some states or steps. */
export const CONSTRAINT_ROLES: readonly FormulaRole[] = ["constraint", "actionConstraint"];
/** What a search evaluates on states and steps. */
export const SEARCH_ROLES = rolesExcept("assumption", "postcondition", "symmetry", "alias");

/** The formulas that have one of `roles`, in that order. `reach` has the predicates to reach, which are not the model's. */
export function formulasOf(model: Model, roles = ALL_ROLES, reach: readonly Expr[] = []): ModelFormula[] {
  const { behaviours } = model;
  const unnamed = (...exprs: (Expr | undefined)[]) => exprs.flatMap((expr) => (expr ? { expr } : []));
  const byRole: Record<FormulaRole, readonly Omit<ModelFormula, "role">[]> = {
    assumption: model.spec.assumptions.map(({ name, body }) => ({ name, expr: body })),
    init: unnamed(behaviours?.init),
    next: unnamed(behaviours?.next),
    fairness: unnamed(...(behaviours?.fairness ?? [])),
    invariant: model.invariants,
    initialProperty: model.initialProperties,
    actionProperty: model.actionProperties,
    temporalProperty: model.temporalProperties,
    postcondition: model.postconditions,
    constraint: model.constraints,
    actionConstraint: model.actionConstraints,
    view: unnamed(model.view),
    symmetry: unnamed(model.symmetry),
    alias: unnamed(model.alias),
    reach: unnamed(...reach),
  };
  return roles.flatMap((role) => byRole[role].map((formula) => ({ ...formula, role })));
}

/** `formulasOf`, for a caller that needs neither names nor roles. */
export function expressionsOf(model: Model, roles = ALL_ROLES, reach: readonly Expr[] = []): Expr[] {
  return formulasOf(model, roles, reach).map(({ expr }) => expr);
}

/** For a message: "the invariant TypeOK", "the view". */
export function describeFormula({ role, name }: ModelFormula): string {
  return name === undefined ? NOUNS[role] : `${NOUNS[role]} ${name}`;
}
