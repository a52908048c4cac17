import { type Diagnostic, diagnostic } from "../../tla/diagnostic.js";

/** An outside tool is missing, or failed. It says nothing about the spec. */
export class ToolError extends Error {
  readonly diagnostic: Diagnostic;

  constructor(code: string, message: string, hint?: string) {
    super(message);
    this.diagnostic = diagnostic(code, message, undefined, hint);
  }
}
