/** Says which processes take an action, from what its text does with their variables. */

import type { Part } from "../../tla/model/closure.js";
import { close, open, openBinding, openFully, whole } from "../../tla/model/closure.js";
import type { Model } from "../../tla/model/model.js";
import { valueIfConstant } from "../../tla/model/temporal.js";
import type { Update } from "../../tla/roles/flows.js";
import { flowOf } from "../../tla/roles/flows.js";
import { bitsOf, factsOf, hasBit } from "../../tla/semantics/facts.js";
import type { Binder, Expr, Local, Variable } from "../../tla/semantics/ir.js";
import { childrenOf, isConnective, reference } from "../../tla/semantics/ir.js";
import { textOf } from "../../tla/source.js";
import { itemsOf, kindOf, SET } from "../../tla/values/heap.js";
import { isInteger } from "../../tla/values/scalars.js";
import { fingerprintOf, MAX_PARTS, partsWithin, tooLarge, writtenPaths } from "./parts.js";
import type { Processes, ProcessSet } from "./processes.js";
import { PROGRAM_COUNTER } from "./processes.js";

/** The grounds for taking an action to be a process's, from weak to strong. The strongest decides. */
const Ground = { none: 0, parameter: 1, read: 2, write: 3, counter: 4 } as const;

interface Finding {
  readonly ground: number;
  /** With repeats. */
  readonly processes: readonly Part[];
  /** Its alternatives change different processes. */
  readonly isMixed?: boolean;
}

const NOBODY: Finding = { ground: Ground.none, processes: [] };

/** The owners, or the conjunct that must be taken apart before they can be named. */
export type Ownership = { readonly owners: readonly Part[] } | { readonly unsettled: number };

export class Owners {
  private readonly indexed: bigint;
  private readonly singles = new Map<Variable, Part>();
  /** The names that range over a set of processes. */
  private readonly ranging = new Set<Local>();
  /** Those that the `\E` inside the conjuncts at hand bind. */
  private inner = new Set<Local>();
  private left = 0;

  constructor(
    private readonly model: Model,
    private readonly processes: Processes,
  ) {
    const names = processes.sets.flatMap(({ variables }) => variables);
    this.indexed = bitsOf(model.variables.filter(({ name }) => names.includes(name)));
    for (const variable of model.variables) {
      const single = processes.singles.find(({ variables }) => variables.includes(variable.name));
      if (single) this.singles.set(variable, whole({ kind: "literal", value: single.identity, span: variable.span }));
    }
  }

  /** `binders` stand around the conjuncts. An action of the environment is a process's only if it changes its state. */
  of(conjuncts: readonly Part[], binders: readonly Binder[], isEnvironment: boolean): Ownership {
    this.inner = new Set();
    this.left = MAX_PARTS;
    const parameters = this.parametersOf(binders, conjuncts.length === 1 ? conjuncts[0] : undefined);
    const findings = conjuncts.map((it) => this.inAction(it));
    const { ground, processes } = strongest([...findings, parameters]);
    if (ground < (isEnvironment ? Ground.write : Ground.parameter)) return { owners: [] };
    const isInner = (part: Part) => [...factsOf(close(part)).locals].some((it) => this.inner.has(it));
    const prints = processes.map(fingerprintOf);
    const count = (part: Part) => prints.filter((it) => it === fingerprintOf(part)).length;
    const distinct = processes.filter((_, i) => prints.indexOf(prints[i]) === i);
    const owners = ground >= Ground.write ? distinct : distinct.toSorted((a, b) => count(b) - count(a)).slice(0, 1);
    const hidden = owners.filter(isInner);
    const unsettled = findings.findIndex(
      (it) => it.ground === ground && (it.isMixed || it.processes.some((process) => hidden.includes(process))),
    );
    return unsettled < 0 ? { owners } : { unsettled };
  }

  /** The first argument of `action` that ranges over processes, if that is a call, and else the first such bound name. */
  private parametersOf(binders: readonly Binder[], action?: Part): Finding {
    for (const { locals, tuple, domain } of binders)
      if (!tuple && this.isOfProcesses(whole(domain))) for (const local of locals) this.ranging.add(local);
    const args =
      action?.expr.kind === "call" ? action.expr.args.map((expr) => openFully({ ...action, expr }).expr) : [];
    const first = [
      ...args.flatMap((it) => (it.kind === "local" ? it.local : [])),
      ...binders.flatMap(({ locals }) => locals),
    ].find((it) => this.ranging.has(it));
    return first ? { ground: Ground.parameter, processes: [whole(reference(first))] } : NOBODY;
  }

