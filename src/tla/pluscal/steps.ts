/** Translates the steps of one process or procedure into actions. */

import { locate } from "../diagnostic.js";
import type { Span } from "../source.js";
import type { Name } from "../syntax/ast.js";
import type { Assignment, Block, Declaration, Label, Phrase, Routine, Statement } from "./ast.js";
import { blocksOf, isTrue, pluscalError, statementsIn } from "./ast.js";
import { bullets, enclosed, filled, from, joined, lines, phraseText, type Spelling, type Text } from "./layout.js";
import { requireArguments } from "./macros.js";
import type { Entry, Names } from "./names.js";

/** What the actions of all routines share. */
export interface Setting {
  readonly names: Names;
  /** All variables, in the order of `vars`. */
  readonly variables: readonly string[];
  readonly hasPc: boolean;
  readonly isMultiprocess: boolean;
}

/** The conjuncts of a part of a step, and the variables that the step has assigned after it. */
interface Part {
  readonly conjuncts: readonly Text[];
  readonly assigned: readonly string[];
}

/** One assignment, with its texts made for the variables that were assigned before it. */
interface Update {
  readonly variable: string;
  readonly path: readonly Text[];
  readonly value: Text;
  readonly isLoose?: boolean;
}

export const DEFAULT_VALUE = "defaultInitValue";

export class StepTranslator {
  constructor(
    private readonly setting: Setting,
    private readonly routine: Routine,
    private readonly isProcedure = false,
  ) {}

  /** The process that takes the step: `self`, or the identifier of a single one. */
  get self(): Text {
    const { id } = this.routine;
    return id?.value && !id.isMember ? enclosed(id.value, () => undefined) : "self";
  }

  /** Each label with its action, in the order of the text. `next` is where control goes after the block. */
  actions(
    block: Block = this.routine.body,
    next = this.isProcedure ? "Error" : "Done",
  ): { label: Label; action: Text }[] {
    return block.flatMap((statement, i) => {
      const { label, kind } = statement;
      const following = this.firstLabel(block.slice(i + 1)) ?? next;
      const inner = blocksOf(statement).flatMap((it) =>
        this.actions(it, kind === "while" ? (this.firstLabel([statement]) as string) : following),
      );
      if (label === undefined) return inner;
      const { conjuncts, assigned } = this.sequence(block.slice(i), [], next, true);
      const guard = this.setting.hasPc ? [[this.read("pc", []), ` = "${this.firstLabel([statement])}"`]] : [];
      return [
        {
          label,
          action: bullets("/\\", [...guard, ...conjuncts, ...this.unchanged(this.setting.variables, assigned)]),
        },
        ...inner,
      ];
    });
  }

  /** How a word is written once some variables have been assigned. `self` stands for the process. */
  spelling(assigned: readonly string[], self = this.self): Spelling {
    return ({ text, isName }) => {
      if (!isName) return undefined;
      const entry = this.setting.names.variable(text, this.routine);
      if (entry === undefined)
        return text === "self" && this.routine.id ? self : assigned.includes(text) ? `${text}'` : undefined;
      return [entry.name, assigned.includes(entry.name) ? "'" : "", this.isPerProcess(entry) ? ["[", self, "]"] : ""];
    };
  }

  private isPerProcess({ kind, owner }: Entry): boolean {
    return kind === "processVariable" ? owner?.id?.isMember === true : kind !== "global" && this.setting.isMultiprocess;
  }

  private firstLabel(block: Block): string | undefined {
    const label = block.find((it) => it.label)?.label;
    return label && this.setting.names.label(label, this.routine);
  }

  /** The statements up to the next label. With `next`, it also says where control goes, at the latest after the block. */
  private sequence(block: Block, before: readonly string[], next?: string, startsStep = false): Part {
    const end = block.findIndex(({ label }, i) => label !== undefined && (i > 0 || !startsStep));
    const own = end < 0 ? block : block.slice(0, end);
    const target = end < 0 ? next : this.firstLabel(block.slice(end));
    const conjuncts: Text[] = [];
    let assigned = before;
    const add = (part: Part, statement?: Statement) => {
      conjuncts.push(...part.conjuncts.map((it) => (statement ? from(statement.span, it) : it)));
      assigned = part.assigned;
    };
    for (const [i, statement] of own.entries()) {
      const jumps =
        statement.kind === "while" ||
        statementsIn([statement]).some((it) => isJump(it) || (it !== statement && it.label));
      add(
        statement.kind === "while"
          ? this.loop(statement, block.slice(i + 1), next)
          : this.statement(statement, assigned, jumps ? target : undefined),
        statement,
      );
      if (jumps) return { conjuncts, assigned };
    }
    if (target !== undefined && this.setting.hasPc) add(this.goTo(`"${target}"`, assigned));
    return { conjuncts, assigned };
  }

