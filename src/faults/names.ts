/** The names of a module that extends the user's: its own, those of standard operators, and those of model values. */

import type { Spec } from "../tla/semantics/spec.js";
import { STANDARD_MODULES } from "../tla/stdlib/table.js";
import { freshName } from "../tla/syntax/binders.js";
import { SYMBOLS } from "../tla/syntax/operators.js";

export class ModuleNames {
  /** A module can name a model value only through a constant. These are the constants, by model value. */
  readonly modelValues = new Map<string, string>();
  /** The standard modules in use. One that the user's names clash with has the name of an instance of it. */
  readonly standard = new Map<string, string | undefined>();
  /** What a bound name must avoid. */
  private readonly visible: Set<string>;
  /** A definition also avoids what other modules define, as traces and holes.json name actions without their module. */
  private readonly mentioned: Set<string>;

  /** `specs` are the same modules under each of their cfgs. */
  constructor(private readonly specs: readonly Spec[]) {
    const [{ scope, modules }] = specs;
    const standard = [...STANDARD_MODULES].flatMap(([name, { operators }]) => [name, ...Object.keys(operators)]);
    const inConfigs = specs.flatMap(({ config }) => config.source.text.match(/\w+/g) ?? []);
    this.visible = new Set([...scope.names(), ...standard, ...inConfigs]);
    this.mentioned = new Set([...modules.byName.values()].flatMap(({ identifiers }) => identifiers));
  }

  isTaken(name: string): boolean {
    return this.visible.has(name) || this.mentioned.has(name);
  }

  /** A name for a definition, constant, variable or module. */
  fresh(wanted: string): string {
    const name = freshName(wanted, (it) => this.isTaken(it));
    this.visible.add(name);
    return name;
  }

  /** A name for a parameter or bound variable. It may be used again, but not inside itself, which `outer` prevents. */
  bound(wanted: string, outer: readonly string[] = []): string {
    const name = freshName(wanted, (it) => this.visible.has(it) || outer.includes(it));
    this.mentioned.add(name);
    return name;
  }

  modelValue(value: string): string {
    const isFree = /^[a-z]/.test(value) && this.specs[0].scope.find(value) === undefined;
    const constant = this.modelValues.get(value) ?? (isFree ? value : this.fresh(`Value_${value}`));
    this.modelValues.set(value, constant);
    return constant;
  }

  /** Applies an operator of a standard module. The operands of a symbol must bind more tightly than it does. */
  apply(operator: string, ...operands: string[]): string {
    const [home] = [...STANDARD_MODULES].find(([, { operators }]) => Object.hasOwn(operators, operator)) ?? [""];
    if (!this.standard.has(home)) this.standard.set(home, this.clashes(home) ? this.fresh(`Std${home}`) : undefined);
    const instance = this.standard.get(home);
    return instance === undefined ? application(operator, operands) : call(`${instance}!${operator}`, operands);
  }

  private clashes(module: string): boolean {
    const { operators, extends: bases = [] } = STANDARD_MODULES.get(module) ?? {};
    const isUsers = (name: string) => this.specs[0].scope.find(name)?.span !== undefined;
    return Object.keys(operators ?? {}).some(isUsers) || bases.some((base) => this.clashes(base));
  }
}

export function call(name: string, args: readonly string[]): string {
  return args.length === 0 ? name : `${name}(${args.join(", ")})`;
}

/** A name or a symbol with its operands. */
export function application(operator: string, operands: readonly string[]): string {
  switch (operands.length === 0 ? undefined : SYMBOLS.get(operator)?.fixity) {
    case "infix":
      return operands.join(` ${operator} `);
    case "prefix":
      return `${operator === "-." ? "-" : operator} ${operands[0]}`;
    case "postfix":
      return operands[0] + operator;
    default:
      return call(operator, operands);
  }
}
