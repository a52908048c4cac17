/** The attackers of one channel, as TLA+. See docs/guide/faults.md for what each does. */
import type { FaultKind } from "../results/attack.js";
import { type Channel, EACH, fieldSelector, titleOf } from "./channels.js";
import { type ModuleText, tupleText } from "./module-text.js";
import { call } from "./names.js";
import { valueText } from "./quote.js";

/** One action of an attacker. */
export interface AttackerAction {
  readonly name: string;
  readonly comment: string;
  /** Its parameters, each with the set that it ranges over. */
  readonly bounds: readonly BoundName[];
  readonly guards: readonly (string | false | undefined)[];
  /** By variable. */
  readonly updates: readonly Update[];
}

export type BoundName = readonly [name: string, domain: string];
export type Update = readonly [variable: string, value: string];

export interface Gadget {
  readonly fault: FaultKind;
  /** Its variable, and the value that it starts with. */
  readonly memory: Update;
  readonly moves: readonly AttackerAction[];
  /** Of reorder: a predicate that says it has begun and can go on. */
  readonly due?: string;
}

/** What the gadgets of a spec share. All are TLA+ text. */
export interface GadgetRules {
  readonly limit: string;
  /** The attacker has not stopped. Absent if it never does. */
  readonly awake?: string;
  /** Replay starts with the channel's `messages`, which cost it nothing. */
  readonly overApproximates?: boolean;
  /** Set if reorder starts at the first message; it does so if `present`. */
  readonly first?: { readonly present?: string };
}

/** A part of a variable. */
interface Cell {
  readonly value: string;
  set(value: string): Update;
}

export class Gadgets {
  private readonly title: string;
  /** The title as a part of a name. */
  private readonly tag: string;
  private readonly bounds: BoundName[] = [];
  private readonly line: Cell;
  private readonly isSet: boolean;
  private hasRoom?: string;

  constructor(
    private readonly channel: Channel & { readonly capacity: number },
    private readonly rules: GadgetRules,
    private readonly draft: ModuleText,
  ) {
    const { names } = draft;
    const { variable, keys, kind } = channel;
    // The title goes into comments.
    this.title = titleOf(channel).replace(/[^ -~]/g, "?");
    this.tag = this.title
      .split(/[\W_]+/)
      .filter(Boolean)
      .join("_");
    this.isSet = kind === "set";
    let path = "";
    for (const key of keys) {
      if (key === EACH) this.bounds.push([this.bound("k"), `DOMAIN ${variable}${path}`]);
      path += key === EACH ? `[${this.bounds.at(-1)?.[0]}]` : (fieldSelector(key) ?? `[${valueText(key, names)}]`);
    }
    this.line = {
      value: variable + path,
      set: (value) => [variable, path === "" ? value : `[${variable} EXCEPT !${path} = ${value}]`],
    };
  }

  drop(): Gadget {
    const { awake, limit } = this.rules;
    const [memory, count] = this.memory("dropped", "0", "how many messages were dropped from");
    const { bounds, guard, rest } = this.front();
    const drop = this.move("Drop", "drops a message of", bounds, {
      guards: [awake, guard, this.apply("<", count.value, limit)],
      updates: [this.line.set(rest), count.set(this.apply("+", count.value, "1"))],
    });
    return { fault: "drop", memory, moves: [drop] };
  }

  replay(): Gadget {
    const { awake, limit, overApproximates } = this.rules;
    const { line } = this;
    const known = `{${overApproximates ? this.channel.messages.map((it) => valueText(it, this.draft.names)).join(", ") : ""}}`;
    const [memory, copies] = this.memory("copies", known, "the messages that were copied from");
    const { bounds, guard, message } = this.front();
    const taken = overApproximates ? `${copies.value} \\ ${known}` : copies.value;
    const hasBudget = this.apply("<", this.apply("Cardinality", taken), limit);
    const copy = this.move("Copy", "copies a message of", bounds, {
      guards: [awake, guard, hasBudget, `${message} \\notin ${copies.value}`],
      updates: [copies.set(`${copies.value} \\cup {${message}}`)],
    });
    const m = this.bound("m");
    const replay = this.move("Replay", "adds a copy to", [[m, copies.value]], {
      guards: [overApproximates && awake, this.room(), this.isSet && `${m} \\notin ${line.value}`],
      updates: [line.set(this.isSet ? `${line.value} \\cup {${m}}` : this.apply("Append", line.value, m))],
    });
    return { fault: "replay", memory, moves: [copy, replay] };
  }