  private isOfProcesses(domain: Part): boolean {
    const set = valueIfConstant(close(domain), this.model.evaluator);
    const items = kindOf(set) === SET ? itemsOf(set) : [];
    // A set of numbers may have the same members by chance.
    const isAmong = ({ name, members }: ProcessSet) =>
      items.every((it) => members.includes(it)) && (!isInteger(items[0]) || textOf(domain.expr.span) === name);
    if (items.length > 0 && this.processes.sets.some(isAmong)) return true;
    const opened = open(domain);
    const { expr, around } = domain;
    const isNarrowing =
      expr.kind === "builtin" ? ["\\", "\\cap"].includes(expr.name) : expr.kind === "binding" && expr.op === "filter";
    return opened
      ? this.isOfProcesses(opened)
      : isNarrowing && this.isOfProcesses({ expr: childrenOf(expr)[0], around });
  }

  private inAction(part: Part): Finding {
    const { expr, around } = openFully(part);
    const inner = (it: Expr) => this.inAction({ expr: it, around });
    if (this.left-- < 0) throw tooLarge(part);
    if (factsOf(close(part)).primedReads === 0n) return this.readsIn(part);
    if (expr.kind === "binding" && expr.op === "exists") {
      const { binders, body } = openBinding(expr, around);
      for (const { locals } of binders) for (const local of locals) this.inner.add(local);
      const domains = binders.map(({ domain }) => this.readsIn(whole(domain)));
      return strongest([this.parametersOf(binders), ...domains, this.inAction(body)]);
    }
    if (isConnective(expr, "and")) return strongest(expr.args.map(inner));
    if (isConnective(expr, "or") || isConnective(expr, "if") || isConnective(expr, "case")) {
      const findings = expr.args.map(inner);
      const joined = strongest(findings);
      const changed = findings
        .filter(({ ground }) => ground >= Ground.write)
        .map(({ processes }) => `${[...new Set(processes.map(fingerprintOf))].sort()}`);
      return { ...joined, isMixed: joined.isMixed || new Set(changed).size > 1 };
    }
    return strongest(flowOf(part).updates.map((it) => this.inUpdate(it)));
  }

  private inUpdate({ variable, value }: Update): Finding {
    const single = this.singles.get(variable);
    if (single) return { ground: Ground.write, processes: [single] };
    const keys = hasBit(this.indexed, variable) ? writtenPaths(value).map(([key]) => key) : [];
    if (keys.length === 0) return this.readsIn(value);
    return { ground: variable.name === PROGRAM_COUNTER ? Ground.counter : Ground.write, processes: keys };
  }

  /** What is read at a key that the expression binds itself is read of any process. */
  private readsIn(root: Part): Finding {
    const owned = this.indexed | bitsOf(this.singles.keys());
    const { locals } = factsOf(close(root));
    const isOuter = (part: Part) => [...factsOf(close(part)).locals].every((it) => locals.has(it));
    const parts = partsWithin(root, (part) => (factsOf(close(part)).reads & owned) !== 0n);
    const processes = parts.flatMap(({ expr, around }) => {
      if (expr.kind === "variable") return this.singles.get(expr.variable) ?? [];
      if (expr.kind !== "builtin" || expr.name !== "[]") return [];
      const [target, key] = [openFully({ expr: expr.args[0], around }).expr, { expr: expr.args[1], around }];
      return target.kind === "variable" && hasBit(this.indexed, target.variable) && isOuter(key) ? key : [];
    });
    return processes.length === 0 ? NOBODY : { ground: Ground.read, processes };
  }
}

function strongest(findings: readonly Finding[]): Finding {
  const ground = Math.max(Ground.none, ...findings.map((it) => it.ground));
  const best = findings.filter((it) => it.ground === ground);
  return { ground, processes: best.flatMap((it) => it.processes), isMixed: best.some((it) => it.isMixed) };
}
