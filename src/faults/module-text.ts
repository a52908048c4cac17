/** The text of a module that extends the user's, put together definition by definition. */
import type { Spec } from "../tla/semantics/spec.js";
import { call, ModuleNames } from "./names.js";

const WIDTH = 100;

export class ModuleText {
  readonly names: ModuleNames;
  /** The value that each cfg gives it, by constant. */
  private readonly values = new Map<string, string>();
  private readonly declared: { CONSTANTS: string[][]; VARIABLES: string[][] } = { CONSTANTS: [], VARIABLES: [] };
  private readonly units: string[] = [];
  private readonly defined = new Map<string, string>();

  constructor(private readonly specs: readonly Spec[]) {
    this.names = new ModuleNames(specs);
  }

  constant(wanted: string, value: number, comment: string): string {
    const name = this.names.fresh(wanted);
    this.values.set(name, `${value}`);
    this.declared.CONSTANTS.push([name, `@fixed ${comment}`]);
    return name;
  }

  variable(wanted: string, comment: string): string {
    const name = this.names.fresh(wanted);
    this.declared.VARIABLES.push([name, comment]);
    return name;
  }

  /** Returns the name. The same definition, asked for again, is not repeated. `body` is lines. */
  define(wanted: string, params: readonly string[], body: readonly string[], comment?: string): string {
    const key = JSON.stringify([wanted, params, body]);
    const known = this.defined.get(key);
    if (known !== undefined) return known;
    const name = this.names.fresh(wanted);
    const head = `${call(name, params)} ==`;
    const fits = body.length === 1 && head.length + body[0].length < WIDTH;
    const lines = fits ? [`${head} ${body[0]}`] : [head, ...body.map((line) => `    ${line}`)];
    this.units.push([...(comment === undefined ? [] : [`\\* ${comment}`]), ...lines].join("\n"));
    this.defined.set(key, name);
    return name;
  }

  /** What a cfg must assign, by constant. */
  get assignments(): Map<string, string> {
    return new Map([...this.values, ...[...this.names.modelValues].map(([value, name]) => [name, value] as const)]);
  }

  text(name: string, comment: string): string {
    const standard = [...this.names.standard];
    const extended = standard.flatMap(([module, instance]) => (instance === undefined ? module : []));
    const modelValues = [...this.names.modelValues.values()].map((constant) => [constant, "a model value of the cfg"]);
    const paragraphs = [
      `---- MODULE ${name} ----\n\\* ${comment}\nEXTENDS ${[this.specs[0].modules.root.name.name, ...extended].join(", ")}`,
      ...standard.flatMap(([module, instance]) => (instance === undefined ? [] : `${instance} == INSTANCE ${module}`)),
      ...declaration("CONSTANTS", [...this.declared.CONSTANTS, ...modelValues]),
      ...declaration("VARIABLES", this.declared.VARIABLES),
      ...this.units,
    ];
    return `${paragraphs.join("\n\n")}\n====\n`;
  }
}

function declaration(keyword: string, rows: readonly string[][]): string[] {
  const width = Math.max(...rows.map(([name]) => name.length)) + 1;
  const lines = rows.map(([name, comment], i) => {
    return `    ${(i + 1 < rows.length ? `${name},` : name).padEnd(width)} \\* ${comment}`;
  });
  return rows.length === 0 ? [] : [[keyword, ...lines].join("\n")];
}

export function allOf(conjuncts: readonly (string | false | undefined)[]): string[] {
  return bulleted("/\\", conjuncts.filter(Boolean) as string[]);
}

export function anyOf(disjuncts: readonly string[]): string[] {
  return bulleted("\\/", disjuncts);
}

function bulleted(bullet: string, items: readonly string[]): string[] {
  return items.length === 1 ? [...items] : items.map((item) => `${bullet} ${item}`);
}

export function tupleText(items: readonly string[]): string {
  return items.length === 1 ? items[0] : `<<${items.join(", ")}>>`;
}