  private loop(loop: Statement & { kind: "while" }, rest: Block, next?: string): Part {
    const body = this.sequence(loop.blocks[0], [], this.firstLabel([loop]));
    return isTrue(loop.value) ? body : this.conditional(loop.value, [], [body, this.sequence(rest, [], next)]);
  }

  private statement(statement: Statement, assigned: readonly string[], next?: string): Part {
    const spell = this.spelling(assigned);
    const inner = blocksOf(statement).map((block) => this.sequence(block, assigned, next));
    const only = (conjunct: Text) => ({ conjuncts: [conjunct], assigned });
    switch (statement.kind) {
      case "assign":
        return this.assign(
          statement.assignments.map((it) => this.updateOf(it, spell)),
          assigned,
          statement.span,
        );
      case "await":
        return only(phraseText(statement.value, spell));
      case "print":
        return only(["PrintT(", phraseText(statement.value, spell), ")"]);
      case "assert":
        return only([
          "Assert(",
          lines([[phraseText(statement.value, spell), ","], `"Failure of assertion at ${placeOf(statement)}."`]),
          ")",
        ]);
      case "if":
        return this.conditional(statement.value, assigned, inner);
      case "either": {
        const { branches, all } = this.evened(inner);
        return { conjuncts: [bullets("\\/", branches)], assigned: all };
      }
      case "with": {
        const { name, isMember, value } = statement.bound;
        const bound = phraseText(value as Phrase, spell);
        const head = isMember ? [`\\E ${name.name} \\in `, bound, ":"] : [`LET ${name.name} == `, bound, " IN"];
        return { conjuncts: [lines([head, bullets("/\\", inner[0].conjuncts)], 2)], assigned: inner[0].assigned };
      }
      case "goto":
        return this.goTo(`"${this.setting.names.label(statement.to, this.routine)}"`, assigned);
      case "call":
        return this.call(statement, assigned, next as string);
      case "return":
        return this.leave(assigned, statement.span);
      default:
        return only("TRUE");
    }
  }

  private conditional(test: Phrase, assigned: readonly string[], parts: readonly Part[]): Part {
    const { branches, all } = this.evened(parts);
    const text = lines(
      [
        ["IF ", phraseText(test, this.spelling(assigned))],
        ["THEN ", branches[0]],
        ["ELSE ", branches[1]],
      ],
      3,
    );
    return { conjuncts: [text], assigned: all };
  }

  /** Each branch keeps the variables that only others assign. */
  private evened(parts: readonly Part[]): { branches: Text[]; all: string[] } {
    const all = this.setting.variables.filter((variable) => parts.some(({ assigned }) => assigned.includes(variable)));
    const branches = parts.map(({ conjuncts, assigned }) =>
      bullets("/\\", [...(conjuncts.length > 0 ? conjuncts : ["TRUE"]), ...this.unchanged(all, assigned)]),
    );
    return { branches, all };
  }

  private unchanged(variables: readonly string[], assigned: readonly string[]): Text[] {
    const kept = variables.filter((variable) => !assigned.includes(variable));
    return kept.length === 0
      ? []
      : [kept.length === 1 ? `UNCHANGED ${kept[0]}` : ["UNCHANGED << ", filled(kept, ", "), " >>"]];
  }

  private updateOf({ target, value }: Assignment, spell: Spelling): Update {
    const [{ text, span }, ...subscripts] = target.words;
    const entry = this.setting.names.variable(text, this.routine);
    if (entry === undefined && !this.setting.variables.includes(text))
      throw pluscalError(
        `${text} is no variable of the algorithm, so it cannot be assigned.`,
        span,
        "Declare it after `variables`.",
      );
    const path = [
      ...((entry ? this.isPerProcess(entry) : this.setting.isMultiprocess) ? [["[", this.self, "]"]] : []),
      ...(subscripts.length > 0 ? [phraseText({ words: subscripts, isLoose: false }, spell)] : []),
    ];
    return { variable: entry?.name ?? text, path, value: phraseText(value, spell), isLoose: value.isLoose };
  }

  /** Simultaneous assignments, in the order of their variables' names. */
  private assign(updates: readonly Update[], before: readonly string[], span: Span): Part {
    const variables = [...new Set(updates.map(({ variable }) => variable))].sort();
    const conjuncts = variables.map((variable): Text => {
      const own = updates.filter((it) => it.variable === variable);
      const [{ path, value, isLoose }] = own;
      if (before.includes(variable) || (own.length > 1 && own.some((it) => it.path.length === 0)))
        throw pluscalError(`${variable} is assigned twice in one step.`, span, "Put a label between the two.");
      if (path.length === 0) return [`${variable}' = `, isLoose ? ["(", value, ")"] : value];
      return [
        `${variable}' = [${variable} EXCEPT `,
        lines(own.map((it, i) => ["!", it.path, " = ", it.value, i + 1 < own.length ? "," : "]"])),
      ];
    });
    return { conjuncts, assigned: [...before, ...variables] };
  }

