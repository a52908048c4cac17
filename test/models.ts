/** Builds and checks models that are given as text. */
import { join } from "node:path";
import { EmbeddedVerifier } from "../src/check/embedded.js";
import { asWritten } from "../src/check/verifier.js";
import { PACKAGE_ROOT } from "../src/library/package-root.js";
import { InputError } from "../src/tla/diagnostic.js";
import { Evaluator } from "../src/tla/eval/evaluator.js";
import { buildModel } from "../src/tla/model/model.js";
import { resolveExpression } from "../src/tla/semantics/expressions.js";
import { loadModules } from "../src/tla/semantics/modules.js";
import { resolveSpec } from "../src/tla/semantics/spec.js";
import { parseConfig } from "../src/tla/syntax/config/parse.js";
import { parseExpression } from "../src/tla/syntax/parse/parse.js";
import { formatValue } from "../src/tla/values/inspect.js";

export const SHIPPED = join(PACKAGE_ROOT, "modules");

export function moduleText(body, name = "M") {
  return `---- MODULE ${name} ----\n${body}\n====\n`;
}

/** `modules` has the bodies of other modules by name. A `plain` model has no memos, masks or shortcuts. */
export function modelOf(body, cfg, { modules = {}, plain = false } = {}) {
  const text = body.includes("MODULE M ") ? body : moduleText(body);
  const sources = Object.entries(modules).map(([name, other]) => ({
    file: `${name}.tla`,
    text: moduleText(other, name),
  }));
  const spec = resolveSpec(
    loadModules({ file: "M.tla", text }, { sources, shipped: SHIPPED }),
    parseConfig({ file: "M.cfg", text: cfg }),
  );
  return buildModel(spec, { evaluator: new Evaluator(spec, !plain) });
}

export function verify(model, options = {}) {
  return new EmbeddedVerifier(model).verify(asWritten(model), options);
}

export async function checkText(body, cfg, options = {}) {
  return verify(modelOf(body, cfg, options));
}

/** "ok 12", "invariant Inv", "deadlock", "error" and so on. */
export function summary(verdict) {
  if (verdict.status === "ok") return `ok ${verdict.distinctStates}`;
  return verdict.status === "violated"
    ? `${verdict.violation.kind} ${verdict.violation.name ?? ""}`.trim()
    : verdict.status;
}

export function expressionIn(model, text) {
  const node = parseExpression({ source: { file: "expression", text }, start: 0, end: text.length });
  return resolveExpression(node, model.spec.scope);
}

export function valueIn(model, text) {
  return formatValue(model.evaluator.evaluate(expressionIn(model, text)));
}

/** The diagnostic of the InputError that `run` must throw. */
export async function refusal(run) {
  try {
    await run();
  } catch (error) {
    if (error instanceof InputError) return error.diagnostic;
    throw error;
  }
  throw new Error("the input was accepted");
}
