/** An algorithm to TLA+: the definitions, with the names, of the official translator (appendix B of the manuals). */

import type { AlgorithmStep, Origin } from "../source.js";
import type { Algorithm, Declaration, Phrase, Routine } from "./ast.js";
import { isMultiprocess, isTrue, labelsIn, statementsIn } from "./ast.js";
import { algorithmChecksum } from "./checksum.js";
import { withLabels } from "./labels.js";
import { bullets, enclosed, filled, from, joined, lines, phraseText, type Text, Writer } from "./layout.js";
import { expandMacros } from "./macros.js";
import { Names } from "./names.js";
import type { Options } from "./options.js";
import { strengthOf } from "./options.js";
import type { Setting } from "./steps.js";
import { DEFAULT_VALUE, StepTranslator } from "./steps.js";

export interface Translation {
  /** Whole lines. */
  readonly text: string;
  /** With offsets into `text`. */
  readonly origins: readonly Origin[];
  readonly steps: readonly AlgorithmStep[];
  /** The official translator's `chksum(pcal)`. */
  readonly checksum: string;
}

export function translate(written: Algorithm, options: Options): Translation {
  const algorithm = withLabels(expandMacros(written), options);
  const translator = new Translator(algorithm, options);
  const out = new Writer();
  for (const unit of translator.units()) out.write([from(algorithm.span, unit, true), "\n\n"]);
  return {
    text: out.text,
    origins: out.origins,
    steps: translator.steps,
    checksum: algorithmChecksum(algorithm, translator, options),
  };
}

const asWritten = (phrase: Phrase | undefined) => phraseText(phrase as Phrase, () => undefined);

class Translator implements Setting {
  readonly names: Names;
  readonly steps: AlgorithmStep[] = [];
  readonly variables: string[];
  readonly hasPc: boolean;
  readonly isMultiprocess: boolean;
  private readonly globals: string[];
  private readonly mayEnd: boolean;

  constructor(
    private readonly algorithm: Algorithm,
    private readonly options: Options,
  ) {
    const { procedures, processes } = algorithm;
    const names = new Names(algorithm);
    const routines = [...procedures, ...processes];
    const jumps = routines
      .flatMap(({ body }) => statementsIn(body))
      .flatMap((it) => (it.kind === "goto" ? it.to.name : []));
    const isEndless = ({ body: [first, ...rest] }: Routine) =>
      first.kind === "while" && isTrue(first.value) && rest.length === 0;
    const isOneStep = (it: Routine) => isEndless(it) && labelsIn(it.body).length === 1 && !it.body[0].label?.modifier;
    const isOld = options.version < 1.5;
    this.names = names;
    this.isMultiprocess = isMultiprocess(algorithm);
    this.hasPc = isOld || procedures.length + jumps.length > 0 || !processes.every(isOneStep);
    this.mayEnd = this.hasPc && (isOld || jumps.includes("Done") || !processes.some(isEndless));
    this.globals = [
      ...(this.hasPc ? ["pc"] : []),
      ...algorithm.variables.map((it) => names.declared(it)),
      ...(procedures.length > 0 ? ["stack"] : []),
    ];
    this.variables = [...this.globals, ...routines.flatMap((it) => this.localsOf(it))];
  }

