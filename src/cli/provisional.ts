/** Keeps provisional answers off the terminal, unless the run ends with nothing better. */
import type { Controls } from "../library/options.js";

export function holdingBack<Answer, Result extends { readonly status: string }>(
  call: (controls: Controls<Answer>) => Promise<Result>,
): (controls: Controls<Answer>) => Promise<Result> {
  return async ({ signal, onProgress }) => {
    let held: Answer | undefined;
    const result = await call({
      signal,
      onProgress(event) {
        if (event.kind === "answer") held = event.provisional ? event.answer : undefined;
        if (event.kind !== "answer" || !event.provisional) onProgress?.(event);
      },
    });
    if (held !== undefined && "answer" in result) onProgress?.({ kind: "answer", answer: held });
    return result;
  };
}
