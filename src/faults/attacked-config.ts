/** Makes a cfg of the user's spec into one of the attacked spec. */

import type { Config } from "../tla/syntax/config/config.js";
import { editedConfig, sectionsOf } from "../tla/syntax/config/edit.js";
import { parseConfig } from "../tla/syntax/config/parse.js";

/** What takes the place of the user's choices. */
export interface Replacements {
  readonly specification: string;
  readonly actionConstraints: readonly string[];
  readonly view?: string;
  readonly keepSymmetry: boolean;
  /** Each as `Name <- Other`. */
  readonly overrides: readonly string[];
}

/**
 * `constants` has the values of the attacked module's own. What stays of the user's cfg keeps its file, line and column,
 * so that a diagnostic points at what the user wrote.
 */
export function attackedConfig(config: Config, own: Replacements, constants: ReadonlyMap<string, string>): Config {
  const replaced = sectionsOf(config, {
    ...{ SPECIFICATION: 1, INIT: 1, NEXT: 1, VIEW: 1, ACTION_CONSTRAINT: 0, ACTION_CONSTRAINTS: 0 },
    ...(!own.keepSymmetry && { SYMMETRY: 1 }),
  });
  const isAssigned = (constant: string) => config.assignments.some(({ name }) => name.name === constant);
  const assignments = [...constants].flatMap(([name, value]) => (isAssigned(name) ? [] : `${name} = ${value}`));
  const lines = [
    `SPECIFICATION ${own.specification}`,
    ...[...assignments, ...own.overrides].map((assignment) => `CONSTANT ${assignment}`),
    ...own.actionConstraints.map((name) => `ACTION_CONSTRAINT ${name}`),
    ...(own.view === undefined ? [] : [`VIEW ${own.view}`]),
  ];
  const source = editedConfig(config, [...replaced, ...config.actionConstraints.map(({ span }) => span)], lines);
  return parseConfig({ ...source, text: source.text.replace(/ +$/gm, "") });
}
