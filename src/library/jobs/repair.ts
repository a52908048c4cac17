import type { Job } from "./context.js";

export const repairJob: Job<"repair"> = async () => {
  throw new Error("Not written yet.");
};
