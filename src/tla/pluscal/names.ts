/** The names of the translation. Two things of one name are told apart as the official translator does it. */

import type { Name } from "../syntax/ast.js";
import type { Algorithm, Declaration, Routine } from "./ast.js";
import { labelsIn, pluscalError, statementsIn } from "./ast.js";

/** In the order in which they give way. A name that cannot be told apart otherwise ends in the index of its kind. */
const KINDS = ["global", "label", "procedure", "process", "processVariable", "procedureVariable", "parameter"] as const;
type Kind = (typeof KINDS)[number];

export interface Entry {
  readonly kind: Kind;
  readonly written: Name;
  readonly owner?: Routine;
  name: string;
}

export class Names {
  private readonly entries: Entry[] = [];

  constructor(private readonly algorithm: Algorithm) {
    const { variables, procedures, processes } = algorithm;
    const declare = (kind: Kind, all: readonly Declaration[], owner?: Routine) => {
      for (const { name } of all) this.add(kind, name, owner);
    };
    declare("global", variables);
    for (const routine of [...procedures, ...processes]) {
      const isProcedure = procedures.includes(routine);
      if (routine.name.name !== "") this.add(isProcedure ? "procedure" : "process", routine.name);
      declare(isProcedure ? "procedureVariable" : "processVariable", routine.variables, routine);
      declare("parameter", routine.params, routine);
      for (const label of labelsIn(routine.body)) this.add("label", label, routine);
    }
    for (const [index, kind] of KINDS.entries()) {
      for (const entry of this.entries.filter((it) => it.kind === kind && kind !== "global")) {
        const suffix = `_${entry.owner?.name.name ?? ""}`;
        for (let i = 0; this.entries.some((it) => it !== entry && it.name === entry.name); i++)
          entry.name += suffix[i] ?? index;
      }
    }
  }

  /** The variable that a name means in a routine: its own, a global one, or else that of any other. */
  variable(name: string, within?: Routine): Entry | undefined {
    const all = this.entries.filter(({ kind, written }) => written.name === name && isVariable(kind));
    return (
      all.find(({ owner }) => owner === within) ??
      all.find(({ kind }) => kind === "global") ??
      all.find((it) => it.name === name)
    );
  }

  declared({ name }: { name: Name }): string {
    return this.entries.find(({ written }) => written === name)?.name ?? name.name;
  }

  label({ name, span }: Name, within: Routine): string {
    const entry = this.entries.find(
      ({ kind, owner, written }) => kind === "label" && owner === within && written.name === name,
    );
    if (entry === undefined && name !== "Done")
      throw pluscalError(`There is no label ${name} in this process or procedure.`, span);
    return entry?.name ?? name;
  }

  procedure({ name, span }: Name): Routine {
    const procedure = this.algorithm.procedures.find((it) => it.name.name === name);
    if (procedure === undefined)
      throw pluscalError(`There is no procedure ${name}.`, span, "A macro is used without `call`.");
    return procedure;
  }

  /** Those that a routine calls, and those that they call. */
  calledBy({ body }: Routine): Routine[] {
    const direct = (block: Routine["body"]) =>
      statementsIn(block).flatMap((it) => (it.kind === "call" ? this.procedure(it.name) : []));
    const called = new Set(direct(body));
    for (const procedure of called) for (const further of direct(procedure.body)) called.add(further);
    return this.algorithm.procedures.filter((it) => called.has(it));
  }

  private add(kind: Kind, written: Name, owner?: Routine): void {
    const clashes = (it: Entry) => it.kind === kind || (isVariable(it.kind) && isVariable(kind));
    if (this.entries.some((it) => it.written.name === written.name && it.owner === owner && clashes(it)))
      throw pluscalError(`${written.name} is declared twice.`, written.span, "Rename one of them.");
    this.entries.push({ kind, written, owner, name: written.name });
  }
}

function isVariable(kind: Kind): boolean {
  return kind !== "label" && kind !== "procedure" && kind !== "process";
}
