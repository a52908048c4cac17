/** Explains a name that means nothing where it stands. */

import { InputError } from "../diagnostic.js";
import type { Source } from "../source.js";
import { STANDARD_MODULES } from "../stdlib/table.js";
import type * as ast from "../syntax/ast.js";
import { closestName } from "../syntax/spelling.js";

export function unknownName({ name, span }: ast.Name, known: readonly string[], where = ""): InputError {
  const shown = name === "-." ? "-" : name;
  if (name === "@") return new InputError("unknown-name", "@ stands outside the new value of an EXCEPT.", span);
  const home = [...STANDARD_MODULES].find(([, module]) => Object.hasOwn(module.operators, name))?.[0];
  const pending = home === undefined && untranslated({ name: shown, span }, span.source);
  if (pending) return pending;
  const similar = closestName(name, known);
  const hint =
    home !== undefined
      ? `Add ${home} to EXTENDS.`
      : similar !== undefined
        ? `Did you mean ${similar}?`
        : "Declare or define it before its first use.";
  return new InputError("unknown-name", `${shown} is not defined${where}.`, span, hint);
}

/** The error for an unknown name, if `module` has a PlusCal algorithm whose translation is missing or empty. */
export function untranslated({ name, span }: ast.Name, module: Source): InputError | undefined {
  // Every translation defines Init.
  if (!/--(fair\s+)?algorithm\s/.test(module.text) || /^Init\s*(==|≜)/m.test(module.text)) return undefined;
  const message = `${name} is not defined, and the PlusCal algorithm of ${module.file} has no translation.`;
  const hint = `Translate it in your editor, or with java -cp tla2tools.jar pcal.trans -nocfg ${module.file}`;
  return new InputError("unknown-name", message, span, hint);
}
