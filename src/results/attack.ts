/** What `findAttack` returns. */
import type { Diagnostic } from "../tla/diagnostic.js";
import type { CheckAnswer, ClaimVerdict, Failed, ItfTrace, Limited, Usage, Verification } from "./results.js";

export const FAULT_KINDS = ["drop", "replay", "reorder"] as const;

export type FaultKind = (typeof FAULT_KINDS)[number];

/** One attacker of a matrix. */
export interface FaultLimit {
  readonly fault: FaultKind;
  readonly limit: number;
}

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
  /** In a matrix, each check names its attacker. */
  readonly verifiedBy: readonly (Verification & Partial<FaultLimit>)[];
  /** Without `faults`: each claim against each kind of fault. After a limit, only the cells that were finished. */
  readonly matrix?: readonly MatrixCell[];
  /** The cells that can have no verdict, which `matrix` lacks. */
  readonly undecided?: readonly OpenCell[];
  /** After a limit: the faults whose columns of the matrix lack cells. */
  readonly unfinished?: readonly FaultKind[];
};

export type AttackResult = AttackAnswer | Limited<AttackAnswer, Usage> | Failed<AttackAnswer>;
