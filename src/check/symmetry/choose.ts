/** Decides which symmetry a search uses: the cfg's, where that is sound, or else one that can be proved. */
import { cached } from "../../tla/cached.js";
import { type Diagnostic, diagnostic, InputError } from "../../tla/diagnostic.js";
import type { Evaluator } from "../../tla/eval/evaluator.js";
import { close, openFully, type Part, whole } from "../../tla/model/closure.js";
import type { Model } from "../../tla/model/model.js";
import type { Definition, Expr } from "../../tla/semantics/ir.js";
import { entriesOf, isFunction } from "../../tla/values/functions.js";
import { itemsOf, kindOf, SET } from "../../tla/values/heap.js";
import { brief } from "../../tla/values/inspect.js";
import { isModelValue } from "../../tla/values/names.js";
import { FAILED, type Value } from "../../tla/values/value.js";
import { isOrderFree, searchFormulasOf } from "../explicit/plan.js";
import { Group, type Permutation, requireGroupSize } from "./group.js";
import { constantValue, SymmetryProof } from "./proof.js";

export interface Symmetry {
  readonly group: Group;
  /** It is the cfg's, so states that it maps to each other count as one. Otherwise every state counts. */
  readonly declared: boolean;
  /** The whole model is proved to respect it. */
  readonly proved: boolean;
}

/** Past this size, trying the permutations on each state costs more than it tends to save. */
const MAX_INFERRED_SIZE = 720;

const symmetriesOf = cached((model: Model) => new Symmetries(model));

/**
 * The declared group, unless it could give a wrong verdict. As in TLC, the user vouches for their own text where only
 * safety is checked. Fillings and `sought` predicates must be symmetric. For liveness the quotient keeps cycles apart
 * only if each fairness condition and each predicate of the properties is symmetric on its own, which
 * `\A n : WF_v(A(n))` is not.
 */
export function soundSymmetry(
  model: Model,
  fillings: readonly Definition[],
  sought: readonly Expr[] = [],
): Group | undefined {
  return symmetriesOf(model).declared([...fillings.map(({ body }) => body), ...sought])?.group;
}

export function symmetryFor(
  model: Model,
  fillings: readonly Definition[],
  sought: readonly Expr[],
  infer: boolean,
): Symmetry | undefined {
  const further = [...fillings.map(({ body }) => body), ...sought];
  return symmetriesOf(model).declared(further) ?? (infer ? symmetriesOf(model).inferred(further) : undefined);
}

/** The warning of a check that goes without the cfg's SYMMETRY. */
export function symmetryDropped({ span }: Expr): Diagnostic {
  const message =
    "SYMMETRY was not used: a fairness condition, a temporal property, a filled hole or a predicate to reach may tell " +
    "the model values apart. The count is of all states.";
  return diagnostic("symmetry-dropped", message, span);
}

class Symmetries {
  private readonly ofConfig?: { readonly proof: SymmetryProof; readonly sound: boolean; readonly proved: boolean };
  /** For each constant set of model values that the model is proved not to tell apart. */
  private sets?: { readonly members: readonly Value[]; readonly proof: SymmetryProof }[];
  private readonly products = new Map<string, Group>();

  constructor(private readonly model: Model) {
    const { symmetry, temporalProperties, behaviours, view } = model;
    if (symmetry === undefined) return;
    const proof = new SymmetryProof(declaredGroup(symmetry, model.evaluator), model);
    const unproved = searchFormulasOf(model).filter((expr) => !proof.respects(expr));
    const irrelevant = [behaviours?.init, ...[...model.invariants, ...model.initialProperties].map(({ expr }) => expr)];
    const sound =
      temporalProperties.length === 0 || (view === undefined && unproved.every((expr) => irrelevant.includes(expr)));
    this.ofConfig = { proof, sound, proved: unproved.length === 0 };
  }

  declared(further: readonly Expr[]): Symmetry | undefined {
    const { proof, sound, proved = false } = this.ofConfig ?? {};
    return proof && sound && further.every((expr) => proof.respects(expr))
      ? { group: proof.group, declared: true, proved }
      : undefined;
  }

