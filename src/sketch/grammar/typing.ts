/** Types the grammars in one model: to refuse productions of the wrong type, and to prove others total. */

import { InputError } from "../../tla/diagnostic.js";
import type { Expr } from "../../tla/semantics/ir.js";
import { textOf } from "../../tla/source.js";
import { printExpression } from "../../tla/syntax/print.js";
import { type Assessment, joinKnown, type Known, type ModelTypes, UNSEEN } from "../../tla/types/model-types.js";
import { contradicts } from "../../tla/types/notation.js";
import { clashes, isOnly, type Kind, kindsOf, NOTHING, partsOf, type Type, union } from "../../tla/types/type.js";
import type { Placement } from "../holes/placement.js";
import type { HoleRequest } from "../holes-file/holes-file.js";
import type { Draft, DraftInstance } from "./draft.js";
import type { ResolvedProduction } from "./resolve.js";
import type { Variant, VariantProduction } from "./specialise.js";

/** By draft. */
export function typeGrammars(
  drafts: readonly Draft[],
  instance: number,
  types: ModelTypes,
  requests: readonly HoleRequest[],
  placement: Placement,
): Typing[] {
  const conditions = placement.conditions();
  const typings = drafts.map((draft) => new Typing(draft, draft.instances[instance], types));
  typings.forEach((typing, i) => {
    typing.update();
    for (const hole of drafts[i].holes)
      typing.checkResult(requests[hole], placement.isInTuple(hole) ? NOTHING : types.place(hole), conditions.has(hole));
  });
  // What a hole gives reaches the variables, and through them the other holes.
  do {
    types.fill(
      drafts.flatMap(({ holes, variants }, i) => holes.map((hole) => [hole, typings[i].typeOf(variants[0])] as const)),
    );
  } while (typings.filter((typing) => typing.update()).length > 0);
  for (const [i, typing] of typings.entries()) if (!requests[drafts[i].holes[0]].rules?.derived) typing.checkOperands();
  return typings;
}

/** The least types of one grammar's non-terminals that cover all their productions. */
export class Typing {
  private readonly results = new Map<Variant, Type>();
  private readonly bound = new Map<Variant, readonly Known[]>();
  private readonly assessments = new Map<VariantProduction, Assessment>();
  private readonly users = new Map<Variant, VariantProduction[]>();
  private inputs: readonly Known[] = [];
  /** The types of the variables and inputs that the assessments rest on. */
  private basis?: readonly Type[];

  constructor(
    private readonly draft: Draft,
    private readonly instance: DraftInstance,
    private readonly types: ModelTypes,
  ) {
    for (const variant of draft.variants) this.users.set(variant, []);
    for (const user of instance.productions.keys()) for (const it of user.operands) this.users.get(it)?.push(user);
  }

  typeOf(variant: Variant): Type {
    return this.results.get(variant) ?? NOTHING;
  }

  /** Whether it is proved that all its expressions are of this kind, where they have a value. */
  isOnly(variant: Variant, kind: Kind): boolean {
    return this.types.isSound && this.typeOf(variant) !== NOTHING && isOnly(this.typeOf(variant), kind);
  }

  isTotal(alternative: VariantProduction): boolean {
    return this.assessments.get(alternative)?.total === true;
  }

  /** Types an expression that stands in the hole. */
  assess(expr: Expr): Assessment {
    return this.types.assess(expr, new Map(this.instance.inputs.map((local, i) => [local, this.inputs[i]])));
  }

  /** Catches up with the model's types. Says whether they had changed. */
  update(): boolean {
    const { draft, instance, types } = this;
    this.inputs = instance.inputs.map((_, i) => types.argument(draft.holes, i));
    const basis = [...draft.variables.map((index) => types.variable(index)), ...this.inputs.map(({ type }) => type)];
    if (this.basis?.every((type, i) => type === basis[i])) return false;
    this.basis = basis;
    const stale = new Set([...instance.productions.keys()].reverse());
    for (const alternative of stale) {
      stale.delete(alternative);
      for (const affected of this.reassess(alternative)) stale.add(affected);
    }
    return true;
  }

  /** Returns the productions that the outcome bears on. */
  private reassess(alternative: VariantProduction): VariantProduction[] {
    const { head, operands } = alternative;
    const assessment = this.assessWith(alternative, this.operandTypes(alternative));
    this.assessments.set(alternative, assessment);
    const affected: VariantProduction[] = [];
    const type = union(this.typeOf(head), assessment.type);
    if (type !== this.typeOf(head)) affected.push(...(this.users.get(head) ?? []));
    this.results.set(head, type);
    operands.forEach((operand, slot) => {
      const before = this.boundOf(operand);
      const after = before.map((known, i) => joinKnown(known, assessment.given[slot]?.[i]));
      this.bound.set(operand, after);
      if (after.some((known, i) => known !== before[i])) affected.push(...operand.alternatives);
    });
    return affected;
  }

