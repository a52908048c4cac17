export const FAULT_KINDS = ["drop", "replay", "reorder"] as const;

export type FaultKind = (typeof FAULT_KINDS)[number];
