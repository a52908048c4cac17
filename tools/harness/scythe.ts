/** The product under test. Both the command and the library's threads run the bundle, so `npm run bundle` comes first. */
import { join } from "node:path";
import type { CheckResult } from "../../src/index.js";
import { PACKAGE_ROOT } from "../../src/library/package-root.js";

export const CLI = join(PACKAGE_ROOT, "dist", "cli.js");

/** `ok` with the number of states, the kind of violation, or `error` or `limit` with the reason. */
export function verdictOf(result: CheckResult): string {
  switch (result.status) {
    case "ok":
      return `ok ${result.distinctStates}`;
    case "violated":
      return result.violation.kind;
    case "limit":
      return `limit: ${result.limit.message}`;
    case "error":
      return `error: ${result.diagnostics[0].message}`;
  }
}

/** The options that give a call M.tla, M.cfg and the other modules as text. */
export function inputsOf({ "M.tla": spec, "M.cfg": config, ...others }: Readonly<Record<string, string>>) {
  const modules = Object.entries(others).map(([file, text]) => ({ file, text }));
  return { spec: { file: "M.tla", text: spec }, config: { file: "M.cfg", text: config }, modules };
}
