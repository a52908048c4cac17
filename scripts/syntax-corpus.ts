/**
 * Checks the parser against the official syntax corpus, and on every module and cfg file of the shared material.
 * Usage: tsx scripts/syntax-corpus.ts SHARED_FOLDER
 */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../src/tla/diagnostic.js";
import { readSource } from "../src/tla/source.js";
import { parseModule } from "../src/tla/syntax/parse.js";
import { parseConfig } from "../src/tla/syntax/parse-config.js";

/** A case is its heading between two `===|||` lines, and then its input up to a `---|||` line. */
const CASE = /^=+\|\|\|\r?\n(.*?)^=+\|\|\|\r?\n(.*?)^-+\|\|\|/gms;

function filesUnder(folder: string, extension: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(extension)).map((name) => join(folder, name));
}

/** Why the input was refused, if it was. */
function refusalOf(parse: () => unknown): string | undefined {
  try {
    parse();
    return undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return `line ${error.diagnostic.line}: ${error.message}`;
  }
}

function report(what: string, results: readonly { name: string; fault: string | undefined }[]): void {
  const failures = results.filter(({ fault }) => fault !== undefined);
  for (const { name, fault } of failures) console.error(`${name}: ${fault}`);
  console.log(`${what}: ${results.length - failures.length} of ${results.length} as expected`);
  if (failures.length > 0 || results.length === 0) process.exitCode = 1;
}

const [shared] = process.argv.slice(2);
if (!shared) {
  console.error("Usage: tsx scripts/syntax-corpus.ts SHARED_FOLDER");
  process.exit(2);
}

report(
  "syntax cases",
  filesUnder(join(shared, "corpus", "syntax"), ".txt").flatMap((file) =>
    [...readSource(file).text.matchAll(CASE)].map(([, heading, text]) => {
      const refusal = refusalOf(() => parseModule({ file, text }));
      const accepted = refusal === undefined ? "accepted, but it is marked as an error" : undefined;
      return { name: `${file}: ${heading.split("\n")[0]}`, fault: /^:error/m.test(heading) ? accepted : refusal };
    }),
  ),
);
for (const [what, extension, parse] of [
  ["modules", ".tla", parseModule],
  ["cfg files", ".cfg", parseConfig],
] as const) {
  report(
    what,
    filesUnder(shared, extension).map((name) => ({ name, fault: refusalOf(() => parse(readSource(name))) })),
  );
}
