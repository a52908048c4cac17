/** Reads the cfg for what each constant is: a set of any size, a name, or an unknown of some type. */

import type { Definition } from "../../tla/semantics/ir.js";
import type { Type } from "../../tla/types/type.js";
import { atomsWithin, BOOLEAN, INTEGER, isStringAtom, literalType, typeOf } from "../../tla/types/type.js";
import { formatValue } from "../../tla/values/inspect.js";
import { EMPTY_SET } from "../../tla/values/sets.js";
import type { Value } from "../../tla/values/value.js";
import type { Sort } from "../logic/sorts.js";
import { sortName } from "../logic/sorts.js";
import { TRUTH } from "../logic/terms.js";
import type { Algebra } from "./algebra.js";
import { literalValue, refuse } from "./expressions.js";
import { Layouts } from "./layout.js";
import { only, type Symbolic, sortTemplates } from "./symbolic.js";
import type { Vocabulary } from "./vocabulary.js";

export interface Constants {
  readonly values: ReadonlyMap<Definition, Symbolic>;
  /** TLA+ text: what the cfg says of model values, and the types that it gives to the other constants. */
  readonly premises: readonly string[];
  /** What else holds in the cfg, and a proof may need. Of those about one constant, the strongest is first. */
  readonly conditions: readonly string[];
  /** The conditions that the encoding itself rests on. */
  readonly fixed: readonly string[];
}

export interface Given {
  readonly definition: Definition;
  readonly value: Value;
}

/** `spelled` are the atoms that the spec's own text has. With `isFixed`, numbers and truth values are those of the cfg. */
export function constantsOf(
  given: readonly Given[],
  spelled: ReadonlySet<string>,
  isFixed: boolean,
  algebra: Algebra,
): Constants {
  const { sortOfAtom, nameOfAtom } = algebra.vocabulary;
  const values = new Map<Definition, Symbolic>();
  const [premises, conditions, fixed]: string[][] = [[], [], []];
  const typed = given.map((it) => ({ ...it, name: it.definition.name, type: literalType(it.value) }));
  const membersOf = ({ element }: Type) =>
    element && element === typeOf({ atoms: element.atoms }) ? element.atoms : [];

  for (const { definition, name, type } of typed.toSorted(
    (a, b) => membersOf(b.type).length - membersOf(a.type).length,
  )) {
    const members = membersOf(type);
    if (members.length === 0 || members.some((it) => sortOfAtom.has(it) || spelled.has(it))) continue;
    const sort: Sort = { kind: "constant", name, members };
    for (const member of members) sortOfAtom.set(member, sort);
    values.set(definition, only(algebra.where(sortTemplates(sort), () => TRUTH)));
  }
  const sorts = algebra.vocabulary.sorts.map(sortName);
  const rest = typed.filter(({ definition }) => !values.has(definition));
  const singles = rest.filter(({ type }) => type.atoms.length === 1);
  for (const { name, type } of singles.toReversed()) nameOfAtom.set(type.atoms[0], name);
  for (const [i, { name, type }] of singles.entries()) {
    const sort = sortOfAtom.get(type.atoms[0]);
    if (sort === undefined && sorts.length > 0) premises.push(`${name} \\notin ${sorts.join(" \\cup ")}`);
    for (const other of singles.slice(0, i).filter((it) => sortOfAtom.get(it.type.atoms[0]) === sort))
      premises.push(`${other.name} ${other.type === type ? "=" : "#"} ${name}`);
  }

  for (const { definition, name, type, value } of rest) {
    const atoms = atomsWithin(type).filter((it) => !sortOfAtom.has(it));
    const isName = type.atoms.length === 1 && atoms.length === 1;
    const isScalar = type === INTEGER || type === BOOLEAN;
    const isListed = atoms.length > 0 && atoms.length === membersOf(type).length;
    if (isName || isListed || (isScalar && isFixed) || value === EMPTY_SET) {
      values.set(definition, literalValue(value, algebra));
      if (!isName || spelled.has(atoms[0])) fixed.push(`${name} = ${formatValue(value)}`);
      continue;
    }
    values.set(definition, new Layouts(algebra, "constant").of(name, type).value);
    premises.push(
      type.element
        ? `${name} \\subseteq ${typeText(type.element, algebra.vocabulary)}`
        : `${name} \\in ${typeText(type, algebra.vocabulary)}`,
    );
    if (type.element) premises.push(`${name} # {}`);
    if (type === INTEGER) conditions.push(`${name} > 0`, `${name} >= 0`);
    if (type.element === INTEGER) conditions.push(`\\A k \\in ${name} : k > 0`, `\\A k \\in ${name} : k >= 0`);
    if (type.element?.element)
      conditions.push(`\\A Q1, Q2 \\in ${name} : Q1 \\cap Q2 # {}`, `\\A Q1 \\in ${name} : Q1 # {}`);
    const whole = type.element && sortOfAtom.get(type.element.atoms[0]);
    if (whole) conditions.push(`${name} = ${sortName(whole)}`);
  }
  return { values, premises, conditions, fixed };
}

/** The set of all values of a type, as TLA+. A function is total. */
export function typeText(type: Type, vocabulary: Vocabulary): string {
  const { sortOfAtom, nameOfAtom } = vocabulary;
  const text = (part: Type) => typeText(part, vocabulary).replace(/^(.*\s.*)$/, "($1)");
  const atomText = (atom: string) => {
    const sort = sortOfAtom.get(atom);
    return sort
      ? sortName(sort)
      : `{${isStringAtom(atom) ? JSON.stringify(atom.slice(1)) : (nameOfAtom.get(atom) ?? refuse(`the model value ${atom}, which no constant names`))}}`;
  };
  const parts = [
    ...(type.boolean ? ["BOOLEAN"] : []),
    ...(type.integer ? ["Int"] : []),
    ...new Set(type.atoms.map(atomText)),
    ...(type.element ? [`SUBSET ${text(type.element)}`] : []),
    ...(type.item ? [`Seq(${typeText(type.item, vocabulary)})`] : []),
    ...(type.map ? [`[${text(type.map.key)} -> ${text(type.map.value)}]`] : []),
    ...type.rows.map(({ fields, parts: own }) =>
      fields
        ? `[${fields.map((it, i) => `${it} : ${text(own[i])}`).join(", ")}]`
        : own.length > 1
          ? own.map(text).join(" \\X ")
          : `[{1} -> ${text(own[0])}]`,
    ),
  ];
  return parts.length === 1 ? parts[0] : parts.map((it) => (it.includes(" ") ? `(${it})` : it)).join(" \\cup ") || "{}";
}
