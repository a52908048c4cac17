/** Collects the names of a module or a LET while its units are resolved. */
import type { Definition } from "./ir.js";
import { type Entry, type ModuleContext, Scope } from "./scope.js";

/** Where the units of a module or a LET put their names. */
export interface Block {
  scope(): Scope;
  add(name: string, entry: Entry): void;
  /** Announced by RECURSIVE and not yet defined. */
  readonly announced: Map<string, Definition>;
}

export function moduleBlock(context: ModuleContext): Block {
  const add = (name: string, entry: Entry) => {
    const earlier = context.entries.get(name);
    if (earlier === undefined) context.entries.set(name, { ...entry, position: context.entries.size });
    else if (earlier.local && !entry.local) context.entries.set(name, { ...earlier, local: false });
  };
  return { scope: () => new Scope(context), add, announced: new Map() };
}

/** A name that arrives twice keeps its first meaning, as in SANY. */
export function importAll(from: ModuleContext, block: Block, wanted: (entry: Entry) => boolean): void {
  for (const [name, entry] of from.entries) if (wanted(entry)) block.add(name, entry);
}
