/** A sort for a hole whose values nothing else in the spec tells of, such as what it adds to a set that starts empty. */
import type { ModelSorts } from "../../tla/types/sorts/model-sorts.js";
import {
  isStringAtom,
  join,
  mapOf,
  NOTHING,
  NUMBER,
  type Sort,
  sequenceOf,
  setOf,
  sortOf,
} from "../../tla/types/sorts/sort.js";
import type { Site } from "../holes/sites.js";
import { localsOf } from "./locality.js";

/** What is unknown, or only ever a Nil, is taken to hold the action's parameters, or else integers. */
export function guessSort(known: Sort, { scope }: Site, sorts: ModelSorts): Sort {
  const locals = localsOf(scope)
    .map((local) => sorts.locals.get(local) ?? NOTHING)
    .filter((sort) => sort !== NOTHING);
  const modelValues = locals.flatMap(({ atoms }) => atoms).filter((atom) => !isStringAtom(atom));
  const guess = join(locals[0] ?? NUMBER, sortOf({ atoms: modelValues }));
  const complete = (sort: Sort): Sort => {
    const { element, item, map, atoms } = sort;
    if (element) return join(sort, setOf(complete(element)));
    if (item) return join(sort, sequenceOf(complete(item)));
    if (map) return join(sort, mapOf(map.key, complete(map.value)));
    const isNil = atoms.length === 1 && !isStringAtom(atoms[0]) && sort === sortOf({ atoms });
    return sort === NOTHING || (isNil && locals.length > 0) ? join(sort, guess) : sort;
  };
  return complete(known);
}
