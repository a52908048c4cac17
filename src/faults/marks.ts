/** The comments by which an attacked spec says what its parts are, wherever its text is read. */
import type { Modules } from "../tla/semantics/modules.js";
import type { Module } from "../tla/syntax/ast.js";

/** `attacked` stands below the header. The others stand above an action of the attacker, and above the user's. */
export const MARKS = { attacked: "@attacked", attacker: "@attacker", protocol: "@protocol" } as const;

export function isAttacked({ span }: Module): boolean {
  return span.source.text.includes(`----\n\\* ${MARKS.attacked} `);
}

/** The names of the definitions that bear a mark, each with the words that follow that. */
export function marked({ byName }: Modules, mark: string): Map<string, string> {
  const pattern = new RegExp(`^\\\\\\* ${mark} (.*)\\r?\\n(\\w+)`, "gm");
  const texts = [...byName.values()].filter(isAttacked).map(({ span }) => span.source.text);
  return new Map(texts.flatMap((text) => [...text.matchAll(pattern)].map(([, words, name]) => [name, words] as const)));
}
