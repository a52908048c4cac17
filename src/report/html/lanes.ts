/** Guesses who takes each step of a trace, from what it changes and the arguments of its action. */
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
  const passed = new Set(steps.flatMap((step) => namesIn(Object.values(step.arguments ?? {}))));
  const maps = vars.map((name) => states[0][name] as ItfValue).filter((it) => typeof it === "object" && "#map" in it);
  const known = new Set([...maps.flatMap(keysOf), ...[...keys].filter((it) => passed.has(it))]);
  const actors = steps.map((step) => (step.attacker || step.label === undefined ? undefined : processOf(step, known)));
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

/**
 * PlusCal's `self`, else the process of whose variables it changes the most, where adding to an inbox counts least. A
 * step that changes only a plain variable of a spec with such processes is none of theirs, unless it sends a message.
 */
function processOf(
  { arguments: given = {}, changes }: StepMeta,
  keys: ReadonlySet<string | undefined>,
): string | undefined {
  if (given.self !== undefined) return nameOf(given.self);
  const values = Object.values(given);
  const weights = new Map<string, number>();
  for (const { path, value, added } of changes) {
    const [, field, index] = /^\w+(?:\.(\w+)|\["?([^\]"]+))/.exec(path) ?? [];
    const key = field ?? index;
    const mayBeInbox = added !== undefined || /^(<<|\{)[^>}]/.test(value);
    if (key !== undefined && keys.has(key)) weights.set(key, (weights.get(key) ?? 0) + (mayBeInbox ? 1 : 2));
  }
  const position = (key: string) => values.map(nameOf).concat(key).indexOf(key);
  const [changed] = [...weights].sort(([a, x], [b, y]) => y - x || position(a) - position(b));
  if (changed) return changed[0];
  const onlySends = changes.every(({ value, added }) => /\|->|<</.test(added ?? value));
  if (keys.size > 0 && !onlySends) return undefined;
  const indexes = (value: ItfValue) => nameOf(value) !== undefined && keys.has(nameOf(value));
  return nameOf(values.find(indexes) ?? values.find((value) => typeof value === "string"));
}

/** Those at any depth, as the receiver in a message. */
function namesIn(value: ItfValue): (string | undefined)[] {
  return typeof value === "object" && nameOf(value) === undefined
    ? Object.values(value).flatMap(namesIn)
    : [nameOf(value)];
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
