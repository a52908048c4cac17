/** A derivation as one expression. */

import type * as ast from "../../tla/syntax/ast.js";
import { namesAround, renameBinders } from "../../tla/syntax/binders.js";
import { mapChildren } from "../../tla/syntax/tree.js";
import type { Term } from "./grammar.js";

/** For each bound name of the grammar, its spelling in the expression; and all the spellings around a place. */
interface Names {
  readonly spellings: ReadonlyMap<string, string>;
  readonly around: readonly string[];
}

/** TLA+ lets no binder hide another, so an inner one gets a number: `x`, `x2`. `isTaken` rules out spellings. */
export function syntaxOf(root: Term, isTaken: (name: string) => boolean): ast.Expr {
  const expand = (term: Term, node: ast.Expr, names: Names): ast.Expr => {
    const slot = term.production.slots.findIndex((it) => it.node === node);
    if (slot >= 0) return expand(term.operands[slot], term.operands[slot].production.template, names);
    const introduced = namesAround(node);
    const fresh = new Map<string, string>();
    for (const name of new Set(introduced.flat())) {
      const used = [...names.around, ...fresh.values()];
      let spelling = name;
      for (let n = 2; name !== "@" && (used.includes(spelling) || (n > 2 && isTaken(spelling))); n++)
        spelling = name + n;
      fresh.set(name, spelling);
    }
    const spell = (name: string) => fresh.get(name) ?? name;
    let position = 0;
    const expanded = mapChildren(node, (child) => {
      const here = introduced[position++].map((name) => [name, spell(name)] as const);
      if (here.length === 0) return expand(term, child, names);
      const spellings = new Map([...names.spellings, ...here]);
      return expand(term, child, { spellings, around: [...names.around, ...here.map(([, spelling]) => spelling)] });
    });
    if (expanded.kind !== "name") return renameBinders(expanded, spell);
    return { ...expanded, name: names.spellings.get(expanded.name) ?? expanded.name };
  };
  return expand(root, root.production.template, { spellings: new Map(), around: [] });
}
