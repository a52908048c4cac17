/** The files with which others can check a proof: a module for TLC, the queries for any SMT solver, and a proof for TLAPS. */

import type { StagedFile } from "../../check/tlc/stage.js";
import type { Behaviours, Model } from "../../tla/model/model.js";
import { buildModel } from "../../tla/model/model.js";
import type { Expr } from "../../tla/semantics/ir.js";
import { isConnective, reachableDefinitions } from "../../tla/semantics/ir.js";
import { resolveSpec } from "../../tla/semantics/spec.js";
import { freshName } from "../../tla/syntax/binders.js";
import { editedConfig } from "../../tla/syntax/config/edit.js";
import { parseConfig } from "../../tla/syntax/config/parse.js";
import { parseExpression } from "../../tla/syntax/parse/parse.js";
import { printExpression } from "../../tla/syntax/print.js";
import { ModelTypes } from "../../tla/types/model-types.js";
import type { Type } from "../../tla/types/type.js";
import { mapType } from "../../tla/types/type.js";
import { typeText } from "../encode/constants.js";
import type { Hypothesis } from "../infer/inference.js";
import type { Clause } from "../logic/clause.js";
import { formulaOf } from "../logic/clause.js";
import { applied, conjunctsIn, eq } from "../logic/terms.js";
import { extendedBy, isVisible, type Posed, proofName } from "../problem.js";
import type { Proof } from "../proof.js";
import type { FormulaPrinter } from "./formulas.js";

export class Certificate {
  private readonly lemmas: readonly Hypothesis[];
  private readonly name: string;
  private readonly own = (wanted: string) =>
    freshName(wanted, (it) => this.problem.model.spec.scope.find(it) !== undefined);

  constructor(
    private readonly proof: Proof,
    private readonly problem: Posed,
    private readonly written: Model,
    private readonly printerFor: (integers?: string) => FormulaPrinter,
  ) {
    this.lemmas = proof.hypotheses.filter(({ kind }) => kind === "lemma");
    this.name = proofName(written);
  }

  private nameOf(claim: Hypothesis): string {
    return claim.kind === "lemma" ? this.own(`Lemma${this.lemmas.indexOf(claim) + 1}`) : (claim.text as string);
  }

  /** The cfg's model, with the lemmas as more invariants. TLC cannot range over Int, so it gets the interval `numbers`. */
  lemmaModel(numbers: string): Model {
    const { config } = this.written.spec;
    const [all, some] = ["Numbers", "SomeNumbers"].map(this.own);
    const printer = this.printerFor(all);
    const texts = this.lemmas.map((it) => `${this.nameOf(it)} == ${printer.clause(it.clause as Clause)}`);
    const hasNumbers = texts.some((it) => it.includes(all));
    const ranges = [`${all} == Int`, `\\* For TLC. It must have every number that a state has.\n${some} == ${numbers}`];
    const modules = extendedBy(
      this.written,
      this.name,
      this.problem.bases,
      ["", ...(hasNumbers ? ranges : []), ...texts].join("\n\n").slice(1),
    );
    const lines = [
      ...(hasNumbers ? [`CONSTANT ${all} <- ${some}`] : []),
      ...this.lemmas.map((it) => `INVARIANT ${this.nameOf(it)}`),
    ];
    return buildModel(
      resolveSpec(modules, parseConfig({ ...editedConfig(config, [], lines), file: `${this.name}.cfg` })),
    );
  }

  /** Each is unsatisfiable. One that Z3 got in a weaker form is there in both. */
  queries(): StagedFile[] {
    const asked = this.proof.steps.filter(({ query }) => query);
    return asked.flatMap(({ claim, transition, query = "", instantiated }, i) => {
      const words = [`${i + 1}`.padStart(3, "0"), ...(claim ? [this.nameOf(claim), transition.name] : ["defined"])];
      const stem = `queries/${words.map((it) => it.replace(/\W+/g, "_")).join("-")}`;
      if (instantiated === undefined) return { name: `${stem}.smt2`, text: query };
      return [
        { name: `${stem}.smt2`, text: instantiated },
        { name: `${stem}.before-instantiation.txt`, text: query },
      ];
    });
  }