  private boundOf(variant: Variant): readonly Known[] {
    return this.bound.get(variant) ?? variant.bound.map(() => UNSEEN);
  }

  private operandTypes({ operands }: VariantProduction): Type[] {
    return operands.map((operand) => this.typeOf(operand));
  }

  private assessWith(alternative: VariantProduction, operands: readonly Type[]): Assessment {
    const { expr, facts, bound } = this.instance.productions.get(alternative) as ResolvedProduction;
    const known = [...this.inputs, ...this.boundOf(alternative.head)];
    const locals = [...this.instance.inputs, ...bound].map((local, i) => [local, known[i]] as const);
    return this.types.assess(expr, new Map(locals.filter(([local]) => facts.locals.has(local))), operands);
  }

  /** The production as it is, and with each production of an operand that mixes types, which is then the `culprit`. */
  private casesOf(alternative: VariantProduction): { culprit: VariantProduction; assessment: Assessment }[] {
    const operands = this.operandTypes(alternative);
    const cases = [{ culprit: alternative, assessment: this.assessments.get(alternative) as Assessment }];
    operands.forEach((operand, slot) => {
      for (const culprit of isUnion(operand) ? sourcesOf(alternative.operands[slot]) : []) {
        const { type } = this.assessments.get(culprit) as Assessment;
        if (isOnly(type, "modelValue") && type.atoms.length === 1) continue;
        cases.push({ culprit, assessment: this.assessWith(alternative, operands.with(slot, type)) });
      }
    });
    return cases;
  }

  /** Refuses a production of the start that does not fit the hole's place or its declared type. */
  checkResult({ name, type: declared, rules }: HoleRequest, place: Type, isCondition: boolean): void {
    if (declared && contradicts(declared.notation, place)) {
      const message = `The type of ${name} is given as ${declared.text}, but its place needs ${this.types.format(place)}.`;
      throw new InputError("wrong-type", message, declared.span, "Correct the type, or leave it out.");
    }
    if (rules?.derived) return;
    const needOf = (type: Type): string | undefined => {
      if (declared && contradicts(declared.notation, type)) return `has the type ${declared.text}`;
      if (isCondition) return type.any || type.boolean || type === NOTHING ? undefined : "is a condition, of type Bool";
      return clashes(place, type) ? `stands where ${this.types.format(place)} is needed` : undefined;
    };
    for (const alternative of sourcesOf(this.draft.variants[0]).sort((a, b) => a.slots.length - b.slots.length)) {
      for (const { culprit, assessment } of this.casesOf(alternative)) {
        const need = needOf(assessment.type);
        if (need === undefined) continue;
        const found = `${quote(alternative, culprit)} has the type ${this.types.format(assessment.type)}`;
        const { variants } = this.draft;
        const unreached = rules?.list().find((rule) => variants.every((variant) => variant.name !== rule.name));
        const hint =
          unreached &&
          `The first non-terminal, ${variants[0].name}, is the start. If ${unreached.name} should be, put it first.`;
        throw wrongType(`${found}, but the hole ${name} ${need}.`, culprit.template, hint);
      }
    }
  }

  /** Refuses a production that gives an operator an operand of the wrong type. */
  checkOperands(): void {
    for (const alternative of this.instance.productions.keys()) {
      for (const { culprit, assessment } of this.casesOf(alternative)) {
        const { clash } = assessment;
        if (clash === undefined) continue;
        const types = `has the type ${this.types.format(clash.found)}, where ${this.types.format(clash.wanted)} is needed`;
        const message = `In ${quote(alternative, culprit)}, \`${textOf(clash.span)}\` ${types}.`;
        throw wrongType(message, culprit === alternative ? clash : culprit.template);
      }
    }
  }
}

function isUnion(type: Type): boolean {
  return kindsOf(type).length > 1 || partsOf(type).some(isUnion);
}

/** The productions of a non-terminal, with those of the non-terminals that it stands for in place of its units. */
function sourcesOf(start: Variant): VariantProduction[] {
  const variants = new Set([start]);
  const sources: VariantProduction[] = [];
  for (const { alternatives } of variants) {
    for (const alternative of alternatives) {
      if (alternative.slots[0]?.node === alternative.template) variants.add(alternative.operands[0]);
      else sources.push(alternative);
    }
  }
  return sources;
}

function quote(alternative: VariantProduction, culprit: VariantProduction): string {
  const text = `\`${printExpression(alternative.template)}\``;
  return culprit === alternative ? text : `${text} with \`${printExpression(culprit.template)}\` in it`;
}

function wrongType(
  message: string,
  { span }: Pick<Expr, "span">,
  hint = "Remove the production, or move it to a non-terminal of its type.",
): InputError {
  return new InputError("wrong-type", message, span, hint);
}
