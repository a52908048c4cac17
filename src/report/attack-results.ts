/** What `findAttack` returns. */
import type { FaultKind } from "../faults/kinds.js";
import type { CheckAnswer, ClaimVerdict, Failed, ItfTrace, Limited, Usage } from "./results.js";

export interface MatrixCell extends Pick<ClaimVerdict, "kind" | "name"> {
  readonly fault: FaultKind;
  /** The least limit that breaks the claim. Absent if none does, up to the answer's. */
  readonly limit?: number;
  readonly trace?: ItfTrace;
}

export type AttackAnswer = CheckAnswer & {
  /** What the verdict covers. Absent if the spec fails with no attacker. */
  readonly attacker?: {
    readonly channels: readonly string[];
    readonly faults: readonly FaultKind[];
    readonly limit: number;
  };
  /** Without `faults`: each claim against each kind of fault. */
  readonly matrix?: readonly MatrixCell[];
};

export type AttackResult = AttackAnswer | Limited<AttackAnswer, Usage> | Failed<AttackAnswer>;
