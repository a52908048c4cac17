import { InputError } from "../../diagnostic.js";
import type { Span } from "../../source.js";

/** How deep constructs may nest. A list, or a chain such as `a + b + c`, is one level however long it is. */
const MAX_NESTING = 256;

export function checkNesting(depth: number, place: Span): void {
  if (depth <= MAX_NESTING) return;
  const message = `This is nested more than ${MAX_NESTING} levels deep, which is the limit.`;
  throw new InputError("nesting-too-deep", message, place, "Move inner parts into definitions of their own.");
}
