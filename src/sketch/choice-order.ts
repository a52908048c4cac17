/**
 * TLC's CHOOSE orders strings and fields by where the text first has them. The search goes by the text of the sketch,
 * so an answer that changes this order may behave otherwise once it is written in.
 */
import { type Diagnostic, diagnostic } from "../tla/diagnostic.js";
import type { Modules } from "../tla/semantics/modules.js";
import type { Source } from "../tla/source.js";
import { parseModule } from "../tla/syntax/parse/parse.js";
import type { ModelSorts } from "../tla/types/sorts/model-sorts.js";
import { isStringAtom, NOTHING, partsOf, type Sort } from "../tla/types/sorts/sort.js";
import { nodesReached } from "./reach.js";

/** `completed` has a source for each of the modules, in their order. */
export function choiceWarnings(modules: Modules, completed: readonly Source[], sorts: ModelSorts): Diagnostic[] {
  const choices = nodesReached(sorts.formulas).flatMap((node) => {
    if (node.kind !== "binding" || node.op !== "choose") return [];
    const words = new Set(node.binders[0].locals.flatMap((local) => wordsIn(sorts.locals.get(local) ?? NOTHING)));
    return words.size > 1 ? [{ words, span: node.span }] : [];
  });
  if (choices.length === 0) return [];
  const written = [...modules.byName.values()];
  const filled = written.map((it, i) => (completed[i] === it.span.source ? it : parseModule(completed[i])));
  const [before, after] = [written, filled].map((all) => new Set(all.flatMap(({ identifiers }) => identifiers)));
  const changed = choices.find(({ words }) => {
    const orderIn = (names: Set<string>) => [...names].filter((it) => words.has(it) && before.has(it) && after.has(it));
    return `${orderIn(before)}` !== `${orderIn(after)}`;
  });
  if (changed === undefined) return [];
  const message =
    "The answer changes the order in which strings first appear, so this CHOOSE may now pick another value.";
  const hint = "The answer was checked again from its text. To keep the order, name the strings above the actions.";
  return [diagnostic("choice-order", message, changed.span, hint)];
}

function wordsIn(sort: Sort): string[] {
  const strings = sort.atoms.filter(isStringAtom).map((atom) => atom.slice(1));
  return [...strings, ...sort.rows.flatMap(({ fields = [] }) => fields), ...partsOf(sort).flatMap(wordsIn)];
}
