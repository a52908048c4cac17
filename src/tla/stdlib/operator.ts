/** The notation in which the table of operators is written, and what an entry of it means. */

/** What an entry may claim. An entry that claims nothing is pure, may fail, and is taken to break symmetry. */
export type Trait =
  /** It has a value on all operands of its types, and if that is a set, one that can be listed. */
  | "total"
  /** Permuting the model values in its operands permutes its result: `Append` is symmetric, `ToString` is not. */
  | "symmetric"
  /** It costs about as much as an addition. Any other operator is priced as one that builds a compound value. */
  | "cheap"
  /** Its result is a lazy set: infinite, or far larger than its operands, as `SUBSET S` is. */
  | "lazySet"
  /** It takes an operand by name: to leave it unevaluated, to catch its failure, or to see how it is written. */
  | "nonStrict"
  /** Of a CommunityModule: its published TLA+ definition gives other values than its Java code, or none. */
  | "redefined"
  /** Of a CommunityModule: no TLA+ definition can do what it does. */
  | "javaOnly"
  /** It runs a command, which the user must allow. */
  | "executes"
  | Impurity;

/** Why an operator is not pure. A `volatile` one reads or writes the checker's own data, the clock or a file. */
export type Impurity = "volatile" | "prints" | "random";

export interface Entry<Operands extends readonly string[] = readonly string[], Claimed extends Trait = Trait> {
  readonly operands: Operands;
  /** Absent if no one signature fits, as for `<<a, b, c>>`. */
  readonly result?: string;
  readonly traits: readonly Claimed[];
}

/**
 * An entry. Types are in Apalache's notation, and an operand that is an operator is written `(a, b) => c`.
 */
export function op<const Operands extends readonly string[], Claimed extends Trait = never>(
  operands: Operands,
  result: string,
  ...traits: Claimed[]
): Entry<Operands, NoInfer<Claimed>> {
  return { operands, result, traits };
}

/** An entry for a construct with any number of operands, or whose type depends on the text of one. */
export function construct(...traits: Exclude<Trait, Impurity>[]): Entry<readonly string[], Exclude<Trait, Impurity>> {
  return { operands: [], traits };
}

export interface ModuleTable {
  readonly extends?: readonly string[];
  readonly variables?: readonly string[];
  readonly operators: Readonly<Record<string, Entry>>;
}

export interface Operator {
  readonly name: string;
  /** Absent for an operator of the language. */
  readonly module?: string;
  /** The arity of each parameter: `[0, 1]` takes a value and a unary operator. Empty for a `construct`. */
  readonly params: readonly number[];
  /** Such as `(Seq(a), a) => Seq(a)`, or `Set(Int)` without operands. Absent for a `construct`. */
  readonly type?: string;
  readonly effect?: Impurity;
  readonly pure: boolean;
  readonly total: boolean;
  readonly symmetric: boolean;
  readonly cheap: boolean;
  readonly lazySet: boolean;
  readonly strict: boolean;
  readonly redefined: boolean;
  readonly javaOnly: boolean;
  readonly executes: boolean;
}

export function operatorFrom(name: string, { operands, result, traits }: Entry, module?: string): Operator {
  const effect = traits.find((trait) => trait === "volatile" || trait === "prints" || trait === "random");
  return {
    name,
    module,
    params: operands.map(arityOf),
    type: operands.length === 0 ? result : `(${operands.join(", ")}) => ${result}`,
    effect,
    pure: effect === undefined,
    total: traits.includes("total"),
    symmetric: traits.includes("symmetric"),
    cheap: traits.includes("cheap"),
    lazySet: traits.includes("lazySet"),
    strict: !traits.includes("nonStrict"),
    redefined: traits.includes("redefined"),
    javaOnly: traits.includes("javaOnly"),
    executes: traits.includes("executes"),
  };
}

/** 0 for the type of a value, and 2 for `(<<a, b>>, c) => d`. */
function arityOf(type: string): number {
  if (!type.includes("=>")) return 0;
  let depth = 0;
  let arity = 1;
  for (const [token] of type.slice(0, type.indexOf("=>")).matchAll(/<<|>>|[(){},]/g)) {
    if (token !== ",") depth += "({<<".includes(token) ? 1 : -1;
    else if (depth === 1) arity++;
  }
  return arity;
}
