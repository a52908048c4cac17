/** Boolean functions in full disjunctive normal form, which is canonical. Set algebra is the same on membership. */

export interface Dnf {
  /** Ascending, and only those on which the function depends. */
  readonly atoms: readonly number[];
  /** Character m is "1" if the form has the minterm in which atom i is true just when bit i of m is set. */
  readonly minterms: string;
}

export type Connective = (left: boolean, right: boolean) => boolean;

/** A form has up to 2^atoms minterms. */
const MAX_ATOMS = 8;

/** Nothing if the two have more than MAX_ATOMS atoms between them. */
export function connect(connective: Connective, left: Dnf, right: Dnf): Dnf | undefined {
  const atoms = [...new Set([...left.atoms, ...right.atoms])].sort((a, b) => a - b);
  if (atoms.length > MAX_ATOMS) return undefined;
  const inLeft = reader(left, atoms);
  const inRight = reader(right, atoms);
  let table = Array.from({ length: 1 << atoms.length }, (_, minterm) => connective(inLeft(minterm), inRight(minterm)));
  for (let position = atoms.length - 1; position >= 0; position--) {
    const bit = 1 << position;
    if (table.some((value, minterm) => value !== table[minterm ^ bit])) continue;
    table = table.filter((_, minterm) => (minterm & bit) === 0);
    atoms.splice(position, 1);
  }
  return { atoms, minterms: table.map(Number).join("") };
}

/** The function's value on a minterm over `atoms`, which include its own. */
function reader(dnf: Dnf, atoms: readonly number[]): (minterm: number) => boolean {
  const positions = dnf.atoms.map((atom) => atoms.indexOf(atom));
  return (minterm) =>
    dnf.minterms[positions.reduce((own, position, i) => own | (((minterm >> position) & 1) << i), 0)] === "1";
}
