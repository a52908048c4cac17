/** The cfg of an attacked spec. It is written out and parsed, so that it is what TLC is given too. */
import type { Name } from "../tla/syntax/ast.js";
import type { Assignment, Config } from "../tla/syntax/config.js";
import { parseConfig } from "../tla/syntax/parse-config.js";
import { printExpression } from "../tla/syntax/print.js";

/** What takes the place of the user's choices. */
export interface Replacements {
  readonly specification: string;
  readonly actionConstraints: readonly string[];
  readonly view?: string;
  readonly keepSymmetry: boolean;
}

/** `constants` has the values of the attacked module's own. The result keeps the name of the user's file. */
export function attackedConfig(config: Config, own: Replacements, constants: ReadonlyMap<string, string>): Config {
  const section = (keyword: string, items: readonly (string | Name | undefined)[]) => {
    const texts = items.flatMap((item) => (typeof item === "object" ? item.name : (item ?? [])));
    return texts.length < 2
      ? texts.map((text) => `${keyword} ${text}`)
      : [keyword, ...texts.map((text) => `    ${text}`)];
  };
  const users = config.assignments.filter(({ name }) => !constants.has(name.name)).map(assignmentText);
  const lines = [
    ...section("SPECIFICATION", [own.specification]),
    ...section("CONSTANTS", [...users, ...[...constants].map(([name, value]) => `${name} = ${value}`)]),
    ...section("INVARIANTS", config.invariants),
    ...section("PROPERTIES", config.properties),
    ...section("CONSTRAINTS", config.constraints),
    ...section("ACTION_CONSTRAINTS", own.actionConstraints),
    ...section("POSTCONDITION", config.postconditions),
    ...section("SYMMETRY", own.keepSymmetry ? [config.symmetry] : []),
    ...section("VIEW", [own.view]),
    ...section("ALIAS", [config.alias]),
    `CHECK_DEADLOCK ${config.checkDeadlock ? "TRUE" : "FALSE"}`,
  ];
  return parseConfig({ file: config.source.file, text: `${lines.join("\n")}\n` });
}

function assignmentText(assignment: Assignment): string {
  const { name } = assignment.name;
  const module = assignment.module ? `[${assignment.module.name}] ` : "";
  if (assignment.kind === "override") return `${name} <- ${module}${assignment.replacement.name}`;
  const [value, ...args] = [assignment.value, ...assignment.args].map((expr) => printExpression(expr));
  return `${name}${args.length === 0 ? "" : `(${args.join(", ")})`} = ${module}${value}`;
}