  /** A step for each claim and each disjunct of the next-state action, which cites what Z3 needed for it. */
  tlaps(assumed: readonly string[]): StagedFile {
    const { model, disjuncts } = this.problem;
    const { init, next } = model.behaviours as Behaviours;
    const [name, types, invariant, given] = [`${this.name}Proof`, ...["Typing", "Inductive", "Given"].map(this.own)];
    const oneLine = (expr: Expr): string =>
      isConnective(expr, "and")
        ? expr.args.map((it) => `(${oneLine(it)})`).join(" /\\ ")
        : printExpression(parseExpression(expr.span));
    const claims = [
      ...new Set(this.proof.hypotheses.filter(({ kind }) => kind !== "condition").map((it) => this.nameOf(it))),
    ];
    const bodies = (exprs: readonly Expr[]) =>
      [...reachableDefinitions(exprs)]
        .filter((it) => isVisible(it, model) && !model.spec.constants.includes(it))
        .map((it) => it.name);
    const goals = this.problem.goals.map(({ expr }) => expr);
    const numbers = this.lemmas.some(({ text }) => /\bInt\b/.test(text ?? "")) ? [this.own("Numbers")] : [];
    const by = (names: readonly string[], exprs: readonly Expr[]) =>
      `DEF ${[...new Set([types, ...names, ...numbers, ...bodies([...exprs, ...goals])])].join(", ")}`;
    const step = (claim: string, at: number) => {
      const cited = (disjunct: number) =>
        this.proof.steps
          .filter((it) => it.claim && this.nameOf(it.claim) === claim && it.transition.disjunct === disjunct)
          .flatMap((it) => it.hypotheses);
      const cases = disjuncts.map((action, i) => {
        const names = cited(i).flatMap((it) => (it.kind === "condition" ? [] : this.nameOf(it)));
        return `  <2>${i + 1}. CASE ${oneLine(action)}\n    BY <2>${i + 1}, ${given} ${by([invariant, claim, ...names], [action])}`;
      });
      const labels = [...disjuncts.keys(), disjuncts.length].map((i) => `<2>${i + 1}`);
      const stuttering = `  ${labels.at(-1)}. CASE UNCHANGED ${variables}\n    BY ${labels.at(-1)} ${by([invariant, claim], [])}`;
      return [
        `<1>${at + 1}. ${claim}'`,
        ...cases,
        stuttering,
        `  <2> QED BY ${labels.join(", ")} ${by([], [next])}`,
      ].join("\n");
    };
    const variables = `<<${model.variables.map((it) => it.name).join(", ")}>>`;
    const all = [types, ...claims];
    const text = [
      `---- MODULE ${name} ----\n\\* Scythe wrote this from a proof that Z3 confirmed. TLAPS has not checked it.\nEXTENDS ${this.name}, TLAPS`,
      `ASSUME ${given} ==${bullets(assumed)}`,
      `${types} ==${bullets(this.typing())}`,
      `${invariant} ==${bullets(all)}`,
      `THEOREM ${oneLine(init)} => ${invariant}\n  BY ${given} ${by([invariant, ...claims], [init])}`,
      [
        `THEOREM ASSUME ${invariant}, [${oneLine(next)}]_${variables} PROVE ${invariant}'`,
        ...all.map(step),
        `<1> QED BY ${all.map((_, i) => `<1>${i + 1}`).join(", ")} DEF ${invariant}`,
      ].join("\n"),
      "====\n",
    ];
    return { name: `${name}.tla`, text: text.join("\n\n") };
  }

  /** What the encoding builds in: the type of each variable, and the domains that never change. */
  private typing(): string[] {
    const { system } = this.proof;
    const printer = this.printerFor();
    const types = new ModelTypes(this.problem.model);
    const shape = (text: string, type: Type, depth: number): string => {
      const { map } = type;
      if (map === undefined || type !== mapType(map.key, map.value))
        return `${text} \\in ${typeText(type, system.vocabulary)}`;
      const key = this.own(`key${depth}`);
      const isFunction = `${text} = [${key} \\in DOMAIN ${text} |-> ${text}[${key}]] /\\ DOMAIN ${text} \\subseteq ${typeText(map.key, system.vocabulary)}`;
      return `${isFunction} /\\ \\A ${key} \\in DOMAIN ${text} : ${shape(`${text}[${key}]`, map.value, depth + 1)}`;
    };
    const frozen = system.vocabulary.symbols
      .filter((it) => it.role === "state" && !system.symbols.includes(it))
      .flatMap((symbol) => {
        const term = applied(symbol, symbol.params);
        const clause = {
          premises: conjunctsIn(system.presenceOf(symbol)),
          conclusions: [eq(term, system.resolve(term))],
        };
        return printer.isPrintable(formulaOf(clause)) ? printer.clause(clause) : [];
      });
    return [
      ...system.problem.model.variables.map(({ name, index }) => shape(name, types.variable(index), 1)),
      ...frozen,
    ];
  }
}

function bullets(texts: readonly string[]): string {
  return texts.length === 0 ? " TRUE" : texts.map((it) => `\n  /\\ ${it}`).join("");
}
