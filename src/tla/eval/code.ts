/**
 * Writes one JavaScript function. Its text holds only numbers and names that are made up here: everything else, and so
 * everything of the user's, is passed in as an import.
 */

/** A JavaScript expression without effects, which may be repeated. */
export type SimpleCode = string;

/** A place in the function that can still be written to after later code has been. */
export type Section = (string | Section)[];

export class Code {
  private readonly body: Section = [];
  private section = this.body;
  private readonly imports = new Map<unknown, string>();
  private names = 0;

  fresh(): string {
    return `t${this.names++}`;
  }

  /** The name by which the function knows an object or another function. */
  use(imported: unknown): SimpleCode {
    const name = this.imports.get(imported) ?? `$${this.imports.size}`;
    this.imports.set(imported, name);
    return name;
  }

  line(text: string): void {
    this.section.push(text);
  }

  constant(expression: string): SimpleCode {
    const name = this.fresh();
    this.line(`const ${name} = ${expression};`);
    return name;
  }

  variable(initial: string | number | boolean): string {
    const name = this.fresh();
    this.line(`let ${name} = ${initial};`);
    return name;
  }

  block(head: string, fill: () => void): void {
    this.line(`${head} {`);
    fill();
    this.line("}");
  }

  /** A local function, whose body returns what `fill` does. */
  closure(params: readonly string[], fill: (self: string) => string, name = this.fresh()): SimpleCode {
    this.line(`const ${name} = (${params}) => {`);
    this.line(`return ${fill(name)};`);
    this.line("};");
    return name;
  }

  reserve(): Section {
    const reserved: Section = [];
    this.section.push(reserved);
    return reserved;
  }

  within<T>(section: Section, fill: () => T): T {
    const outer = this.section;
    this.section = section;
    const result = fill();
    this.section = outer;
    return result;
  }

  finish<Compiled>(params: readonly string[]): Compiled {
    const body = (this.body as unknown[]).flat(Number.POSITIVE_INFINITY).join("\n");
    const names = [...this.imports.values()];
    // Constants, unlike parameters, are folded into the optimised code.
    const text = `"use strict"; const ${["_ = 0", ...names.map((name, i) => `${name} = imports[${i}]`)]};
      return (function (${params}) {\n${body}\n});`;
    return new Function("imports", text)([...this.imports.keys()]);
  }
}

/** The number that an atom is, if it is known at compile time. */
export function literalOf(atom: SimpleCode): number | undefined {
  return /^\(?-?\d+\)?$/.test(atom) ? Number(atom.replace(/[()]/g, "")) : undefined;
}

export function literal(value: number): SimpleCode {
  return value < 0 ? `(${value})` : `${value}`;
}