  units(): Text[] {
    const { algorithm, variables, globals, mayEnd, options } = this;
    const { definitions, procedures, processes } = algorithm;
    const declared = [algorithm, ...procedures, ...processes].flatMap((it) => [
      ...it.variables,
      ...("params" in it ? it.params : []),
    ]);
    const declare = (names: readonly string[]): Text[] =>
      names.length > 0 ? [[names.length > 1 ? "VARIABLES " : "VARIABLE ", filled(names, ", ")]] : [];
    const sets = processes.map(({ id }) =>
      id?.isMember ? ["(", asWritten(id.value), ")"] : ["{", asWritten(id?.value), "}"],
    );
    const isDone = this.isMultiprocess ? '\\A self \\in ProcSet: pc[self] = "Done"' : 'pc = "Done"';
    const stutters = mayEnd && options.hasDoneDisjunct;
    return [
      ...(declared.some(({ value }) => value === undefined) ? [`CONSTANT ${DEFAULT_VALUE}`] : []),
      ...(definitions
        ? [...declare(globals), asWritten(definitions), ...declare(variables.slice(globals.length))]
        : declare(variables)),
      ["vars == << ", filled(variables, ", "), " >>"],
      ...(this.isMultiprocess ? [["ProcSet == ", joined(sets, " \\cup ")]] : []),
      ["Init == ", bullets("/\\", this.initial())],
      ...[...procedures, ...processes].flatMap((routine) => this.actionsOf(routine)),
      ...(stutters ? [["Terminating == ", bullets("/\\", [isDone, "UNCHANGED vars"])]] : []),
      ...(this.hasPc || this.isMultiprocess
        ? [
            [
              "Next == ",
              lines(
                [...this.disjuncts(), ...(stutters ? ["Terminating"] : [])].map((it, i) =>
                  i === 0 ? it : ["\\/ ", it],
                ),
                3,
              ),
            ],
          ]
        : []),
      ["Spec == ", this.specification()],
      ...(mayEnd ? [`Termination == <>(${isDone})`] : []),
    ];
  }

  private localsOf({ params, variables }: Routine): string[] {
    return [...params, ...variables].map((it) => this.names.declared(it));
  }

  private stepsOf(routine: Routine): StepTranslator {
    return new StepTranslator(this, routine, this.algorithm.procedures.includes(routine));
  }

  /** An action of a routine as it is defined, and with `self`, as a process uses it. */
  private use(name: string, { id }: Routine, self: Text = "self"): Text {
    return (id ? id.isMember : this.isMultiprocess) ? [`${name}(`, self, ")"] : name;
  }

  private initial(): Text[] {
    const { algorithm, names, isMultiprocess } = this;
    const { procedures, processes } = algorithm;
    const forAll = (set: Text, value: Text): Text => ["[self \\in ", set, " |-> ", value, "]"];
    const initially = (declaration: Declaration, routine: Routine, set?: Text): Text => {
      const { value, isMember } = declaration;
      const steps = this.stepsOf(routine);
      // The set of a variable of several processes is that of any one of them.
      const spell = set && isMember ? steps.spelling([], ["(CHOOSE self \\in ", set, " : TRUE)"]) : steps.spelling([]);
      const text =
        value === undefined ? DEFAULT_VALUE : value.isLoose && !set ? enclosed(value, spell) : phraseText(value, spell);
      const whole = set === undefined ? text : isMember ? ["[", set, " -> ", text, "]"] : forAll(set, text);
      return from(declaration.name.span, [names.declared(declaration), isMember ? " \\in " : " = ", whole]);
    };
    const nobody: Routine = { name: { name: "", span: algorithm.span }, params: [], variables: [], body: [] };
    const start = (process: Routine) => `"${names.label(labelsIn(process.body)[0], process)}"`;
    const cases = processes.map((it, i) => [
      i === 0 ? "CASE " : "  [] ",
      it.id?.isMember ? "self \\in " : "self = ",
      it.id?.value ? (it.id.value.isLoose ? enclosed(it.id.value, () => undefined) : asWritten(it.id.value)) : "",
      ` -> ${start(it)}`,
    ]);
    const each = (value: Text) => (isMultiprocess ? forAll("ProcSet", value) : value);
    return [
      ...algorithm.variables.map((it) => initially(it, nobody)),
      ...procedures.flatMap((routine) =>
        [...routine.params, ...routine.variables].map((it) =>
          initially(it, routine, isMultiprocess ? "ProcSet" : undefined),
        ),
      ),
      ...processes.flatMap((routine) =>
        routine.variables.map((it) =>
          initially(it, routine, routine.id?.isMember ? asWritten(routine.id.value) : undefined),
        ),
      ),
      ...(procedures.length > 0 ? [["stack = ", each("<< >>")]] : []),
      ...(this.hasPc ? [["pc = ", each(processes.length > 1 ? lines(cases) : start(processes[0]))]] : []),
    ];
  }

