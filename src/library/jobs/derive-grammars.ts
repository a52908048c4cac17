import type { Job } from "./context.js";

export const deriveGrammarsJob: Job<"deriveGrammars"> = async () => {
  throw new Error("Not written yet.");
};