  reorder(): Gadget {
    const { awake, limit, first } = this.rules;
    const { line } = this;
    const record = (phase: string, held: string) => `[phase |-> ${phase}, held |-> ${held}]`;
    const start = record(first ? '"holding"' : '"idle"', "<<>>");
    const [memory, cell] = this.memory("reorder", start, "the messages that are held back from");
    const [phase, held] = [`${cell.value}.phase`, `${cell.value}.held`];
    const { guard, message, rest } = this.front();
    const isHolding = [first?.present, `${phase} = "holding"`].filter(Boolean).join(" /\\ ");
    const mayStart = [awake, `${phase} = "idle"`].filter(Boolean).join(" /\\ ");
    const wantsMore = this.apply("<", this.apply("+", this.apply("Len", held), "1"), limit);
    const next = record(`IF ${wantsMore} THEN "holding" ELSE "releasing"`, this.apply("Append", held, message));
    const hold = this.move("Hold", "holds back the head of", [], {
      guards: [first ? isHolding : `${isHolding} \\/ (${mayStart})`, guard],
      updates: [line.set(rest), cell.set(next)],
    });
    const i = this.bound("i");
    const before = this.apply("SubSeq", held, "1", this.apply("-", i, "1"));
    const after = this.apply("SubSeq", held, this.apply("+", i, "1"), this.apply("Len", held));
    const mayRelease = [`${phase} = "releasing"`, this.room()];
    const release = this.move("Release", "adds a held message to", [[i, `DOMAIN ${held}`]], {
      guards: mayRelease,
      updates: [
        line.set(this.apply("Append", line.value, `${held}[${i}]`)),
        cell.set(record('"releasing"', this.apply("\\o", before, after))),
      ],
    });
    const due = `(${isHolding} /\\ ${guard}) \\/ (${[`${held} # <<>>`, ...mayRelease].join(" /\\ ")})`;
    return { fault: "reorder", memory, moves: [hold, release], due: forSome(this.bounds, due) };
  }

  /** The message that an attacker sees, which is the head of a sequence or any of a set, and the channel without it. */
  private front(): { bounds: BoundName[]; guard?: string; message: string; rest: string } {
    const { value } = this.line;
    if (!this.isSet) {
      return {
        bounds: [],
        guard: `${value} # <<>>`,
        message: this.apply("Head", value),
        rest: this.apply("Tail", value),
      };
    }
    const m = this.bound("m");
    return { bounds: [[m, value]], message: m, rest: `${value} \\ {${m}}` };
  }

  private room(): string {
    if (this.hasRoom === undefined) {
      const comment = `the attacker adds to ${this.title} only while it is shorter`;
      const capacity = this.draft.constant(`Capacity_${this.tag}`, this.channel.capacity, comment);
      this.hasRoom = this.apply("<", this.apply(this.isSet ? "Cardinality" : "Len", this.line.value), capacity);
    }
    return this.hasRoom;
  }

  /** For a function of channels it has an entry only for those that were touched, as their domain may change. */
  private memory(wanted: string, start: string, comment: string): [Update, Cell] {
    const { draft, bounds } = this;
    const variable = draft.variable(`${wanted}_${this.tag}`, `${comment} ${this.title}`);
    if (bounds.length === 0) return [[variable, start], { value: variable, set: (value) => [variable, value] }];
    const [f, key, other, v] = ["f", "key", "other", "v"].map((name) => draft.names.bound(name));
    const recall = draft.define("Recall", [f, key, v], [`IF ${key} \\in DOMAIN ${f} THEN ${f}[${key}] ELSE ${v}`]);
    const stored = `[${other} \\in DOMAIN ${f} \\cup {${key}} |-> IF ${other} = ${key} THEN ${v} ELSE ${f}[${other}]]`;
    const store = draft.define("Store", [f, key, v], [stored]);
    const indices = bounds.map(([name]) => name);
    const index = tupleText(indices);
    const name = draft.define(`${wanted[0].toUpperCase()}${wanted.slice(1)}_${this.tag}`, indices, [
      call(recall, [variable, index, start]),
    ]);
    return [
      [variable, "<<>>"],
      { value: call(name, indices), set: (value) => [variable, call(store, [variable, index, value])] },
    ];
  }

  private move(
    name: string,
    comment: string,
    bounds: readonly BoundName[],
    step: Pick<AttackerAction, "guards" | "updates">,
  ): AttackerAction {
    return {
      name: `${name}_${this.tag}`,
      comment: `${comment} ${this.title}.`,
      bounds: [...this.bounds, ...bounds],
      ...step,
    };
  }

  private bound(wanted: string): string {
    return this.draft.names.bound(
      wanted,
      this.bounds.map(([name]) => name),
    );
  }

  private apply(operator: string, ...operands: string[]): string {
    return this.draft.names.apply(operator, ...operands);
  }
}

export function forSome(bounds: readonly BoundName[], body: string): string {
  return bounds.map(([name, domain]) => `\\E ${name} \\in ${domain} : `).join("") + body;
}