  /** Without `pc`, the one action of a process has the process's name. */
  private actionsOf(routine: Routine): Text[] {
    const owner = this.names.declared(routine) || undefined;
    const actions = this.stepsOf(routine)
      .actions()
      .map(({ label, action }) => {
        const name = this.hasPc ? this.names.label(label, routine) : (owner ?? "Next");
        this.steps.push({
          action: name,
          label: label.name,
          owner,
          locals: this.localsOf(routine),
          from: label.span.start,
        });
        return from(label.span, [this.use(name, routine), " == ", action], true);
      });
    return owner && this.hasPc
      ? [...actions, [this.use(owner, routine), " == ", filled(this.labelled(routine), " \\/ ")]]
      : actions;
  }

  private labelled(routine: Routine): Text[] {
    return labelsIn(routine.body).map((label) => this.use(this.names.label(label, routine), routine));
  }

  private disjuncts(): Text[] {
    const { procedures, processes } = this.algorithm;
    const whole = (routine: Routine) => this.use(this.names.declared(routine), routine);
    if (!this.isMultiprocess) return [filled([...procedures.map(whole), ...this.labelled(processes[0])], " \\/ ")];
    const some = (set: Text, routines: readonly Routine[]) => [
      "(\\E self \\in ",
      set,
      ": ",
      joined(routines.map(whole), " \\/ "),
      ")",
    ];
    return [
      ...processes.filter(({ id }) => !id?.isMember).map(whole),
      ...(procedures.length > 0 ? [some("ProcSet", procedures)] : []),
      ...processes.filter(({ id }) => id?.isMember).map((it) => some(asWritten(it.id?.value), [it])),
    ];
  }

  private specification(): Text {
    const {
      algorithm,
      options: { fairness },
      isMultiprocess,
    } = this;
    const { isFair, processes } = algorithm;
    const isWholeFair =
      isFair || fairness === "wfNext" || (!isMultiprocess && (fairness ?? processes[0].fairness) !== undefined);
    const conditions = [
      ...(isWholeFair ? ["WF_vars(Next)"] : []),
      ...(isMultiprocess ? processes.flatMap((it) => this.fairnessOf(it)) : []),
    ];
    const safety = "Init /\\ [][Next]_vars";
    return fairness === "nof" || conditions.length === 0 ? safety : bullets("/\\", [safety, ...conditions]);
  }

  private fairnessOf(process: Routine): Text[] {
    const { names } = this;
    const strength = strengthOf(process, this.options);
    const { self } = this.stepsOf(process);
    const conditionsOf = (routine: Routine): Text[] => {
      const marked = (modifier: string) =>
        labelsIn(routine.body)
          .filter((it) => it.modifier === modifier)
          .map((it) => names.label(it, routine));
      const excused = marked("-").map((label) => `"${label}"`);
      const test =
        excused.length === 0
          ? ""
          : ["(pc[", self, excused.length === 1 ? `] # ${excused[0]}` : `] \\notin {${excused.join(", ")}}`, ") /\\ "];
      const strong =
        strength === "WF" ? marked("+").map((label) => ["SF_vars(", this.use(label, routine, self), ")"]) : [];
      return [[`${strength}_vars(`, test, this.use(names.declared(routine), routine, self), ")"], ...strong];
    };
    if (strength === undefined) return [];
    const all = [process, ...names.calledBy(process)].flatMap(conditionsOf);
    const text = all.length === 1 ? all[0] : bullets("/\\", all);
    return [process.id?.isMember ? ["\\A self \\in ", asWritten(process.id.value), " : ", text] : text];
  }
}
