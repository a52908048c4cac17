import type { Job } from "./context.js";

export const findAttackJob: Job<"findAttack"> = async () => {
  throw new Error("Not written yet.");
};
