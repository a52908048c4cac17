/** Guesses who takes each step of a trace, from the arguments of its action. */
import type { ItfTrace, ItfValue, StepMeta } from "../../results/results.js";

/** More than these would leave the steps no room. */
const MAX_PROCESSES = 8;

export interface Lanes {
  readonly names: readonly string[];
  /** For each step, its index in `names`, or -1. */
  readonly ofStep: readonly number[];
}

/** There are no lanes unless two parties take steps. */
export function lanesOf({ vars, states }: ItfTrace, steps: readonly StepMeta[]): Lanes {
  const keys = new Set(vars.flatMap((name) => keysOf(states[0][name] as ItfValue)));
  const actors = steps.map((step) => (step.attacker ? undefined : processOf(step, keys)));
  const named = [...new Set(actors)].filter((actor) => actor !== undefined).sort(byLengthThenText);
  const processes = named.length > MAX_PROCESSES ? [] : named;
  const laneOf = (i: number) => processes.indexOf(actors[i] ?? "");
  const hasRest = steps.some((step, i) => step.label !== undefined && !step.attacker && laneOf(i) < 0);
  const hasAttacker = steps.some((step) => step.attacker);
  const names = [...processes];
  if (hasRest) names.push(processes.length > 0 ? "other" : "system");
  if (hasAttacker) names.push("attacker");
  if (names.length < 2 || (processes.length < 2 && !hasAttacker)) return { names: [], ofStep: steps.map(() => -1) };
  const ofStep = steps.map(({ attacker, label }, i) => {
    if (attacker) return names.length - 1;
    return label === undefined || laneOf(i) >= 0 ? laneOf(i) : processes.length;
  });
  return { names, ofStep };
}

/** PlusCal's `self`, else the first argument that indexes a variable, else the first that is a name. */
function processOf({ arguments: given = {} }: StepMeta, keys: ReadonlySet<string | undefined>): string | undefined {
  const values = Object.values(given);
  const indexes = (value: ItfValue) => nameOf(value) !== undefined && keys.has(nameOf(value));
  return nameOf(given.self ?? values.find(indexes) ?? values.find((value) => typeof value === "string"));
}

function keysOf(value: ItfValue): (string | undefined)[] {
  if (Array.isArray(value)) return value.map((_, i) => `${i + 1}`);
  if (typeof value !== "object") return [];
  return "#map" in value ? (value["#map"] as ItfValue[][]).map(([key]) => nameOf(key)) : Object.keys(value);
}

function nameOf(value: ItfValue | undefined): string | undefined {
  if (typeof value === "object" && "#bigint" in value) return `${value["#bigint"]}`;
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** Puts n2 before n10. */
function byLengthThenText(a: string, b: string): number {
  return a.length - b.length || (a < b ? -1 : 1);
}
