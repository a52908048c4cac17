/** Whether TLC can evaluate the operators of the CommunityModules that a model uses. */

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Diagnostic } from "../../tla/diagnostic.js";
import { diagnostic } from "../../tla/diagnostic.js";
import { expressionsOf } from "../../tla/model/formulas.js";
import type { Model } from "../../tla/model/model.js";
import type { ExprOf } from "../../tla/semantics/ir.js";
import { reachableNodes } from "../../tla/semantics/ir.js";
import { operatorOf } from "../../tla/stdlib/table.js";

/** The manifest of tla2tools.jar puts these on the class path, from its own folder. */
const JARS = ["CommunityModules-deps.jar", "CommunityModules.jar"];

export const OVERRIDES_HINT = `Put ${JARS[0]} beside tla2tools.jar. It comes with the VS Code extension.`;

export function hasOverrides(jar: string): boolean {
  return JARS.some((name) => existsSync(join(dirname(jar), name)));
}

export function operatorsUsedBy(model: Model): ExprOf<"builtin">[] {
  const roots = [...expressionsOf(model), ...model.spec.assumptions.map(({ body }) => body)];
  return [...reachableNodes(roots)].filter((node) => node.kind === "builtin");
}

/** The first operator for which TLC needs Java code. The modules that come with Scythe define in TLA+ all that can be. */
export function missingOverride(model: Model): Diagnostic | undefined {
  const needsJava = ({ name }: ExprOf<"builtin">) => {
    const { javaOnly, redefined, module = "" } = operatorOf(name);
    return javaOnly || (redefined && !model.spec.modules.shipped.has(module));
  };
  const use = operatorsUsedBy(model).find(needsJava);
  const message = use && `TLC needs the Java code of the CommunityModules for ${operatorOf(use.name).name}.`;
  return message ? diagnostic("needs-overrides", message, use.span, OVERRIDES_HINT) : undefined;
}
