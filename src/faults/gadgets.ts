/** The attackers of one channel, as TLA+. See docs/guide/faults.md for what each does. */

import { type Channel, EACH, fieldSelector, titleOf } from "./channels.js";
import { type ModuleText, tupleText } from "./module-text.js";
import { call } from "./names.js";
import { valueText } from "./quote.js";

/** One action of an attacker. */
export interface AttackerAction {
  readonly name: string;
  /** The kind of fault, a colon, and what happens. An expression between backticks stands for its value before the step. */
  readonly words: string;
  /** Its parameters, each with the set that it ranges over. */
  readonly bounds: readonly BoundName[];
  readonly guards: readonly (string | false | undefined)[];
  /** By variable. */
  readonly updates: readonly Update[];
}

export type BoundName = readonly [name: string, domain: string];
export type Update = readonly [variable: string, value: string];

export interface Gadget {
  /** The variable that it needs no more once the attacker has stopped, and the value that it starts with. */
  readonly memory?: Update;
  /** Its other variables. */
  readonly lasting?: readonly Update[];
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
  /** The operator that says whether a message may be attacked. */
  readonly only?: string;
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
  private capacity?: string;

  constructor(
    private readonly channel: Channel & { readonly capacity: number },
    private readonly rules: GadgetRules,
    private readonly draft: ModuleText,
  ) {
    const { names } = draft;
    const { variable, keys } = channel;
    // The title goes into comments.
    this.title = titleOf(channel).replace(/[^ -~]/g, "?");
    this.tag = this.title
      .split(/[\W_]+/)
      .filter(Boolean)
      .join("_");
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
    const { bounds, guard, message, rest } = this.front();
    const drop = this.move("Drop", `drop: \`${message}\` is dropped from`, bounds, {
      guards: [awake, guard, this.apply("<", count.value, limit)],
      updates: [this.line.set(rest), count.set(this.apply("+", count.value, "1"))],
    });
    return { memory, moves: [drop] };
  }

  replay(): Gadget {
    const { awake, limit, overApproximates } = this.rules;
    const { line } = this;
    const known = `{${overApproximates ? this.channel.messages.map((it) => valueText(it, this.draft.names)).join(", ") : ""}}`;
    const [memory, copies] = this.memory("copies", known, "the messages that were copied from");
    const { bounds, guard, message } = this.front();
    const taken = overApproximates ? `${copies.value} \\ ${known}` : copies.value;
    const hasBudget = this.apply("<", this.apply("Cardinality", taken), limit);
    const copy = this.move("Copy", `replay: \`${message}\` is copied from`, bounds, {
      guards: [awake, guard, hasBudget, `${message} \\notin ${copies.value}`],
      updates: [copies.set(`${copies.value} \\cup {${message}}`)],
    });
    const m = this.bound("m");
    const { kind } = this.channel;
    const added = {
      set: () => `${line.value} \\cup {${m}}`,
      sequence: () => this.apply("Append", line.value, m),
      bag: () =>
        this.apply("@@", `(${this.apply(":>", m, `(${this.apply("+", this.copiesOf(m), "1")})`)})`, line.value),
    };
    const replay = this.move("Replay", `replay: A copy of \`${m}\` is put into`, [[m, copies.value]], {
      guards: [overApproximates && awake, this.room(m), kind === "set" && `${m} \\notin ${line.value}`],
      updates: [line.set(added[kind]())],
    });
    return { memory, moves: [copy, replay] };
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
    const hold = this.move("Hold", `reorder: \`${message}\` is held back from`, [], {
      guards: [first ? isHolding : `${isHolding} \\/ (${mayStart})`, guard],
      updates: [line.set(rest), cell.set(next)],
    });
    const i = this.bound("i");
    const before = this.apply("SubSeq", held, "1", this.apply("-", i, "1"));
    const after = this.apply("SubSeq", held, this.apply("+", i, "1"), this.apply("Len", held));
    const mayRelease = [`${phase} = "releasing"`, this.room()];
    const release = this.move("Release", `reorder: \`${held}[${i}]\` is let go into`, [[i, `DOMAIN ${held}`]], {
      guards: mayRelease,
      updates: [
        line.set(this.apply("Append", line.value, `${held}[${i}]`)),
        cell.set(record('"releasing"', this.apply("\\o", before, after))),
      ],
    });
    const due = `(${isHolding} /\\ ${guard}) \\/ (${[`${held} # <<>>`, ...mayRelease].join(" /\\ ")})`;
    return { memory, moves: [hold, release], due: forSome(this.bounds, due) };
  }

  /** The message that an attacker sees, which is the head of a sequence or any of a set or bag, and the channel without it. */
  private front(): { bounds: BoundName[]; guard?: string; message: string; rest: string } {
    const { value } = this.line;
    const { kind, keepsZeros } = this.channel;
    const message = kind === "sequence" ? this.apply("Head", value) : this.bound("m");
    const isThere = { sequence: () => `${value} # <<>>`, set: () => "", bag: () => `${value}[${message}] # 0` }[kind]();
    const guard = [isThere, this.rules.only && call(this.rules.only, [message])].filter(Boolean).join(" /\\ ");
    if (kind === "sequence") return { bounds: [], guard, message, rest: this.apply("Tail", value) };
    if (kind === "set") return { bounds: [[message, value]], guard, message, rest: `${value} \\ {${message}}` };
    const fewer = `[${value} EXCEPT ![${message}] = ${this.apply("-", "@", "1")}]`;
    const other = this.bound("other");
    const without = `[${other} \\in (DOMAIN ${value}) \\ {${message}} |-> ${value}[${other}]]`;
    const rest = keepsZeros ? fewer : `IF ${value}[${message}] = 1 THEN ${without} ELSE ${fewer}`;
    return { bounds: [[message, `DOMAIN ${value}`]], guard, message, rest };
  }

  private copiesOf(message: string): string {
    const { value } = this.line;
    return `(IF ${message} \\in DOMAIN ${value} THEN ${value}[${message}] ELSE 0)`;
  }

  /** That of a bag is for the copies of one message. */
  private room(message = ""): string {
    const { kind, capacity } = this.channel;
    const comment = `the attacker adds to ${this.title} only while it has fewer ${kind === "bag" ? "copies of the message" : "messages"}`;
    this.capacity ??= this.draft.constant(`Capacity_${this.tag}`, capacity, comment);
    const size =
      kind === "bag" ? this.copiesOf(message) : this.apply(kind === "set" ? "Cardinality" : "Len", this.line.value);
    return this.apply("<", size, this.capacity);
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
    words: string,
    bounds: readonly BoundName[],
    step: Pick<AttackerAction, "guards" | "updates">,
  ): AttackerAction {
    const indices = this.bounds.map(([index]) => index);
    return {
      name: `${name}_${this.tag}`,
      words: `${words} ${this.title.replaceAll("`", "'").replace(/\[_\]/g, () => `[\`${indices.shift()}\`]`)}.`,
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
