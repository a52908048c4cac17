/** Changes the text of a cfg so that what is kept stays in its place. */

import type { Source, Span } from "../../source.js";
import { spanning, tokenize } from "../parse/tokens.js";
import type { Assignment, Config } from "./config.js";
import { parseConfig } from "./parse.js";

/** Each of the keywords, with as many of the tokens after it as `lengths` says. */
export function sectionsOf({ source }: Config, lengths: Readonly<Record<string, number>>): Span[] {
  const tokens = tokenize({ source, start: 0, end: source.text.length });
  return tokens.flatMap((token, i) =>
    Object.hasOwn(lengths, token.text) ? spanning(token, tokens[i + lengths[token.text]]) : [],
  );
}

/** What is dropped becomes spaces, and the lines are added at the end. */
export function editedConfig({ source }: Config, dropped: readonly Span[], lines: readonly string[]): Source {
  const characters = source.text.split("");
  for (const { start, end } of dropped) {
    for (let i = start; i < end; i++) characters[i] = characters[i].replace(/\S/, " ");
  }
  return { ...source, text: `${characters.join("")}\n${lines.join("\n")}\n` };
}

export function spanOfAssignment(assignment: Assignment): Span {
  return {
    ...assignment.name.span,
    end: (assignment.kind === "value" ? assignment.value : assignment.replacement).span.end,
  };
}

/** The cfg with these values, as TLA+ text, in the place of its own. What is `dropped` goes too. */
export function withConstants(
  config: Config,
  values: ReadonlyMap<string, string>,
  dropped: readonly Span[] = [],
): Config {
  const old = config.assignments.filter(({ name, module }) => !module && values.has(name.name)).map(spanOfAssignment);
  return parseConfig(
    editedConfig(
      config,
      [...old, ...dropped],
      [...values].map(([name, text]) => `CONSTANT ${name} = ${text}`),
    ),
  );
}
