/** Builds the syntax tree of a module and its units from their parse trees. */
import { ParserRuleContext } from "antlr4ng";
import { InputError } from "../../diagnostic.js";
import type { Instance, Module, Name, Signature, Unit } from "../ast.js";
import { TlaLexer as T } from "../generated/TlaLexer.js";
import * as P from "../generated/TlaParser.js";
import { type JustificationContext, type ProofContext, QedStepContext, StepContext } from "../generated/TlaParser.js";
import { buildBounds, buildExpression } from "./build-expression.js";
import { firstToken, nameOf, namesOf, required, spanOf, tokenOf } from "./contexts.js";
import type { Token } from "./tokens.js";

/** What the modules of one file share. */
type Lexed = Pick<Module, "tokens" | "identifiers">;

export function buildModule(context: P.ModuleContext, lexed: Lexed): Module {
  return {
    name: nameOf(tokenOf(context.NAME())),
    extends: namesOf(context.names()),
    units: context.unit().flatMap((unit) => buildUnit(unit, lexed) ?? []),
    ...lexed,
    span: spanOf(context),
  };
}

function buildUnit(context: P.UnitContext, lexed: Lexed): Unit | undefined {
  const first = firstToken(context);
  const span = spanOf(context);
  switch (first.type) {
    case T.RULE:
      return undefined;
    case T.USE:
    case T.HIDE:
      checkDropped(context);
      return undefined;
    case T.VARIABLE:
      return { kind: "variables", names: namesOf(context.names()).map(withoutParameters), span };
    case T.CONSTANT:
      return { kind: "constants", names: buildSignatures(context.signatures()), span };
    case T.RECURSIVE:
      return buildRecursive(required(context.recursive()));
    case T.ASSUME:
    case T.ASSUMPTION: {
      const body = buildExpression(required(context.expression()), 0);
      return { kind: "assumption", axiom: first.text === "AXIOM", ...titleOf(context), body, span };
    }
    case T.THEOREM: {
      const statement = required(context.statement());
      const expression = statement.expression();
      const body = expression && buildExpression(expression, 0);
      if (!body) checkDropped(statement);
      checkDropped(required(context.proof()));
      checkProofLevels(required(context.proof()));
      return { kind: "theorem", ...titleOf(context), ...(body && { body }), span };
    }
    case T.HEADER:
      return { kind: "module", module: buildModule(required(context.module()), lexed), span };
    default: {
      const local = first.type === T.LOCAL;
      const definition = context.definition();
      if (definition) return { ...buildDefinition(definition, local, 0), span };
      return { kind: "instance", local, params: [], instance: buildInstance(required(context.instance()), 0), span };
    }
  }
}

/** The expressions of a proof are dropped, but they too must obey precedence. */
function checkDropped(context: ParserRuleContext): void {
  if (context instanceof P.ExpressionContext) buildExpression(context, 0);
  else for (const child of context.children) if (child instanceof ParserRuleContext) checkDropped(child);
}

function titleOf(context: P.UnitContext): { name?: Name } {
  const title = context.title();
  return title ? { name: nameOf(tokenOf(title.NAME())) } : {};
}

export function buildLetUnit(context: P.LetUnitContext, depth: number): Unit {
  const definition = context.definition();
  return definition ? buildDefinition(definition, false, depth) : buildRecursive(required(context.recursive()));
}

function buildRecursive(context: P.RecursiveContext): Unit {
  return { kind: "recursive", names: buildSignatures(context.signatures()), span: spanOf(context) };
}

function buildDefinition(context: P.DefinitionContext, local: boolean, depth: number): Unit {
  const span = spanOf(context);
  const head = context.head();
  const symbol = head._sign as Token | null | undefined;
  const name = nameOf(symbol ?? firstToken(head));
  const params = symbol
    ? head.NAME().map((param) => withoutParameters(nameOf(tokenOf(param))))
    : buildSignatures(head.signatures());
  const binders = head.binders();
  const instance = context.instance();
  if (instance) {
    if (symbol || binders) {
      throw new InputError("syntax", "An instance needs a plain name.", spanOf(head), "Write `I == INSTANCE M`.");
    }
    return { kind: "instance", local, name, params, instance: buildInstance(instance, depth), span };
  }
  const bounds = binders && buildBounds(binders.binder(), "required", depth);
  const body = buildExpression(required(context.expression()), depth);
  return bounds
    ? { kind: "functionDefinition", local, name, bounds, body, span }
    : { kind: "definition", local, name, params, body, span };
}

function buildInstance(context: P.InstanceContext, depth: number): Instance {
  const substitutions = context.substitution().map((substitution) => ({
    name: nameOf(firstToken(substitution)),
    value: buildExpression(substitution.expression(), depth),
  }));
  return { module: nameOf(tokenOf(context.NAME())), substitutions, span: spanOf(context) };
}

function buildSignatures(context: P.SignaturesContext | null): Signature[] {
  return (context?.signature() ?? []).map((signature) => ({
    name: signature.children[firstToken(signature).type === T.UNDERSCORE ? 1 : 0].getText(),
    arity: signature.UNDERSCORE().length,
    span: spanOf(signature),
  }));
}

function withoutParameters(name: Name): Signature {
  return { ...name, arity: 0 };
}

/** Checks that the steps of a proof nest by their levels, and that each level ends with one QED. */
export function checkProofLevels(proof: ProofContext): void {
  const open: { level: number; ended: boolean; first: Token }[] = [];
  let previous: JustificationContext | null = proof.justification();
  for (const step of proof.children) {
    if (!(step instanceof StepContext || step instanceof QedStepContext)) continue;
    const token = firstToken(step);
    const mark = token.text.slice(1, token.text.indexOf(">"));
    const current = open.at(-1)?.level ?? -1;
    const deeper = open.length === 0 || mark === "+" || Number(mark) > current;
    if (deeper || awaitsSteps(previous)) {
      const level = mark === "+" || mark === "*" ? current + 1 : Number(mark);
      if (!previous || isLeaf(previous) || level <= current) throw misplaced(token);
      open.push({ level, ended: false, first: token });
    } else {
      while (open.at(-1)?.ended) open.pop();
      if (open.length === 0 || (mark !== "*" && Number(mark) !== open[open.length - 1].level)) throw misplaced(token);
    }
    open[open.length - 1].ended = step instanceof QedStepContext;
    previous = step.justification();
  }
  const unfinished = previous && awaitsSteps(previous) ? firstToken(previous) : open.find(({ ended }) => !ended)?.first;
  if (unfinished) throw new InputError("syntax", "This proof has no QED step.", unfinished, "End it with one.");
}

function isLeaf(justification: JustificationContext): boolean {
  return justification.BY() !== null || justification.OBVIOUS() !== null;
}

function awaitsSteps(justification: JustificationContext | null): boolean {
  return justification !== null && justification.PROOF() !== null && !isLeaf(justification);
}

function misplaced(step: Token): InputError {
  const hint = "The steps of one proof have one level, and the last of them is its only QED.";
  return new InputError("syntax", `The step ${step.text} has a level that does not fit here.`, step, hint);
}
