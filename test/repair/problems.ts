/** Specs to repair, given as text. */

import { predicateOf } from "../../src/library/stages/inputs.js";
import { EditSpace } from "../../src/repair/mutations/edit-space.js";
import { protectedIn } from "../../src/repair/mutations/protected.js";
import { placesOf } from "../../src/repair/places.js";
import { ResolvedText } from "../../src/sketch/holes/next-places.js";
import { Roles } from "../../src/tla/roles/roles.js";
import { loadModules } from "../../src/tla/semantics/modules.js";
import { parseConfig } from "../../src/tla/syntax/config/parse.js";
import { ModelTypes } from "../../src/tla/types/model-types.js";
import { moduleText } from "../models.js";

export function problemOf(body, cfg = "INIT Init NEXT Next", { others = {}, actions = undefined, reach = [] } = {}) {
  const sources = Object.entries(others).map(([name, text]) => ({ file: `${name}.tla`, text: moduleText(text, name) }));
  const modules = loadModules({ file: "M.tla", text: moduleText(`EXTENDS Naturals\n${body}`) }, { sources });
  const config = parseConfig({ file: "M.cfg", text: cfg });
  const resolved = new ResolvedText(modules, config);
  const fixed = protectedIn(
    [resolved.model],
    reach.map((text) => predicateOf(text, resolved.model)),
  );
  const places = placesOf(resolved, { modules: [...modules.byName.values()], fixed, actions });
  return {
    modules,
    config,
    resolved,
    places,
    editSpace: new EditSpace(resolved, new Roles(resolved.model, new ModelTypes(resolved.model))),
  };
}

/** A lock whose `Take` has `guard`. It is right with `holder = {}`. */
export const lockWith = (guard, release = "holder \\ {n}") => `CONSTANT Node
VARIABLE holder
Init == holder = {}
Take(n) == ${guard === "" ? "" : `/\\ ${guard}\n           `}/\\ holder' = holder \\cup {n}
Give(n) == /\\ n \\in holder
           /\\ holder' = ${release}
Next == \\E n \\in Node : Take(n) \\/ Give(n)
Spec == Init /\\ [][Next]_holder /\\ \\A n \\in Node : WF_holder(Give(n))
Mutex == \\A a, b \\in holder : a = b
Freed == []<>(holder = {})`;

export const LOCK_CONFIG = "SPECIFICATION Spec CONSTANT Node = {n1, n2} INVARIANT Mutex PROPERTY Freed";
