/** What `findAttack` returns. */

import type { Diagnostic } from "../tla/diagnostic.js";
import type {
  CheckAnswer,
  ClaimVerdict,
  Failed,
  ItfTrace,
  Limited,
  ReportedViolation,
  Usage,
  Verification,
} from "./results.js";

export const CHANNEL_FAULTS = ["drop", "replay", "reorder"] as const;
export const NODE_FAULTS = ["crash", "restart", "partition"] as const;
export const FAULT_KINDS = [...CHANNEL_FAULTS, ...NODE_FAULTS] as const;

export type FaultKind = (typeof FAULT_KINDS)[number];
export type ChannelFault = (typeof CHANNEL_FAULTS)[number];

export function isChannelFault(fault: FaultKind): fault is ChannelFault {
  return CHANNEL_FAULTS.some((it) => it === fault);
}

/** What a step of the attacker does. */
export interface FaultStep {
  readonly kind: FaultKind;
  /** In plain words. */
  readonly description: string;
  /** What it happens to, as TLA+ text: the message, the process, or the smaller side of the cut. */
  readonly subject: string;
}

/** The members of a set, each with its part of the variables, or one process that has them whole. */
export interface FaultyProcesses {
  readonly set?: string;
  readonly members: readonly string[];
  readonly variables: readonly string[];
}

/** What a process may lose when it restarts. */
export interface Durability {
  /** Each set of variables that can be lost together, and is part of no other such set. The largest is first. */
  readonly volatile: readonly (readonly string[])[];
  /** For each variable outside the first set, what goes wrong when it is lost too. */
  readonly durable: readonly {
    readonly variable: string;
    /** Absent if an expression of the spec has no value then. */
    readonly violation?: ReportedViolation;
    readonly cause?: Diagnostic;
    readonly trace: ItfTrace;
  }[];
  /** All sets were tried. Otherwise it is only known that no single variable can be added to the first. */
  readonly exhaustive: boolean;
}

/** One attacker of a matrix. */
export interface FaultLimit {
  readonly fault: FaultKind;
  readonly limit: number;
}

export interface MatrixCell extends Pick<ClaimVerdict, "kind" | "name"> {
  readonly fault: FaultKind;
  /** The least limit that breaks the claim. Absent if none does, up to the answer's. */
  readonly limit?: number;
  readonly violation?: ReportedViolation;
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
  readonly kind: "sequence" | "set" | "bag";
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
    readonly only?: string;
    /** With node faults. */
    readonly processes?: readonly FaultyProcesses[];
    /** The variables that the protocol writes, and that are neither a process's nor a channel. No restart loses them. */
    readonly unowned?: readonly string[];
    /** How often each of those may happen. */
    readonly nodeLimit?: number;
    /** What a restart loses. */
    readonly volatile?: readonly string[];
  };
  /** With the fault `restart`, if `volatile` is not given. */
  readonly durability?: Durability;
  /** In a matrix, each check names its attacker. */
  readonly verifiedBy: readonly (Verification & Partial<FaultLimit>)[];
  /** Without `faults`: each claim against each kind of fault. After a limit, only the cells that were finished. */
  readonly matrix?: readonly MatrixCell[];
  /** The cells that can have no verdict, which `matrix` lacks. */
  readonly undecided?: readonly OpenCell[];
  /** After a limit: the faults whose columns of the matrix lack cells. */
  readonly unfinished?: readonly FaultKind[];
  /** Of the cells that those lack: the highest limit at which the claim is known to hold. */
  readonly survived?: readonly Omit<OpenCell, "cause">[];
};

export type AttackResult = AttackAnswer | Limited<AttackAnswer, Usage> | Failed<AttackAnswer>;
