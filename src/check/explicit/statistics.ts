/** What a spec can ask of the search through TLCGet and Trace. */
import type { Host } from "../../tla/eval/machine.js";
import { functionOf } from "../../tla/values/functions.js";
import { stringValue } from "../../tla/values/names.js";
import { booleanValue, MAX_INTEGER } from "../../tla/values/scalars.js";
import type { Value } from "../../tla/values/value.js";
import type { Explorer } from "./explorer.js";

function record(fields: Readonly<Record<string, Value>>): Value {
  return functionOf(Object.entries(fields).map(([name, value]) => [stringValue(name), value]));
}

/** Without an explorer, the search has not begun. */
export function hostOf(checkDeadlock: boolean, explorer?: Explorer): Host {
  const started = Date.now();
  const figures = (): Record<string, Value> => ({
    distinct: explorer?.store.size ?? 0,
    generated: Math.min(explorer?.generated ?? 0, MAX_INTEGER),
    queue: explorer ? explorer.store.size - explorer.from - 1 : 0,
    diameter: explorer?.store.depthOf(explorer.store.size - 1) ?? 0,
    duration: Math.floor((Date.now() - started) / 1000),
  });
  return {
    behaviour: () => explorer?.path() ?? [],
    exit() {
      if (explorer) explorer.mustExit = true;
    },
    statistic(name, ofNextState) {
      // The initial predicate is at level 0, and the state that it gives at level 1.
      if (name === "level" && explorer?.from === -1) return explorer.path().length;
      if (name === "level") return explorer ? explorer.store.depthOf(explorer.from) + (ofNextState ? 1 : 0) : 0;
      if (name === "stats") return record(figures());
      if (name === "config")
        return record({ mode: stringValue("bfs"), worker: 1, deadlock: booleanValue(checkDeadlock) });
      return new Map(Object.entries(figures())).get(name);
    },
  };
}