  /** `pc`, `stack` or a variable of a procedure, which each process has for itself. */
  private read(variable: string, assigned: readonly string[]): Text {
    return [variable, assigned.includes(variable) ? "'" : "", this.setting.isMultiprocess ? ["[", this.self, "]"] : ""];
  }

  private set(variable: string, value: Text, isLoose?: boolean): Update {
    return { variable, path: this.setting.isMultiprocess ? [["[", this.self, "]"]] : [], value, isLoose };
  }

  private goTo(label: Text, assigned: readonly string[]): Part {
    return this.assign([this.set("pc", label)], assigned, this.routine.name.span);
  }

  /** Assignments one after another, each made for what has been assigned by then. */
  private inTurn(
    steps: readonly ((assigned: readonly string[]) => readonly Update[])[],
    before: readonly string[],
    span: Span,
  ): Part {
    return steps.reduce<Part>(
      ({ conjuncts, assigned }, updatesAfter) => {
        const part = this.assign(updatesAfter(assigned), assigned, span);
        return { conjuncts: [...conjuncts, ...part.conjuncts], assigned: part.assigned };
      },
      { conjuncts: [], assigned: before },
    );
  }

  private frameOf({ variables, params }: Routine): string[] {
    return [...variables, ...params].map((it) => this.setting.names.declared(it));
  }

  private saved(field: string): Text {
    return ["Head(", this.read("stack", []), `).${field}`];
  }

  private leave(assigned: readonly string[], span: Span): Part {
    if (!this.isProcedure)
      throw pluscalError("Only a procedure can return.", span, "Write `goto Done` to end a process.");
    const restored = ["pc", ...this.frameOf(this.routine)].map((variable) => this.set(variable, this.saved(variable)));
    const updates = [...restored, this.set("stack", ["Tail(", this.read("stack", []), ")"])];
    return this.inTurn(
      updates.map((update) => () => [update]),
      assigned,
      span,
    );
  }

  /** A call before a `return` takes over the caller's frame, and one of the procedure itself keeps it as it is. */
  private call(
    { name, args, after, span }: Statement & { kind: "call" },
    before: readonly string[],
    next: string,
  ): Part {
    const { names } = this.setting;
    const callee = names.procedure(name);
    requireArguments(callee, args, span);
    if (after === "return" && !this.isProcedure) this.leave(before, span);
    const isTail = after === "return";
    const back = isTail ? this.saved("pc") : `"${after ? names.label(after as Name, this.routine) : next}"`;
    const fields: Text[] = [
      `procedure |-> "${names.declared(callee)}"`,
      ["pc |-> ", back],
      ...this.frameOf(callee).map((it) => [`${it} |-> `, this.read(it, before)]),
    ];
    const below = isTail ? ["Tail(", this.read("stack", []), ")"] : this.read("stack", []);
    const pushed = this.set(
      "stack",
      lines([
        ["<< [", joined(fields, ", "), "] >>"],
        ["\\o ", below],
      ]),
    );
    const dropped = isTail
      ? this.routine.variables.map((it) => names.declared(it)).map((it) => this.set(it, this.saved(it)))
      : [];
    const passed = callee.params.map((it, i) =>
      this.set(names.declared(it), phraseText(args[i], this.spelling(before)), args[i].isLoose),
    );
    const inside = new StepTranslator(this.setting, callee, true);
    const initial = (it: Declaration) => (assigned: readonly string[]) => [
      this.set(
        names.declared(it),
        it.value ? phraseText(it.value, inside.spelling(assigned, this.self)) : DEFAULT_VALUE,
        it.value?.isLoose,
      ),
    ];
    const first = isTail && callee === this.routine ? passed : [...dropped, pushed, ...passed];
    const enter = () => [this.set("pc", `"${inside.firstLabel(callee.body)}"`)];
    return this.inTurn([() => first, ...callee.variables.map(initial), enter], before, span);
  }
}

function isJump({ kind }: Statement): boolean {
  return kind === "goto" || kind === "call" || kind === "return";
}

function placeOf({ span, calledAt }: Statement): string {
  const at = (it: Span) => `line ${locate(it).line}, column ${locate(it).column}`;
  return calledAt ? `${at(span)} of macro called at ${at(calledAt)}` : at(span);
}
