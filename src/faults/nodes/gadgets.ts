/** The attackers of processes, as TLA+. See docs/guide/node-faults.md for what each does. */

import type { Value } from "../../tla/values/value.js";
import type { AttackerAction, Gadget, Update } from "../gadgets.js";
import type { ModuleText } from "../module-text.js";
import { valueText } from "../quote.js";
import type { Processes, ProcessSet, SingleProcess } from "./processes.js";
import { membersOf } from "./processes.js";

/** The names that a spec may define as `{}`, and that the gadgets then give a meaning. */
export const EXPOSED = { crash: "Crashed", partition: "Minority" } as const;

export interface NodeAttacker {
  readonly processes: Processes;
  /** How often each fault happens at most. */
  readonly limit: number;
  /** The variables that a restart loses. */
  readonly volatile: readonly string[];
}

export class NodeGadgets {
  /** The variables of the sets of `EXPOSED`, for the faults that there are. */
  readonly sets: { crash?: string; partition?: string } = {};
  private readonly limit: string;
  private readonly p: string;

  constructor(
    private readonly attacker: NodeAttacker,
    private readonly awake: string | undefined,
    private readonly draft: ModuleText,
  ) {
    this.limit = draft.constant("NodeFaultLimit", attacker.limit, "how often each fault of processes may happen");
    this.p = draft.names.bound("p");
  }

  crash(): Gadget {
    const { p, draft } = this;
    const crashed = draft.variable(this.nameFor(EXPOSED.crash), "the processes that take no more steps");
    this.sets.crash = crashed;
    const move: AttackerAction = {
      name: "Crash",
      words: `crash: \`${p}\` crashes.`,
      bounds: [[p, this.everyone()]],
      guards: [this.awake, `${p} \\notin ${crashed}`, this.isBelowLimit(draft.names.apply("Cardinality", crashed))],
      updates: [[crashed, `${crashed} \\cup {${p}}`]],
    };
    return { lasting: [[crashed, "{}"]], moves: [move] };
  }

  /** `startOf` gives the text of a variable's initial value, if that is one constant. Of any other a copy is kept. */
  restart(startOf: (variable: string) => string | undefined): Gadget {
    const { p, draft } = this;
    const { processes, volatile } = this.attacker;
    const restarts = draft.variable("restarts", "how often a process has restarted");
    const lasting: Update[] = [];
    const starts = new Map(
      volatile.map((name) => {
        const text = startOf(name);
        if (text !== undefined) return [name, draft.define(`Initial_${name}`, [], [text])];
        lasting.push([draft.variable(`initial_${name}`, `the value that ${name} started with`), name]);
        return [name, lasting[lasting.length - 1][0]];
      }),
    );
    const kinds = new Map<string, AttackerAction>();
    for (const member of membersOf(processes)) {
      const sets = processes.sets.filter(({ members }) => members.includes(member));
      const single = processes.singles.find(({ identity }) => identity === member);
      const lost = (variables: readonly string[] = []) => variables.filter((it) => starts.has(it));
      const updates = [
        ...lost(sets.flatMap(({ variables }) => variables)).map(
          (name): Update => [name, `[${name} EXCEPT ![${p}] = ${starts.get(name)}[${p}]]`],
        ),
        ...lost(single?.variables).map((name): Update => [name, `${starts.get(name)}`]),
      ];
      const domain = single ? this.setOf(member) : this.justIn(sets);
      if (updates.length === 0) continue;
      kinds.set(domain, {
        name: "Restart",
        words: `restart: \`${p}\` restarts, and loses ${updates.map(([name]) => name).join(", ")}.`,
        bounds: [[p, domain]],
        guards: [this.awake, this.sets.crash && `${p} \\notin ${this.sets.crash}`, this.isBelowLimit(restarts)],
        updates: [...updates, [restarts, draft.names.apply("+", restarts, "1")]],
      });
    }
    return { memory: [restarts, "0"], lasting, moves: [...kinds.values()] };
  }

  partition(): Gadget {
    const { draft } = this;
    const { names } = draft;
    const minority = draft.variable(this.nameFor(EXPOSED.partition), "the smaller side of the cut, if there is one");
    const cuts = draft.variable("cuts", "how often the network has split");
    this.sets.partition = minority;
    const [side, everyone] = [names.bound("side"), this.everyone()];
    const rest = `${everyone} \\ ${side}`;
    const isSmaller = names.apply("<=", names.apply("Cardinality", side), names.apply("Cardinality", rest));
    const cut: AttackerAction = {
      name: "Partition",
      words: `partition: The network splits: \`${side}\` is cut off from \`${rest}\`.`,
      bounds: [[side, `SUBSET ${everyone}`]],
      guards: [this.awake, `${minority} = {}`, this.isBelowLimit(cuts), `${side} # {}`, isSmaller],
      updates: [
        [minority, side],
        [cuts, names.apply("+", cuts, "1")],
      ],
    };
    const heal: AttackerAction = {
      name: "Heal",
      words: `partition: The cut around \`${minority}\` heals.`,
      bounds: [],
      guards: [this.awake, `${minority} # {}`],
      updates: [[minority, "{}"]],
    };
    return { memory: [cuts, "0"], lasting: [[minority, "{}"]], moves: [cut, heal] };
  }

  /** The processes that are in these sets and no other, and have no variables apart. */
  private justIn(wanted: readonly ProcessSet[]): string {
    const { sets, singles } = this.attacker.processes;
    const [{ domain, members }, ...more] = wanted;
    const overlapping = sets.filter(
      (it) => !wanted.includes(it) && it.members.some((member) => members.includes(member)),
    );
    const tests = [
      ...more.map((it) => `${this.p} \\in ${it.domain}`),
      ...overlapping.map((it) => `${this.p} \\notin ${it.domain}`),
      ...singles
        .filter((it) => members.includes(it.identity))
        .map((it) => `${this.p} \\notin ${this.setOf(it.identity)}`),
    ];
    if (tests.length === 0) return domain;
    return this.draft.define("Restarting", [], [`{${this.p} \\in ${domain} : ${tests.join(" /\\ ")}}`]);
  }

  private everyone(): string {
    const { sets, singles } = this.attacker.processes;
    const isApart = ({ identity }: SingleProcess) => !sets.some(({ members }) => members.includes(identity));
    const parts = [
      ...sets.map(({ domain }) => domain),
      ...singles.filter(isApart).map((it) => this.setOf(it.identity)),
    ];
    return this.draft.define(
      "Processes",
      [],
      [parts.length === 1 ? parts[0] : parts.map((it) => `(${it})`).join(" \\cup ")],
    );
  }

  private nameFor(exposed: string): string {
    return this.draft.names.isTaken(exposed) ? exposed.toLowerCase() : exposed;
  }

  private setOf(process: Value): string {
    return `{${valueText(process, this.draft.names)}}`;
  }

  private isBelowLimit(count: string): string {
    return this.draft.names.apply("<", count, this.limit);
  }
}
