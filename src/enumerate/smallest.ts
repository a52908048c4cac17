/** The first few completions of some grammars, with no reduction and no pruning. */
import type { Grammar, NonTerminal, Term } from "../sketch/grammar/grammar.js";

/** At most `count` choices of a term from each grammar, small ones first. `isComplete` says that there are no others. */
export function smallestCompletions(grammars: readonly Grammar[], count: number) {
  const sizeOf = (terms: readonly Term[]) => terms.reduce((sum, { size }) => sum + size, 0);
  // One more than is wanted is kept at each step, so a list that is cut short stays too long to the end.
  const rowsOf = (lists: readonly (readonly Term[])[]) =>
    lists.reduce<Term[][]>(
      (rows, list) =>
        rows
          .flatMap((row) => list.map((term) => [...row, term]))
          .sort((a, b) => sizeOf(a) - sizeOf(b))
          .slice(0, count + 1),
      [[]],
    );
  const termsOf = ({ nonTerminals }: Grammar): Term[] => {
    const terms = new Map<NonTerminal, Term[]>();
    const total = () => [...terms.values()].flat().length;
    for (let before = -1; before < total(); ) {
      before = total();
      for (const head of nonTerminals) {
        const all = head.productions.flatMap((production) =>
          rowsOf(production.slots.map(({ nonTerminal }) => terms.get(nonTerminal) ?? [])).map((operands) => ({
            production,
            operands,
            size: sizeOf(operands) + Number(!production.unit) + (head.weight ?? 0),
          })),
        );
        terms.set(head, all.sort((a, b) => a.size - b.size).slice(0, count + 1));
      }
    }
    return terms.get(nonTerminals[0]) ?? [];
  };
  const all = rowsOf(grammars.map(termsOf));
  return { completions: all.slice(0, count), isComplete: all.length <= count };
}
