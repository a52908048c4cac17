/** What the user says of roles: in a comment such as `\* @ghost` on a declaration or definition, or with an option. */

import { InputError } from "../diagnostic.js";
import type { Definition, Variable } from "../semantics/ir.js";
import type { Spec } from "../semantics/spec.js";
import type { Span } from "../source.js";
import { closestName } from "../syntax/spelling.js";

/** Names by role. */
export interface RoleOptions {
  readonly nodes?: readonly string[];
  readonly ghost?: readonly string[];
  readonly bound?: readonly string[];
  readonly shared?: readonly string[];
  readonly keep?: readonly string[];
}

type Role = keyof RoleOptions;

/** For each option, the word of its comment and what it applies to. */
const ROLES = {
  nodes: { word: "nodes", kind: "definition", noun: "constant set" },
  ghost: { word: "ghost", kind: "variable", noun: "variable" },
  bound: { word: "bound", kind: "definition", noun: "constant" },
  shared: { word: "shared", kind: "variable", noun: "variable" },
  keep: { word: "fixed", kind: "definition", noun: "action" },
} as const;

export class Annotations {
  /** Refuses an option that names nothing of its kind. */
  constructor(
    { scope, modules }: Spec,
    definitions: Iterable<Definition>,
    private readonly options: RoleOptions,
  ) {
    const defined = [...definitions].map(({ name }) => name);
    for (const role of Object.keys(ROLES) as Role[]) {
      const { kind, noun } = ROLES[role];
      const known = scope.names().filter((name) => scope.lookup(name)?.kind === kind);
      if (kind === "definition") known.push(...defined);
      const unknown = options[role]?.find((name) => !known.includes(name));
      if (unknown === undefined) continue;
      const similar = closestName(unknown, known);
      const message = `The option ${role} names ${unknown}, which is no ${noun} of ${modules.root.name.name}.`;
      throw new InputError("bad-option", message, undefined, similar && `Did you mean ${similar}?`);
    }
  }

  /** If an option names the thing, its comment does not count. */
  has({ name, span }: Pick<Variable, "name" | "span">, role: Role): boolean {
    const given = (Object.keys(ROLES) as Role[]).filter((it) => this.options[it]?.includes(name));
    if (given.length > 0) return given.includes(role);
    return new RegExp(`(^|[\\s*])@${ROLES[role].word}\\b`).test(commentOn(span));
  }
}

/** So much text before a name is searched for its comment. */
const LOOK_BACK = 2000;

/** The comment that follows a name on its line, before any other declared name, and the lines of comment right above it. */
export function commentOn({ source: { text }, start, end }: Span): string {
  const line = /^.*/.exec(text.slice(end, end + LOOK_BACK))?.[0] ?? "";
  const behind = /^(?:\([^)]*\))?\s*(?:,|(?:==|≜).*?)?\s*((?:\\\*|\(\*).*)/.exec(line)?.[1] ?? "";
  const lines = text.slice(Math.max(0, start - LOOK_BACK), start).split(/\r\n?|\n/);
  const own = /^\s*(?:VARIABLES?|CONSTANTS?|LOCAL)?\s*(\(\*.*\*\))?\s*$/.exec(lines.pop() ?? "");
  const isComment = (it: string) => /^\s*(?:VARIABLES?|CONSTANTS?)?\s*(?:\\\*|\(\*.*\*\)\s*$)/.test(it);
  const above = own ? [...lines.slice(lines.findLastIndex((it) => !isComment(it)) + 1), own[1] ?? ""] : [];
  return [...above, behind].join("\n");
}
