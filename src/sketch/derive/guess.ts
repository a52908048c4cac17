/** A type for a hole whose values nothing else in the spec tells of, such as what it adds to a set that starts empty. */
import type { ModelTypes } from "../../tla/types/model-types.js";
import {
  INTEGER,
  isStringAtom,
  mapType,
  NOTHING,
  sequenceType,
  setType,
  type Type,
  typeOf,
  union,
} from "../../tla/types/type.js";
import type { Site } from "../holes/sites.js";
import { localsOf } from "./locality.js";

/** What is unknown, or only ever a Nil, is taken to hold the action's parameters, or else integers. */
export function guessType(known: Type, { scope }: Site, types: ModelTypes): Type {
  const locals = localsOf(scope)
    .map((local) => types.locals.get(local) ?? NOTHING)
    .filter((type) => type !== NOTHING);
  const modelValues = locals.flatMap(({ atoms }) => atoms).filter((atom) => !isStringAtom(atom));
  const guess = union(locals[0] ?? INTEGER, typeOf({ atoms: modelValues }));
  const complete = (type: Type): Type => {
    const { element, item, map, atoms } = type;
    if (element) return union(type, setType(complete(element)));
    if (item) return union(type, sequenceType(complete(item)));
    if (map) return union(type, mapType(map.key, complete(map.value)));
    const isNil = atoms.length === 1 && !isStringAtom(atoms[0]) && type === typeOf({ atoms });
    return type === NOTHING || (isNil && locals.length > 0) ? union(type, guess) : type;
  };
  return complete(known);
}
