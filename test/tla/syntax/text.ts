/** Trees and refusals from TLA+ text, for the tests of this folder. */
import { InputError } from "../../../src/tla/diagnostic.js";
import { parseExpression, parseModule } from "../../../src/tla/syntax/parse/parse.js";

export const sourceOf = (text) => ({ file: "M.tla", text });
export const inModule = (body) => `---- MODULE M ----\n${body}\n====\n`;
export const moduleOf = (body) => parseModule(sourceOf(inModule(body)));
export const expressionOf = (text) => parseExpression({ source: sourceOf(text), start: 0, end: text.length });

export function refusalOf(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof InputError) return error.diagnostic;
    throw error;
  }
  throw new Error("the input was accepted");
}
