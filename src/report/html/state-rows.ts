/** The states of a trace as table rows, with what changed marked. States share most rows, so each is written once. */

import { diffArrays } from "diff";
import type { Change } from "../../results/results.js";
import { type Content, html, type Markup } from "./markup.js";
import type { TextPart } from "./value-text.js";
import { applyChanges, textPartsOf } from "./value-text.js";

/** The characters that one variable's values may take over a whole trace, and those that any value may take. */
const TRACE_ROOM = 1_000_000;
const VALUE_ROOM = 200;
/** Sequences that differ in more items than this are marked whole. */
const MAX_EDITS = 20;

export class StateRows {
  readonly rows: Markup[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly values = new Map<string, string>();
  /** Each variable's rows in a step that leaves it alone. */
  private readonly quiet = new Map<string, number[]>();
  private readonly room: number;

  constructor(steps: number) {
    this.room = Math.max(VALUE_ROOM, Math.floor(TRACE_ROOM / steps));
  }

  /** Takes the next step, and returns the numbers of the rows of the state after it. */
  step(changes: readonly Change[]): number[] {
    const changed = new Map<string, number[]>();
    for (const [name, old] of applyChanges(this.values, changes)) {
      const value = this.values.get(name) as string;
      const entries = entriesOf(name, value);
      this.quiet.set(
        name,
        [...entries].map(([path, text]) => this.numberOf(path, text, text)),
      );
      if (old === undefined) continue;
      const before = entriesOf(name, old);
      const removed = [...before.keys()].filter((path) => path !== name && !entries.has(path));
      const shown = [...entries, ...removed.map((path) => [path, "(removed)"])];
      changed.set(
        name,
        shown.map(([path, text]) => this.numberOf(path, text, before.get(path))),
      );
    }
    return [...this.quiet].flatMap(([name, rows]) => changed.get(name) ?? rows);
  }

  /** A long value of a long trace, without its middle. */
  clipped(value: string): string {
    const half = Math.floor(this.room / 2);
    return value.length <= this.room ? value : `${value.slice(0, half)} … ${value.slice(-half)}`;
  }

  private numberOf(path: string, value: string, before: string | undefined): number {
    const shown = this.clipped(value);
    const old = before === undefined ? undefined : this.clipped(before);
    const key = before === value ? `${path}\n${shown}` : `${path}\n${shown}\n${old}`;
    const known = this.numbers.get(key);
    if (known !== undefined) return known;
    this.numbers.set(key, this.rows.length);
    if (before === value) return this.rows.push(html`<tr><th scope="row">${path}</th><td>${shown}</td></tr>`) - 1;
    const isWhole = shown === value && old === before;
    const now = isWhole ? marked(value, before, "mark") : html`<mark>${shown}</mark>`;
    const was =
      old !== undefined &&
      html`<span class="was">was ${isWhole && textPartsOf(old).length > 0 ? marked(old, value, "del") : old}</span>`;
    return this.rows.push(html`<tr class="changed"><th scope="row">${path}</th><td>${now}${was}</td></tr>`) - 1;
  }
}

/** A function or record takes a row for each entry, and any other value one row. */
function entriesOf(name: string, value: string): Map<string, string> {
  const parts = /^[[(]/.test(value) ? textPartsOf(value) : [];
  return new Map(parts.length === 0 ? [[name, value]] : parts.map(({ selector, text }) => [name + selector, text]));
}

/** Marks the parts that `other` lacks or has otherwise, or the whole value if the two have no parts to compare. */
function marked(value: string, other: string | undefined, tag: "mark" | "del"): Content {
  if (value === other) return value;
  const whole = (text: string) => (tag === "mark" ? html`<mark>${text}</mark>` : html`<del>${text}</del>`);
  if (other?.[0] !== value[0] || !/^[{<[(]/.test(value)) return whole(value);
  const [parts, others] = [textPartsOf(value), textPartsOf(other)];
  const bySelector = new Map(others.map(({ selector, text }) => [selector, text]));
  // An item that is taken from a sequence moves the rest, and they are the same items still.
  const isShifted = value.startsWith("<<") && parts.length !== others.length;
  const shift = isShifted ? shiftOf(parts, others) : undefined;
  let end = 0;
  const pieces = parts.map(({ selector, text, start }, i) => {
    const gap = value.slice(end, start);
    end = start + text.length;
    return [gap, shift ? (shift.has(i) ? text : whole(text)) : marked(text, bySelector.get(selector), tag)];
  });
  return [pieces, value.slice(end)];
}

/** The positions of the items that both sequences have. */
function shiftOf(parts: readonly TextPart[], others: readonly TextPart[]): Set<number> {
  const changes =
    diffArrays(
      others.map(({ text }) => text),
      parts.map(({ text }) => text),
      { maxEditLength: MAX_EDITS },
    ) ?? [];
  const kept = changes.flatMap(({ value, added, removed }) => (removed ? [] : value.map(() => !added)));
  return new Set([...kept.keys()].filter((i) => kept[i]));
}
