/** TLC's messages. Scripts and editors read them, so their numbers and words are TLC's. */

import { basename } from "node:path";
import { applyChanges } from "../../report/html/value-text.js";
import { printable } from "../../report/text.js";
import type { ActionPlace, ItfTrace, ItfValue, ReportedViolation, StepMeta } from "../../results/results.js";
import type { Diagnostic } from "../../tla/diagnostic.js";

const Class = { none: 0, error: 1, warning: 3, state: 4 } as const;

export class TlcOutput {
  constructor(private readonly flags: ReadonlySet<string>) {}

  say(code: number, text: string, kind: keyof typeof Class = "none"): void {
    const prefix = { none: "", state: "", error: "Error: ", warning: "Warning: " }[kind];
    const lines = this.flags.has("-tool")
      ? [`@!@!@STARTMSG ${code}:${Class[kind]} @!@!@`, text, `@!@!@ENDMSG ${code} @!@!@`]
      : [prefix + text];
    this.print(lines.join("\n"));
  }

  print(text: string): void {
    process.stdout.write(`${printable(text)}\n`);
  }

  warn(warnings: readonly Diagnostic[]): void {
    for (const warning of this.flags.has("-nowarning") ? [] : warnings)
      this.say(1000, `${textOfDiagnostic(warning)}\n`, "warning");
  }

  violation({ kind, name, detail }: ReportedViolation, trace: ItfTrace | undefined): void {
    const isInitial =
      trace?.states.length === 1 && trace.loop === undefined && (kind === "invariant" || kind === "property");
    const [subject, place] = [kind === "invariant" ? "Invariant" : "Property", detail ? placeOf(detail) : ""];
    if (isInitial)
      this.say(
        kind === "invariant" ? 2107 : 2108,
        `${subject} ${name} is violated by the initial state:\n${this.statesOf(trace)[0]}\n`,
        "error",
      );
    else if (kind === "invariant") this.say(2110, `Invariant ${name} is violated.`, "error");
    else if (kind === "deadlock") this.say(2114, "Deadlock reached.", "error");
    else if (kind === "assert")
      this.say(
        2132,
        `The first argument of Assert evaluated to FALSE; the second argument was:\n${detail?.message}`,
        "error",
      );
    else if (kind !== "property") this.say(2104, `Assumption ${place} is false.`, "error");
    else if (trace?.loop === undefined) this.say(2112, `Action property ${name} is violated.`, "error");
    else this.say(2116, "Temporal properties were violated.\n", "error");
    if (!isInitial) this.behaviour(trace);
  }

  behaviour(trace: ItfTrace | undefined): void {
    if (trace === undefined || trace.states.length === 0) return;
    const {
      states,
      loop,
      "#meta": { back, actions = {} },
    } = trace;
    const isTool = this.flags.has("-tool");
    if (loop === undefined) this.say(2121, "The behavior up to this point is:", "error");
    else this.say(2264, "The following behavior constitutes a counter-example:\n", "error");
    const heading = ({ label = "Action", action = "" }: StepMeta) =>
      `<${label}${Object.hasOwn(actions, action) ? ` ${placeOf(actions[action])}` : ""}>`;
    const numbered = (i: number) => `${isTool ? "" : "State "}${i + 1}`;
    for (const [i, text] of this.statesOf(trace).entries())
      this.say(
        2217,
        `${numbered(i)}: ${i === 0 ? "<Initial predicate>" : heading(states[i]["#meta"])}\n${text}\n`,
        "state",
      );
    if (loop === undefined) return;
    if (back)
      this.say(
        2122,
        `${isTool ? `${loop + 1}: Back to state` : `Back to state ${loop + 1}`}: ${heading(back)}\n`,
        "state",
      );
    else this.say(2218, `${numbered(states.length)}: Stuttering`, "state");
  }

  private statesOf({ states }: ItfTrace): string[] {
    const values = new Map<string, string>();
    return states.map(({ "#meta": { changes } }) => {
      const changed = applyChanges(values, changes);
      const shown = [...values].filter(([name]) => changed.has(name) || !this.flags.has("-difftrace"));
      return shown.map(([name, value]) => `${values.size > 1 ? "/\\ " : ""}${name} = ${value}`).join("\n");
    });
  }
}

export function placeOf(place: Partial<ActionPlace> & Pick<Diagnostic, "excerpt">): string {
  const {
    file = "",
    line = 1,
    column = 1,
    endLine = line,
    endColumn = column + (place.excerpt?.length ?? 1) - 1,
  } = place;
  return `line ${line}, col ${column} to line ${endLine}, col ${endColumn} of module ${basename(file, ".tla")}`;
}

export function textOfDiagnostic(diagnostic: Diagnostic): string {
  const { message, hint, file, line, column } = diagnostic;
  const place = file?.endsWith(".tla") ? placeOf(diagnostic) : file && `line ${line}, col ${column} of ${file}`;
  return [message, place, hint].filter(Boolean).join("\n");
}

/** What `-dumpTrace json` writes. */
export function traceJson({ vars, states, loop, "#meta": { back } }: ItfTrace): string {
  const nodes = states.map((state, i) => [
    i + 1,
    Object.fromEntries(vars.map((name) => [name, plain(state[name] as ItfValue)])),
  ]);
  const edge = (from: number, { action: name, arguments: given = {} }: StepMeta, to: number) => [
    nodes[from],
    { name, context: plain(given), parameters: Object.keys(given) },
    nodes[to],
  ];
  const edges = states.slice(1).map((state, i) => edge(i, state["#meta"], i + 1));
  return JSON.stringify({
    action: back ? [...edges, edge(states.length - 1, back, loop as number)] : edges,
    state: nodes,
  });
}

function plain(value: ItfValue): unknown {
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(plain);
  if ("#bigint" in value) return Number(value["#bigint"]);
  if ("#set" in value) return plain(value["#set"]);
  const keyText = (key: unknown) => (typeof key === "string" ? key : JSON.stringify(key));
  const entries = "#map" in value ? (value["#map"] as ItfValue[][]) : Object.entries(value);
  return Object.fromEntries(entries.map(([key, item]) => [keyText(plain(key)), plain(item)]));
}
