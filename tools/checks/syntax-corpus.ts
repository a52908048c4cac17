/** Checks the parser against the official syntax corpus, and on every module and cfg file of the shared folder. */
import { join } from "node:path";
import { InputError } from "../../src/tla/diagnostic.js";
import { readSource } from "../../src/tla/source.js";
import { parseConfig } from "../../src/tla/syntax/config/parse.js";
import { parseModule } from "../../src/tla/syntax/parse/parse.js";
import { CommandLine } from "../harness/command-line.js";
import { filesUnder } from "../harness/shared-folder.js";
import { Tally } from "../harness/tally.js";

/** A case is its heading between two `===|||` lines, and then its input up to a `---|||` line. */
const CASE = /^=+\|\|\|\r?\n(.*?)^=+\|\|\|\r?\n(.*?)^-+\|\|\|/gms;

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

const shared = new CommandLine("syntax-corpus.ts SHARED").sharedFolder();
const tally = new Tally();

for (const file of filesUnder(join(shared, "corpus", "syntax"), ".txt")) {
  for (const [, heading, text] of readSource(file).text.matchAll(CASE)) {
    const refusal = refusalOf(() => parseModule({ file, text }));
    const accepted = refusal === undefined ? "accepted, but it is marked as an error" : undefined;
    tally.record(`${file}: ${heading.split("\n")[0]}`, /^:error/m.test(heading) ? accepted : refusal);
  }
}
for (const [extension, parse] of [
  [".tla", parseModule],
  [".cfg", parseConfig],
] as const) {
  // Some of the regressions are to be refused, and regressions.ts checks each.
  for (const file of filesUnder(shared, extension).filter((it) => !it.startsWith(join(shared, "regressions"))))
    tally.record(
      file,
      refusalOf(() => parse(readSource(file))),
    );
}
tally.finish();
