/** A module that extends the user's, and defines what TLC cannot read in a cfg. */

import { languageOperator } from "../../tla/semantics/language.js";
import type { Spec } from "../../tla/semantics/spec.js";
import { STANDARD_MODULES } from "../../tla/stdlib/table.js";
import type { Expr } from "../../tla/syntax/ast.js";
import { declaredBy, freshName } from "../../tla/syntax/binders.js";
import { printExpression } from "../../tla/syntax/print.js";
import { mapChildren, nodesOf } from "../../tla/syntax/tree.js";

const ARITHMETIC = new Set(
  ["Naturals", "Integers"].flatMap((name) => Object.keys(STANDARD_MODULES.get(name)?.operators ?? {})),
);

export class Wrapper {
  /** A module can name a model value only through a constant. These are the constants, by model value. */
  readonly modelValues = new Map<string, string>();
  private readonly definitions: string[] = [];
  private needsIntegers = false;

  /** `taken` holds every name that the spec's modules and cfgs use. */
  constructor(
    private readonly spec: Spec,
    private readonly taken: Set<string>,
  ) {}

  get isEmpty(): boolean {
    return this.definitions.length === 0;
  }

  fresh(wanted: string): string {
    const name = freshName(wanted, (it) => this.taken.has(it));
    this.taken.add(name);
    return name;
  }

  /** Returns the name that the definition got. */
  define(wanted: string, params: readonly string[], body: string): string {
    const name = this.fresh(`MC_${wanted.replace(/\W/g, "")}`);
    this.definitions.push(`${name}${params.length > 0 ? `(${params.join(", ")})` : ""} == ${body}`);
    return name;
  }

  /** A value of a cfg as an expression of this module. It tells model values from names as `resolveSpec` does. */
  value(expr: Expr): string {
    const bound = new Set(nodesOf(expr).flatMap((node) => declaredBy(node).map(({ name }) => name)));
    const translate = (node: Expr, onItsOwn: boolean): Expr => {
      const name = node.kind === "name" ? node.name : node.kind === "operator" ? node.symbol : "";
      const declared = this.spec.scope.find(name) !== undefined;
      if (node.kind === "name" && node.args.length === 0 && !languageOperator(name) && name !== "@") {
        const isModelValue = onItsOwn || !(declared || bound.has(name) || ARITHMETIC.has(name));
        if (isModelValue) return { ...node, name: this.constantFor(name) };
      }
      this.needsIntegers ||= ARITHMETIC.has(name) && !declared;
      return mapChildren(node, (child) => translate(child, onItsOwn && (node.kind === "set" || node.kind === "tuple")));
    };
    return printExpression(translate(expr, true));
  }

  text(name: string): string {
    const constants = [...this.modelValues.values()];
    return [
      `---- MODULE ${name} ----`,
      "\\* Defines what TLC cannot read in a cfg.",
      `EXTENDS ${this.spec.modules.root.name.name}${this.needsIntegers ? ", Integers" : ""}`,
      ...(constants.length > 0 ? [`CONSTANTS ${constants.join(", ")}`] : []),
      ...this.definitions,
      "====\n",
    ].join("\n");
  }

  private constantFor(modelValue: string): string {
    const constant = this.modelValues.get(modelValue) ?? this.fresh(`MC_${modelValue}`);
    this.modelValues.set(modelValue, constant);
    return constant;
  }
}
