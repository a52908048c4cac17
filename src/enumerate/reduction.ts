/** How far the enumerator merges expressions. Each level merges all that the one before it does. */
export const REDUCTIONS = ["none", "normal-form", "interpretation"] as const;

export type Reduction = (typeof REDUCTIONS)[number];
