/**
 * Checks that randomly damaged corpus models get a diagnostic or a verdict: never an internal error or a hang. A run
 * depends only on its seed, so `1 --seed S` repeats the one that failed.
 */
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { type CheckResult, check } from "../../src/index.js";
import { Random } from "../../src/tla/values/random.js";
import { CommandLine } from "../harness/command-line.js";
import { corpusModels, filesUnder } from "../harness/shared-folder.js";
import { Tally } from "../harness/tally.js";

/** Larger models would spend the time on searching, which a mutation seldom changes. */
const MAX_STATES = 5000;
/** A mutation may make the states endless, so a search is stopped here. */
const ENOUGH_STATES = 10 * MAX_STATES;
/** A run that has met neither its end nor that many states by now hangs. */
const HANG_SECONDS = 120;

const TOKEN = /\(\*[\s\S]*?\*\)|\\\*.*|"[^"\n]*"|\\?\w+|<<|>>|[-=<>|/\\.:@~#]+|\S/g;
const INSERTS = String.raw`' ~ [] <> ENABLED UNCHANGED SUBSET DOMAIN UNION - ( ) { } [ ] << >> , ! @ /\ \/ == (* "`;
const OPERANDS = '0 -1 2147483647 TRUE "s" {} <<>> {{}} Nat STRING [a|->1] 1.5';

type Pick = <Item>(items: readonly Item[]) => Item;

/** Each gives the text for a token's place. Most keep the syntax, so that the later phases are reached. */
const MUTATIONS: readonly ((token: string, alike: readonly string[], pick: Pick) => string)[] = [
  () => "",
  (token, _, pick) => `${pick(INSERTS.split(" "))} ${token}`,
  (token) => (/^\w/.test(token) ? `${token}'` : `\n${token}`),
  (token, _, pick) => (/^\w/.test(token) ? pick(OPERANDS.split(" ")) : `${token} ${token}`),
  (_, alike, pick) => pick(alike),
  (_, alike, pick) => pick(alike),
  (_, alike, pick) => pick(alike),
];

function classOf(token: string): number {
  return [/^[A-Z]{2,}$/, /^[a-z\d]/, /^\w/, /^[-=<>|/\\#]/].findIndex((pattern) => pattern.test(token));
}

function mutate(text: string, pick: Pick): string {
  const tokens = [...text.matchAll(TOKEN)].filter(([token]) => !/^[(\\]\*/.test(token));
  if (tokens.length === 0) return pick(OPERANDS.split(" "));
  const { 0: token, index } = pick(tokens);
  const alike = tokens.map(([other]) => other).filter((other) => classOf(other) === classOf(token));
  return text.slice(0, index) + pick(MUTATIONS)(token, alike, pick) + text.slice(index + token.length);
}

function faultOf(result: CheckResult): string | undefined {
  if (result.status === "limit" && result.limit.kind === "timeout") return "it hangs";
  if (result.status !== "error") return undefined;
  const [{ message, file }] = result.diagnostics;
  if (result.cause !== "input" || /\n\s+at |\[object /.test(message)) return message;
  return file === undefined ? `no place is given for: ${message}` : undefined;
}

const line = new CommandLine("mutate-corpus.ts SHARED N [--seed FIRST]");
const models = corpusModels(line.sharedFolder()).filter(({ distinctStates }) => distinctStates <= MAX_STATES);
const [count, first] = [line.count(1), line.count("seed", 0)];
const tally = new Tally();

for (let seed = first; seed < first + count; seed++) {
  const random = new Random(seed);
  const pick: Pick = (items) => items[random.below(items.length)];
  const { name, spec, config } = pick(models);
  const file = pick([config, spec, spec, pick(filesUnder(dirname(spec), ".tla"))]);
  const mutant = { file, text: mutate(readFileSync(file, "utf8"), pick) };
  const inputs = file === config ? { config: mutant } : file === spec ? { spec: mutant } : { modules: [mutant] };
  const enough = new AbortController();
  const result = await check({
    spec,
    config,
    ...inputs,
    timeout: HANG_SECONDS,
    signal: enough.signal,
    onProgress: (event) => event.kind === "check" && event.states > ENOUGH_STATES && enough.abort(),
  });
  tally.record(`seed ${seed}, ${name}`, faultOf(result));
}
tally.finish();
