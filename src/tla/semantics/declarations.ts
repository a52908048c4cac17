/** Gives each CONSTANT and VARIABLE its meaning: a new one, or what an INSTANCE substitutes for it. */
import type * as ast from "../syntax/ast.js";
import { placeholder } from "./definitions.js";
import type { Definition, Expr, Variable } from "./ir.js";
import type { DeclarationBlock, Meaning, ModuleContext } from "./scope.js";

/** The root with what it extends, or an instantiated module with what that extends. */
export interface Instantiation {
  readonly substitute?: (declared: ast.Signature) => Expr;
  readonly substituted: Variable[];
  /** The variables that are substituted for a variable as they are. */
  readonly renamed: Set<Variable>;
  readonly resolved: Map<ast.Module | ModuleContext, ModuleContext>;
}

export function instantiationBy(substitute?: Instantiation["substitute"]): Instantiation {
  return { substitute, substituted: [], renamed: new Set(), resolved: new Map() };
}

export class Declarations {
  readonly variables: Variable[] = [];
  readonly substituted: Variable[] = [];
  readonly constants: Definition[] = [];

  declare(kind: string, names: readonly ast.Signature[], block: DeclarationBlock, within: Instantiation): void {
    for (const signature of names) {
      const { name, span } = signature;
      block.scope().requireFresh(signature);
      const value = within.substitute?.(signature);
      let meaning: Meaning;
      if (value !== undefined) {
        meaning = kind === "variables" ? this.substituteVariable(signature, value, within) : meaningOf(name, value);
      } else if (kind === "variables") {
        meaning = { kind: "variable", variable: { name, index: this.variables.length, span } };
        this.variables.push(meaning.variable);
      } else {
        meaning = { kind: "definition", definition: placeholder(signature) };
        this.constants.push(meaning.definition);
      }
      block.add(name, { meaning, span, declared: true });
    }
  }

  private substituteVariable({ name, span }: ast.Signature, value: Expr, within: Instantiation): Meaning {
    if (value.kind === "variable" && !within.renamed.has(value.variable)) {
      within.renamed.add(value.variable);
      return { kind: "variable", variable: value.variable };
    }
    const variable = { name, index: -1, span };
    within.substituted.push(variable);
    this.substituted.push(variable);
    return meaningOf(name, { kind: "substituted", variable, value, span: value.span });
  }

  /** Substituted variables take the slots after the spec's own, so this comes once all are declared. */
  numberSubstituted(): void {
    for (const [i, variable] of this.substituted.entries()) variable.index = this.variables.length + i;
  }
}

/** What a declared name means when `value` is substituted for it. */
function meaningOf(name: string, value: Expr): Meaning {
  if (value.kind === "operator" || (value.kind === "call" && value.args.length === 0)) {
    return { kind: "definition", definition: value.definition };
  }
  return { kind: "definition", definition: { name, params: [], body: value, span: value.span } };
}
