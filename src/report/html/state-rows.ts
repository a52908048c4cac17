/** The states of a trace as table rows, with what changed marked. States share most rows, so each is written once. */
import type { Change } from "../../results/results.js";
import { type Content, html, type Markup } from "./markup.js";
import { replaced, textPartsOf } from "./value-text.js";

/** The characters that one variable's values may take over a whole trace, and those that any value may take. */
const TRACE_ROOM = 1_000_000;
const VALUE_ROOM = 200;

export class StateRows {
  readonly rows: Markup[] = [];
  private readonly numbers = new Map<string, number>();
  /** Each variable's value, and its rows in a step that leaves it alone. */
  private readonly state = new Map<string, { value: string; rows: number[] }>();
  private readonly room: number;

  constructor(steps: number) {
    this.room = Math.max(VALUE_ROOM, Math.floor(TRACE_ROOM / steps));
  }

  /** Takes the next step, and returns the numbers of the rows of the state after it. */
  step(changes: readonly Change[]): number[] {
    const values = new Map<string, string>();
    for (const { path, value } of changes) {
      const [name] = path.split(/[.[]/, 1);
      const old = values.get(name) ?? this.state.get(name)?.value ?? "";
      values.set(name, replaced(old, path.slice(name.length), value));
    }
    const changed = new Map<string, number[]>();
    for (const [name, value] of values) {
      const entries = entriesOf(name, value);
      const old = this.state.get(name);
      this.state.set(name, { value, rows: [...entries].map(([path, text]) => this.numberOf(path, text, text)) });
      if (old === undefined) continue;
      const before = entriesOf(name, old.value);
      const removed = [...before.keys()].filter((path) => path !== name && !entries.has(path));
      const shown = [...entries, ...removed.map((path) => [path, "(removed)"])];
      changed.set(
        name,
        shown.map(([path, text]) => this.numberOf(path, text, before.get(path))),
      );
    }
    return [...this.state].flatMap(([name, { rows }]) => changed.get(name) ?? rows);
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
    const now = shown === value ? marked(value, before) : html`<mark>${shown}</mark>`;
    const was = old !== undefined && html`<span class="was">was ${old}</span>`;
    return this.rows.push(html`<tr class="changed"><th scope="row">${path}</th><td>${now}${was}</td></tr>`) - 1;
  }
}

/** A function or record takes a row for each entry, and any other value one row. */
function entriesOf(name: string, value: string): Map<string, string> {
  const parts = /^[[(]/.test(value) ? textPartsOf(value) : [];
  return new Map(parts.length === 0 ? [[name, value]] : parts.map(({ selector, text }) => [name + selector, text]));
}

/** Marks the parts that are new or differ, or the whole value if it has none such or only lost some. */
function marked(value: string, before: string | undefined): Content {
  if (value === before) return value;
  const parts = before?.[0] === value[0] ? textPartsOf(value) : [];
  const old = new Map(textPartsOf(before ?? "").map(({ selector, text }) => [selector, text]));
  const kept = parts.every(({ selector, text }) => old.get(selector) === text);
  if (kept || parts.length < old.size) return html`<mark>${value}</mark>`;
  let end = 0;
  const pieces = parts.map(({ selector, text, start }) => {
    const gap = value.slice(end, start);
    end = start + text.length;
    return [gap, marked(text, old.get(selector))];
  });
  return [pieces, value.slice(end)];
}
