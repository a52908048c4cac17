/** Goes through a set in TLC's order, without building it if it is too large. */

import { domainOf, functionOn } from "./functions.js";
import { itemsOf, MAX_SET_SIZE } from "./heap.js";
import { Form } from "./inspect.js";
import { elementsOf, orderedSet } from "./sets.js";
import { isSymbolic, sizeOf, sizeToList } from "./symbolic.js";
import type { Value } from "./value.js";

/** It gives up after as many elements as a set may have. */
export function enumerate(set: Value): Iterable<Value> {
  const [form, a, b] = isSymbolic(set) && Number.isFinite(sizeOf(set)) ? itemsOf(set) : [];
  if (form === Form.subsets) return bounded(subsets(elementsOf(a)), set);
  if (form === Form.functions)
    return bounded(
      functions(
        a,
        elementsOf(a).map(() => b),
      ),
      set,
    );
  return form === Form.product ? bounded(functions(domainOf(a), itemsOf(a)), set) : elementsOf(set);
}

function* bounded(elements: Iterable<Value>, set: Value): Generator<Value> {
  let count = 0;
  for (const element of elements) yield ++count > MAX_SET_SIZE ? sizeToList(set) : element;
}

function* subsets(elements: readonly Value[]): Generator<Value> {
  function* extend(chosen: readonly Value[], from: number, missing: number): Generator<Value> {
    if (missing === 0) yield orderedSet(chosen);
    for (let i = from; missing > 0 && i + missing <= elements.length; i++)
      yield* extend([...chosen, elements[i]], i + 1, missing - 1);
  }
  for (let size = 0; size <= elements.length; size++) yield* extend([], 0, size);
}

function* functions(domain: Value, ranges: readonly Value[], items: readonly Value[] = []): Generator<Value> {
  if (items.length === ranges.length) yield functionOn(domain, items);
  else for (const item of enumerate(ranges[items.length])) yield* functions(domain, ranges, [...items, item]);
}
