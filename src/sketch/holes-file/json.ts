/** JSON with the place of every value, down to each character of a string. */
import { type MemberNode, parse, type StringNode, type ValueNode } from "@humanwhocodes/momoa";
import { InputError } from "../../tla/diagnostic.js";
import type { Source, Span } from "../../tla/source.js";
import { checkNesting } from "../../tla/syntax/parse/brackets.js";

/** The value of a JSON string. */
export interface Text {
  readonly text: string;
  readonly span: Span;
  /** Where a range of the text is written, escapes and all. */
  spanOf(start: number, end: number): Span;
}

export class JsonNode {
  readonly span: Span;
  /** Of an object by key, or of an array by index. */
  readonly members = new Map<PropertyKey, JsonNode>();

  private constructor(
    source: Source,
    private readonly node: ValueNode,
    depth: number,
    /** Its key, if it is a member of an object. */
    readonly key?: Text,
  ) {
    this.span = { source, start: node.loc.start.offset, end: node.loc.end.offset };
    checkNesting(depth, this.span);
    if (node.type === "Array") {
      for (const [i, { value }] of node.elements.entries()) this.members.set(i, new JsonNode(source, value, depth + 1));
    }
    if (node.type === "Object") for (const member of node.members) this.add(member, depth + 1);
  }

  /** The tree, and the plain value. */
  static parse(source: Source): { root: JsonNode; value: unknown } {
    const text = source.text.replace(/^\uFEFF/, " ");
    try {
      return { root: new JsonNode(source, parse(text).body, 0), value: JSON.parse(text) };
    } catch (error) {
      if (error instanceof InputError) throw error;
      const { message, offset = 0 } = error as Error & { offset?: number };
      const reason = error instanceof RangeError ? "It is nested too deeply." : message.replace(/ \(\d+:\d+\)$/, "");
      const hint = 'JSON has no comments or trailing commas, and a backslash is written twice: "E \\\\cup E".';
      const place = { source, start: offset, end: offset + 1 };
      throw new InputError("json-syntax", `This is not valid JSON. ${reason}`, place, hint);
    }
  }

  get isString(): boolean {
    return this.node.type === "String";
  }

  /** Only for a string. */
  get text(): Text {
    return textAt(this.span.source, this.node as StringNode);
  }

  private add({ name, value }: MemberNode, depth: number): void {
    const key = textAt(this.span.source, name as StringNode);
    if (this.members.has(key.text)) {
      throw new InputError("duplicate-key", `The key "${key.text}" is given twice.`, key.span, "Remove or rename one.");
    }
    // A schema does not look at this key.
    if (key.text === "__proto__") throw new InputError("unknown-key", "This key is reserved.", key.span, "Rename it.");
    this.members.set(key.text, new JsonNode(this.span.source, value, depth, key));
  }
}

function textAt(source: Source, { value, loc }: StringNode): Text {
  const offsets = [loc.start.offset + 1];
  const offsetOf = (index: number) => {
    for (let last = offsets[offsets.length - 1]; offsets.length <= index; offsets.push(last)) {
      last += source.text[last] !== "\\" ? 1 : source.text[last + 1] === "u" ? 6 : 2;
    }
    return offsets[index];
  };
  return {
    text: value,
    span: { source, start: loc.start.offset, end: loc.end.offset },
    spanOf: (start, end) => ({ source, start: offsetOf(start), end: offsetOf(end) }),
  };
}
