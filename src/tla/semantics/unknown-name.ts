/** Explains a name that means nothing where it stands. */

import { InputError } from "../diagnostic.js";
import { STANDARD_MODULES } from "../stdlib/table.js";
import type * as ast from "../syntax/ast.js";
import { closestName } from "../syntax/spelling.js";

export function unknownName({ name, span }: ast.Name, known: readonly string[], where = ""): InputError {
  const shown = name === "-." ? "-" : name;
  if (name === "@") return new InputError("unknown-name", "@ stands outside the new value of an EXCEPT.", span);
  const home = [...STANDARD_MODULES].find(([, module]) => Object.hasOwn(module.operators, name))?.[0];
  const similar = closestName(name, known);
  const hint =
    home !== undefined
      ? `Add ${home} to EXTENDS.`
      : similar !== undefined
        ? `Did you mean ${similar}?`
        : "Declare or define it before its first use.";
  return new InputError("unknown-name", `${shown} is not defined${where}.`, span, hint);
}
