/** The labelling rules of section 3.7 of the PlusCal manuals. A missing label is added, or is an error. */

import type { Algorithm, Block, Routine, Statement } from "./ast.js";
import { blocksOf, isMultiprocess, labelsIn, pluscalError, statementsIn } from "./ast.js";
import type { Options } from "./options.js";

const RULES = {
  first: "The first statement of a process, procedure or algorithm needs a label.",
  loop: "A `while` needs a label.",
  afterJump: "A statement needs a label after a `call`, `return` or `goto`.",
  afterBranch:
    "A statement needs a label after an `if`, `either` or `with` that holds a label, `call`, `return` or `goto`.",
  twice: (variable: string) => `${variable} is assigned twice in one step, so this statement needs a label.`,
};

/** A block with its labels, the variables that the step has assigned at its end, and whether a step may end inside it. */
interface Labelled {
  readonly block: Block;
  readonly assigned: readonly string[];
  readonly breaks: boolean;
}

/** As in the official translator, labels are added unasked only to an algorithm that has neither processes nor labels. */
export function withLabels(algorithm: Algorithm, { addsLabels, labelRoot }: Options): Algorithm {
  const { procedures, processes } = algorithm;
  const written = [...procedures, ...processes].flatMap(({ body }) => labelsIn(body));
  const reserved = written.find(({ name }) => name === "Done" || name === "Error");
  if (reserved) throw pluscalError(`${reserved.name} cannot be a label, as the translation uses it.`, reserved.span);
  const mayAdd = addsLabels || (written.length === 0 && !isMultiprocess(algorithm));
  let count = 0;
  const fresh = (): string =>
    written.some(({ name }) => name === `${labelRoot}${count + 1}`) && ++count ? fresh() : `${labelRoot}${++count}`;
  const frames = procedures.flatMap(({ params, variables }) => [...params, ...variables]).map(({ name }) => name.name);

  const label = (routine: Routine): Routine => {
    const assignedBy = (it: Statement): string[] => {
      if (it.kind === "assign") return it.assignments.map(({ target }) => target.words[0].text);
      if (it.kind !== "call" && it.kind !== "return")
        return it.kind === "with" ? statementsIn(it.blocks[0]).flatMap(assignedBy) : [];
      const restores =
        it.kind === "return" || (it.kind === "call" && (it.after === "return" || it.name.name === routine.name.name));
      return ["stack", ...(restores ? frames : [])];
    };
    const visit = (block: Block, before: readonly string[], isInWith: boolean, rule?: string): Labelled => {
      let [assigned, breaks, due] = [before, false, rule];
      const statements = block.map((given): Statement => {
        const own = assignedBy(given);
        const again = own.find((variable) => assigned.includes(variable));
        const broken = due ?? (given.kind === "while" ? RULES.loop : again && RULES.twice(again));
        const place = given.calledAt ?? given.span;
        if (isInWith && (given.label || broken))
          throw pluscalError(
            `A \`with\` is one step, and can hold no label. ${broken ?? ""}`.trim(),
            given.label?.span ?? place,
          );
        if (broken && !given.label && !mayAdd)
          throw pluscalError(broken, place, "Add one, or have them added with --pcal=-label.");
        const statement = broken && !given.label ? { ...given, label: { name: fresh(), span: place } } : given;
        if (statement.label) [assigned, breaks] = [[], true];
        const inner = blocksOf(statement).map((it) => visit(it, assigned, isInWith || statement.kind === "with"));
        const isJump = ["call", "return", "goto"].includes(statement.kind);
        const isLoop = statement.kind === "while";
        due = isJump ? RULES.afterJump : !isLoop && inner.some((it) => it.breaks) ? RULES.afterBranch : undefined;
        if (!isLoop) assigned = inner.length > 0 ? inner.flatMap((it) => it.assigned) : [...assigned, ...own];
        assigned = [...new Set(assigned)];
        return "blocks" in statement ? { ...statement, blocks: inner.map((it) => it.block) } : statement;
      });
      return { block: statements, assigned, breaks: breaks || due !== undefined };
    };
    return { ...routine, body: visit(routine.body, [], false, RULES.first).block };
  };

  // The order decides the numbers of the labels that are added.
  const early = isMultiprocess(algorithm) ? processes.map(label) : undefined;
  return { ...algorithm, procedures: procedures.map(label), processes: early ?? processes.map(label) };
}
