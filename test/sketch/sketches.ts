import type { NonTerminal, Term } from "../../src/sketch/grammar/grammar.js";
import { loadSketch } from "../../src/sketch/load.js";
import { InputError } from "../../src/tla/diagnostic.js";
import { loadModules } from "../../src/tla/semantics/modules.js";
import { parseConfig } from "../../src/tla/syntax/config/parse.js";

export const CFG = "INIT Init NEXT Next CONSTANTS Node = {a, b} Nil = Nil";

/** A spec around one action, `Act(n)`. */
export function voting(action: string, { declare = "CONSTANT H", above = "", init = "TRUE", below = "" } = {}) {
  return `---- MODULE Voting ----
EXTENDS Integers, Sequences, FiniteSets, TLC
CONSTANTS Node, Nil
${declare}
VARIABLES votes, count, log, flag
vars == <<votes, count, log, flag>>
${above}
Init == votes = {} /\\ count = 0 /\\ log = <<>> /\\ flag = [m \\in Node |-> FALSE] /\\ ${init}
Act(n) == ${action}
Write == log' = Append(log, count) /\\ count' = count + 1 /\\ UNCHANGED <<votes, flag>>
Vote(m) == votes' = votes \\cup {m} /\\ UNCHANGED <<count, log, flag>>
Next == Write \\/ \\E n \\in Node : Act(n) \\/ Vote(n)
${below}
====`;
}

export const GUARD = "H /\\ UNCHANGED vars";
export const UPDATE = "votes' = H /\\ UNCHANGED <<count, log, flag>>";

/** `holes` is the text of holes.json, or the value of its `holes`. */
export function load(spec: string, holes?: string | object, { cfg = CFG, others = [""], extra = [""] } = {}) {
  const text = typeof holes === "object" ? JSON.stringify({ holes }) : holes;
  const sources = others.filter(Boolean).map((text, i) => ({ file: `Other${i}.tla`, text }));
  return loadSketch({
    modules: loadModules({ file: "Voting.tla", text: spec }, { sources }),
    config: parseConfig({ file: "Voting.cfg", text: cfg }),
    holes: text === undefined ? undefined : { file: "holes.json", text },
    extraChecks: extra.filter(Boolean).map((text) => parseConfig({ file: "Extra.cfg", text })),
  });
}

/** The diagnostic, with the text that it points at. */
export function refusal(attempt: () => unknown) {
  try {
    attempt();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { excerpt, column = 1 } = error.diagnostic;
    return { ...error.diagnostic, at: excerpt?.text.slice(column - 1, column - 1 + excerpt.length) };
  }
  throw new Error("The input was accepted.");
}

/** The leftmost derivation that takes these productions, and then always the last. */
export function derive({ productions }: NonTerminal, choices: number[] = []): Term {
  const production = productions[(choices.shift() ?? productions.length - 1) % productions.length];
  const operands = production.slots.map(({ nonTerminal }) => derive(nonTerminal, choices));
  return { production, operands, size: operands.reduce((sum, { size }) => sum + size, production.unit ? 0 : 1) };
}