  inferred(further: readonly Expr[]): Symmetry | undefined {
    const { evaluator } = this.model;
    this.sets ??= this.symmetricSets();
    if (evaluator.hidFailure) return undefined;
    evaluator.looksPastWitnesses = this.sets.length > 0;
    const chosen: (readonly Value[])[] = [];
    let size = 1;
    for (const { members, proof } of this.sets) {
      const overlaps = chosen.some((other) => other.some((value) => members.includes(value)));
      if (overlaps || size * proof.group.size > MAX_INFERRED_SIZE || !further.every((expr) => proof.respects(expr)))
        continue;
      chosen.push(members);
      size *= proof.group.size;
    }
    if (chosen.length === 0) return undefined;
    const key = chosen.join(";");
    if (!this.products.has(key)) this.products.set(key, new Group(chosen.flatMap(swapsOf)));
    return { group: this.products.get(key) as Group, declared: false, proved: true };
  }

  private symmetricSets(): NonNullable<Symmetries["sets"]> {
    const { model } = this;
    const formulas = searchFormulasOf(model);
    if (!isOrderFree(model, [])) return [];
    return model.spec.constants.flatMap((definition) => {
      const set =
        definition.params.length > 0
          ? FAILED
          : constantValue({ kind: "call", definition, args: [], span: definition.span }, model);
      const members = set !== FAILED && kindOf(set) === SET ? itemsOf(set).filter(isModelValue) : [];
      if (members.length < 2 || factorial(members.length) > MAX_INFERRED_SIZE) return [];
      const proof = new SymmetryProof(new Group(swapsOf(members)), model);
      return formulas.every((expr) => proof.respects(expr)) ? [{ members, proof }] : [];
    });
  }
}

/** Swaps that generate every permutation of some values. */
function swapsOf([first, ...others]: readonly Value[]): Permutation[] {
  return others.map(
    (other) =>
      new Map([
        [first, other],
        [other, first],
      ]),
  );
}

/** The group of the cfg's SYMMETRY. */
function declaredGroup(symmetry: Expr, evaluator: Evaluator): Group {
  const { span } = symmetry;
  const refuse = (what: Value) =>
    new InputError(
      "bad-symmetry",
      `SYMMETRY needs a set of permutations of model values, but it has ${brief(what)}.`,
      span,
      "Define it as Permutations(S), for a set S of model values.",
    );
  const generatorsOf = (part: Part): Permutation[] => {
    const { expr, around } = openFully(part);
    const operands = expr.kind === "builtin" ? expr.args.map((arg) => ({ expr: arg, around })) : [];
    if (expr.kind === "builtin" && expr.name === "\\cup") return operands.flatMap(generatorsOf);
    // Swaps generate Permutations(S), so that set, which may be far over the limit, need not be built.
    if (expr.kind === "builtin" && expr.name === "Permutations") {
      const set = evaluator.evaluate(close(operands[0]));
      if (kindOf(set) === SET && itemsOf(set).every(isModelValue)) {
        requireGroupSize(factorial(itemsOf(set).length), span);
        return swapsOf(itemsOf(set));
      }
    }
    const permutations = evaluator.evaluate(close(part));
    if (kindOf(permutations) !== SET) throw refuse(permutations);
    requireGroupSize(itemsOf(permutations).length, span);
    return itemsOf(permutations).map((permutation) => {
      const mapping = new Map(isFunction(permutation) ? entriesOf(permutation) : [[permutation, FAILED]]);
      const images = new Set(mapping.values());
      if (![...mapping.keys()].every((key) => isModelValue(key) && images.has(key))) throw refuse(permutation);
      return mapping;
    });
  };
  return new Group(generatorsOf(whole(symmetry)), span);
}

function factorial(count: number): number {
  let product = 1;
  for (let factor = 2; factor <= count; factor++) product *= factor;
  return product;
}
