/** Types the grammars in one model: to refuse productions of the wrong type, and to prove others total. */
import { InputError } from "../../tla/diagnostic.js";
import type { Model } from "../../tla/model/model.js";
import type { Expr } from "../../tla/semantics/ir.js";
import { textOf } from "../../tla/source.js";
import { printExpression } from "../../tla/syntax/print.js";
import type { Known } from "../../tla/types/inference.js";
import { type Assessment, joinKnown, ModelTypes } from "../../tla/types/model-types.js";
import { formatType } from "../../tla/types/notation.js";
import { contradicts, isNil, isOpen, sameType, type Type, UNKNOWN } from "../../tla/types/type.js";
import { joinTypes } from "../../tla/types/unifier.js";
import type { HoleRequest } from "../holes-file/holes-file.js";
import type { Draft, DraftInstance } from "./draft.js";
import type { Resolved } from "./resolve.js";
import type { Alternative, Variant } from "./specialise.js";

const UNSEEN: Known = { type: UNKNOWN, total: true };

/** By draft. `conditions` are the pre-holes. */
export function typeGrammars(
  drafts: readonly Draft[],
  instance: number,
  model: Model,
  requests: readonly HoleRequest[],
  conditions: ReadonlySet<number>,
): Typing[] {
  const types = new ModelTypes(model);
  const typings = drafts.map((draft) => new Typing(draft, draft.instances[instance], types));
  typings.forEach((typing, i) => {
    typing.update();
    for (const hole of drafts[i].holes) typing.checkResult(requests[hole], types.place(hole), conditions.has(hole));
  });
  // What a hole gives reaches the variables, and through them the other holes.
  do {
    typings.forEach((typing, i) => {
      for (const hole of drafts[i].holes) types.fill(hole, typing.typeOf(drafts[i].variants[0]));
    });
  } while (typings.filter((typing) => typing.update()).length > 0);
  for (const [i, typing] of typings.entries()) if (!requests[drafts[i].holes[0]].rules?.derived) typing.checkOperands();
  return typings;
}

/** The least types of one grammar's non-terminals that cover all their productions. */
export class Typing {
  private readonly results = new Map<Variant, Type>();
  private readonly bound = new Map<Variant, readonly Known[]>();
  private readonly assessments = new Map<Alternative, Assessment>();
  private readonly users = new Map<Variant, Alternative[]>();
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
    return this.results.get(variant) ?? UNKNOWN;
  }

  isTotal(alternative: Alternative): boolean {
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
    if (this.basis?.every((type, i) => sameType(type, basis[i]))) return false;
    this.basis = basis;
    const stale = new Set([...instance.productions.keys()].reverse());
    for (const alternative of stale) {
      stale.delete(alternative);
      for (const affected of this.reassess(alternative)) stale.add(affected);
    }
    return true;
  }

  /** Returns the productions that the outcome bears on. */
  private reassess(alternative: Alternative): Alternative[] {
    const { head, operands } = alternative;
    const assessment = this.assessWith(alternative, this.operandTypes(alternative));
    this.assessments.set(alternative, assessment);
    const affected: Alternative[] = [];
    const type = joinTypes(this.typeOf(head), assessment.type);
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

  private operandTypes({ operands }: Alternative): Type[] {
    return operands.map((operand) => this.typeOf(operand));
  }

  private assessWith(alternative: Alternative, operands: readonly Type[]): Assessment {
    const { expr, facts, bound } = this.instance.productions.get(alternative) as Resolved;
    const known = [...this.inputs, ...this.boundOf(alternative.head)];
    const locals = [...this.instance.inputs, ...bound].map((local, i) => [local, known[i]] as const);
    return this.types.assess(expr, new Map(locals.filter(([local]) => facts.locals.has(local))), operands);
  }

  /** The production as it is, and with each production of an operand that mixes types, which is then the `culprit`. */
  private casesOf(alternative: Alternative): { culprit: Alternative; assessment: Assessment }[] {
    const operands = this.operandTypes(alternative);
    const cases = [{ culprit: alternative, assessment: this.assessments.get(alternative) as Assessment }];
    operands.forEach(({ kind }, slot) => {
      for (const culprit of kind === "any" ? sourcesOf(alternative.operands[slot]) : []) {
        const { type } = this.assessments.get(culprit) as Assessment;
        if (isNil(type)) continue;
        cases.push({ culprit, assessment: this.assessWith(alternative, operands.with(slot, type)) });
      }
    });
    return cases;
  }

  /** Refuses a production of the start that does not fit the hole's place or its declared type. */
  checkResult({ name, type: declared, rules }: HoleRequest, place: Type, isCondition: boolean): void {
    if (declared && contradicts(declared.type, place)) {
      const message = `The type of ${name} is given as ${formatType(declared.type)}, but its place needs ${formatType(place)}.`;
      throw new InputError("wrong-type", message, declared.span, "Correct the type, or leave it out.");
    }
    if (rules?.derived) return;
    const needOf = (type: Type): string | undefined => {
      if (declared && contradicts(declared.type, type)) return `has the type ${formatType(declared.type)}`;
      if (isCondition) return isOpen(type.kind) || type.kind === "boolean" ? undefined : "is a condition, of type Bool";
      let clashes = false;
      joinTypes(place, type, () => {
        clashes = true;
      });
      return clashes ? `stands where ${formatType(place)} is needed` : undefined;
    };
    for (const alternative of sourcesOf(this.draft.variants[0]).sort((a, b) => a.slots.length - b.slots.length)) {
      for (const { culprit, assessment } of this.casesOf(alternative)) {
        const need = needOf(assessment.type);
        if (need === undefined) continue;
        const found = `${quote(alternative, culprit)} has the type ${formatType(assessment.type)}`;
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
        const types = `has the type ${formatType(clash.found)}, where ${formatType(clash.wanted)} is needed`;
        const message = `In ${quote(alternative, culprit)}, \`${textOf(clash.span)}\` ${types}.`;
        throw wrongType(message, culprit === alternative ? clash : culprit.template);
      }
    }
  }
}

/** The productions of a non-terminal, with those of the non-terminals that it stands for in place of its units. */
function sourcesOf(start: Variant): Alternative[] {
  const variants = new Set([start]);
  const sources: Alternative[] = [];
  for (const { alternatives } of variants) {
    for (const alternative of alternatives) {
      if (alternative.slots[0]?.node === alternative.template) variants.add(alternative.operands[0]);
      else sources.push(alternative);
    }
  }
  return sources;
}

function quote(alternative: Alternative, culprit: Alternative): string {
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
