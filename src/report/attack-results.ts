/** What `findAttack` returns. */
import type { FaultKind } from "../faults/kinds.js";
import type { Diagnostic } from "../tla/diagnostic.js";
import type { CheckAnswer, ClaimVerdict, Failed, ItfTrace, Limited, Usage } from "./results.js";

export interface MatrixCell extends Pick<ClaimVerdict, "kind" | "name"> {
  readonly fault: FaultKind;
  /** The least limit that breaks the claim. Absent if none does, up to the answer's. */
  readonly limit?: number;
  readonly trace?: ItfTrace;
}

/** A claim on which a fault has no verdict, as the attacker can make the spec fail to evaluate, or an Assert false. */
export interface OpenCell extends Pick<MatrixCell, "kind" | "name" | "fault"> {
  /** The least limit with which it can. */
  readonly limit: number;
  readonly cause?: Diagnostic;
}

/** A channel as it was understood. */
export interface AttackedChannel {
  /** `chan[_]` stands for each member of a function. */
  readonly name: string;
  readonly kind: "sequence" | "set";
  /** Absent if the attacker only drops. */
  readonly capacity?: number;
}

export type AttackAnswer = CheckAnswer & {
  /** What the verdict covers. Absent if the spec fails with no attacker. */
  readonly attacker?: {
    readonly channels: readonly string[];
    readonly faults: readonly FaultKind[];
    readonly limit: number;
    readonly asTofu?: boolean;
    readonly targets?: readonly AttackedChannel[];
  };
  /** Without `faults`: each claim against each kind of fault. */
  readonly matrix?: readonly MatrixCell[];
  /** The cells that `matrix` lacks. */
  readonly undecided?: readonly OpenCell[];
};

export type AttackResult = AttackAnswer | Limited<AttackAnswer, Usage> | Failed<AttackAnswer>;
