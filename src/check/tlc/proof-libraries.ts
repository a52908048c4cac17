/** Stand-ins for the libraries of the proof system, which SANY must find although TLC checks no proof. */
import { proofLibrary, STANDARD_MODULES } from "../../tla/stdlib/table.js";
import type { Module } from "../../tla/syntax/ast.js";
import { TlaLexer as T } from "../../tla/syntax/generated/TlaLexer.js";
import { tokenizeModule } from "../../tla/syntax/parse/tokens.js";

const CITED = "CitedInProofs";

/** The text of each stand-in, by module name. */
export function standInsFor(modules: readonly Module[]): Map<string, string> {
  const atHand = new Set(modules.map(({ name }) => name.name));
  const missing = modules.flatMap(({ identifiers }) => identifiers.filter((name) => !atHand.has(name)));
  const libraries = [...new Set(missing)].filter(proofLibrary);
  const cited = libraries.length === 0 ? [] : citedDefinitions(modules);
  const standIns = new Map(cited.length === 0 ? [] : [[CITED, standIn(CITED, [], cited)]]);
  const shared = [...standIns.keys()];
  for (const name of libraries) {
    const { extends: bases = [], subject = "" } = proofLibrary(name) ?? {};
    standIns.set(name, standIn(name, [...bases, ...(atHand.has(subject) ? [subject] : []), ...shared], []));
  }
  return standIns;
}

function standIn(name: string, extended: readonly string[], definitions: readonly string[]): string {
  return [
    `---- MODULE ${name} ----`,
    "\\* Stands in for a library of the proof system, so that TLC can read the spec.",
    ...(extended.length > 0 ? [`EXTENDS ${extended.join(", ")}`] : []),
    ...definitions,
    "====\n",
  ].join("\n");
}

/** SANY resolves the names in proofs too. One that stands only in lists after BY or USE is a library's. */
function citedDefinitions(modules: readonly Module[]): string[] {
  const cited = new Map<string, string>();
  const others = new Set([...STANDARD_MODULES.values()].flatMap(({ operators }) => Object.keys(operators)));
  for (const name of ["TRUE", "FALSE", "BOOLEAN", "STRING", "@"]) others.add(name);
  for (const module of modules) {
    const tokens = tokenizeModule(module.span.source);
    let inList = false;
    for (const [i, { type, text }] of tokens.entries()) {
      const previous = tokens[i - 1]?.type;
      if (type === T.BY || type === T.USE || type === T.HIDE) inList = true;
      if (type !== T.NAME) {
        if ([T.THEOREM, T.CONSTANT, T.VARIABLE, T.ASSUME, T.DEFINED_AS, T.NEW].includes(type)) inList = false;
      } else if (inList && [T.BY, T.USE, T.HIDE, T.ONLY, T.COMMA, T.DEF].includes(previous)) {
        cited.set(text, `${text}${tokens[i + 1].type === T.LPAREN ? "(argument)" : ""} == TRUE`);
      } else others.add(text);
    }
  }
  return [...cited].filter(([name]) => !others.has(name)).map(([, definition]) => definition);
}
