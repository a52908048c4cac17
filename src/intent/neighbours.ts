/** Other instances of a model, each with one constant a step larger or smaller. An answer that is meant passes them too. */

import { assignedValue } from "../check/symmetry/proof.js";
import type { SearchBound } from "../check/verifier.js";
import type { Model } from "../tla/model/model.js";
import { commentOn } from "../tla/roles/annotations.js";
import type { Roles } from "../tla/roles/roles.js";
import type { Assignment, Config } from "../tla/syntax/config/config.js";
import { editedConfig, spanOfAssignment } from "../tla/syntax/config/edit.js";
import { parseConfig } from "../tla/syntax/config/parse.js";
import { atomsWithin, literalType } from "../tla/types/type.js";
import { kindOf } from "../tla/values/heap.js";
import { formatValue, inspect } from "../tla/values/inspect.js";
import { isModelValue, nameOf } from "../tla/values/names.js";
import { isInteger, numberOf } from "../tla/values/scalars.js";
import { FAILED, type Value } from "../tla/values/value.js";

export interface Neighbour {
  /** The assignment that differs, as in a cfg. */
  readonly change: string;
  readonly config: Config;
  /** The name of the number that it raises, if it does. */
  readonly raised?: string;
  /** It changes one of several numbers of the protocol, which may have to agree, as in N > 3F, or is smaller beside one that is `@fixed`. */
  readonly isDoubtful: boolean;
}

/** A neighbour is searched up to this many more states than the main model has, and then simulated. */
const STATES = { more: 20_000, most: 150_000 };
const RUNS = 200;

export function neighbourBound(states: number): SearchBound {
  return { states: Math.min(states + STATES.more, STATES.most), runs: RUNS };
}

/** The smaller ones first, as they are the quickest to check, and the larger sets last. Not all need meet the spec's assumptions. */
export function neighboursOf(model: Model, roles?: Roles): Neighbour[] {
  const bounds = [...(roles?.bounds ?? [])].map(({ name }) => name);
  const { config, scope } = model.spec;
  const isFixed = ({ name }: Assignment) => {
    const span = scope.find(name.name)?.span;
    return span !== undefined && /@fixed\b/.test(commentOn(span));
  };
  const hasFixed = config.assignments.some(isFixed);
  const assigned = config.assignments.flatMap((assignment) => {
    const value = assignedValue(assignment, model);
    return value === FAILED || (isFixed(assignment) && isInteger(value)) ? [] : { assignment, value };
  });
  const isTaken = (name: string) => scope.find(name) !== undefined || config.source.text.includes(name);
  const numbers = assigned.filter(
    ({ assignment, value }) => isInteger(value) && !bounds.includes(assignment.name.name),
  );
  const steps = assigned.map(({ assignment, value }) => {
    const others = assigned.filter((it) => it.assignment !== assignment).map((it) => it.value);
    const { smaller, larger } = stepsFrom(value, others, isTaken);
    const isDoubtful = numbers.length > 1 && numbers.some((it) => it.assignment === assignment);
    // The spec may use the definition that overrides the constant too, as in its SYMMETRY.
    const neighbour = (text?: string) =>
      text === undefined
        ? []
        : [
            {
              ...neighbourWith(config, assignment, text),
              raised: isInteger(value) && text === larger ? assignment.name.name : undefined,
              isDoubtful: isDoubtful || (hasFixed && text === smaller),
            },
          ];
    return {
      smaller: neighbour(assignment.kind === "value" || isInteger(value) ? smaller : undefined),
      larger: neighbour(larger),
    };
  });
  const larger = steps.flatMap((it) => it.larger);
  return [
    ...steps.flatMap(({ smaller }) => smaller),
    ...larger.filter(({ raised }) => raised),
    ...larger.filter(({ raised }) => !raised),
  ];
}

/** A set is left alone if `others` of the constants are made of its members, as a list of quorums is. */
function stepsFrom(value: Value, others: readonly Value[], isTaken: (name: string) => boolean) {
  const seen = inspect(value);
  if (seen.kind === "integer" && seen.value >= 0)
    return { smaller: seen.value > 1 ? `${seen.value - 1}` : undefined, larger: `${seen.value + 1}` };
  const members = seen.kind === "set" ? seen.items : [];
  const mentions = (other: Value) =>
    atomsWithin(literalType(other)).some((it) => members.map(formatValue).includes(it));
  if (members.length === 0 || others.some((it) => kindOf(it) !== 0 && mentions(it))) return {};
  const last = members[members.length - 1];
  const textOf = (items: readonly string[]) => `{${items.join(", ")}}`;
  const spare = members.findLast((it) => !others.includes(it));
  const rest = members.length > 2 && spare !== undefined ? members.filter((it) => it !== spare) : undefined;
  const smaller = rest && textOf(rest.map(formatValue));
  if (members.every(isInteger))
    return { smaller, larger: textOf([...members.map(formatValue), `${numberOf(last) + 1}`]) };
  if (!members.every(isModelValue)) return {};
  const stem = nameOf(last).replace(/\d+$/, "");
  let number = members.length + 1;
  while (isTaken(`${stem}${number}`)) number++;
  return { smaller, larger: textOf([...members.map(formatValue), `${stem}${number}`]) };
}

function neighbourWith(config: Config, assignment: Assignment, text: string): Pick<Neighbour, "change" | "config"> {
  const change = `${assignment.name.name} = ${text}`;
  const source = editedConfig(config, [spanOfAssignment(assignment)], [`CONSTANT ${change}`]);
  const value = parseConfig(source).assignments.at(-1) as Assignment;
  return {
    change,
    config: { ...config, assignments: config.assignments.map((it) => (it === assignment ? value : it)) },
  };
}
