export const FAULT_KINDS = ["drop", "replay", "reorder"] as const;

export type FaultKind = (typeof FAULT_KINDS)[number];

/** A set has no order to change. */
export function appliesTo(fault: FaultKind, { kind }: { readonly kind: "sequence" | "set" }): boolean {
  return fault !== "reorder" || kind === "sequence";
}
