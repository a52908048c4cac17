/**
 * Writes a resolved expression as text that means the same in a module which extends the user's. A definition is
 * called by its name there. One that has none, such as a LOCAL one, is written out.
 */

import { InputError } from "../tla/diagnostic.js";
import { oldValueIn, open, type Part, type Surroundings } from "../tla/model/closure.js";
import {
  type Connective,
  type Definition,
  type Expr,
  type ExprOf,
  type Local,
  reference,
} from "../tla/semantics/ir.js";
import { languageOperator } from "../tla/semantics/language.js";
import type { Scope, ScopeEntry } from "../tla/semantics/scope.js";
import type { Span } from "../tla/source.js";
import { parseExpression } from "../tla/syntax/parse/parse.js";
import { printExpression } from "../tla/syntax/print.js";
import { formatValue, inspect } from "../tla/values/inspect.js";
import { nameOf } from "../tla/values/names.js";
import type { Value } from "../tla/values/value.js";
import { application, call, type ModuleNames } from "./names.js";

const SYMBOLS: Partial<Record<Connective, string>> = {
  ...{ and: "/\\", or: "\\/", not: "~", implies: "=>", equivalent: "<=>", equal: "=", in: "\\in" },
  ...{ subseteq: "\\subseteq", prime: "'", unchanged: "UNCHANGED", enabled: "ENABLED", compose: "\\cdot" },
  ...{ always: "[]", eventually: "<>", leadsTo: "~>" },
};

/** `I(p)!Op`: the instances that lead to a definition, and its name in the last. */
interface Path {
  readonly instances: readonly { readonly name: string; readonly params: readonly Local[] }[];
  readonly name: string;
}

export class Quoter {
  private readonly paths = new Map<Definition, Path>();
  /** The names that are bound around the part that is being written. */
  private bound: readonly string[] = [];

  /** `scope` is that at the end of the user's root module. */
  constructor(
    scope: Scope,
    private readonly names: ModuleNames,
  ) {
    const levels: [ReadonlyMap<string, ScopeEntry>, Path["instances"]][] = [[scope.module.entries, []]];
    for (const [entries, instances] of levels) {
      for (const [name, { meaning, local }] of entries) {
        if (local) continue;
        if (meaning.kind === "instance") levels.push([meaning.members, [...instances, { name, ...meaning }]]);
        if (meaning.kind === "definition" && !this.paths.has(meaning.definition))
          this.paths.set(meaning.definition, { instances, name });
      }
    }
  }

  /** One line, which can stand as a conjunct. */
  conjunct(expr: Expr, around: Surroundings = []): string {
    const text = `TRUE /\\ ${this.write({ expr, around })}`;
    const tree = parseExpression({ source: { file: expr.span.source.file, text }, start: 0, end: text.length });
    return printExpression(tree).slice("TRUE /\\ ".length);
  }

  /** The parameters and conjuncts of a definition in which `locals` are free. */
  operator(locals: readonly Local[], conjuncts: readonly Expr[]): { params: string[]; conjuncts: string[] } {
    return this.within(locals, (renamed) => {
      const around = locals.map((local, i) => ({ local, value: reference(renamed[i]) }));
      return { params: renamed.map(({ name }) => name), conjuncts: conjuncts.map((it) => this.conjunct(it, around)) };
    });
  }

  /** A call of a definition of the new module. */
  callOf(name: string, args: readonly Expr[], span: Span): Expr {
    const body: Expr = { kind: "unassigned", name, span };
    const definition = { name, params: args.map(() => ({ name: "_", arity: 0, span })), body, span };
    this.paths.set(definition, { instances: [], name });
    return { kind: "call", definition, args, span };
  }

  private write(part: Part): string {
    return `(${this.bare(part)})`;
  }

  private bare(part: Part): string {
    const { expr, around } = part;
    const all = (args: readonly Expr[]) => args.map((arg) => this.argument({ expr: arg, around }));
    switch (expr.kind) {
      case "literal":
        return valueText(expr.value, this.names);
      case "variable":
        return expr.variable.name;
      case "substituted":
        return this.bare({ expr: expr.value, around });
      case "call":
        return this.named(expr.definition, all(expr.args), around) ?? this.opened(part);
      case "let":
        return this.opened(part);
      case "local":
        return open(part) === undefined ? expr.local.name : this.opened(part);
      case "connective":
        if (expr.free?.length) throw refusal("ENABLED or fairness over a substituted expression", expr.span);
        return connectiveText(expr.op, all(expr.args));
      case "builtin":
        return this.builtin(expr, all(expr.args));
      case "binding":
        return this.binding(expr, around);
      case "except": {
        const value = this.write({ expr: expr.value, around: [...around, oldValueIn(expr)] });
        return `[${all([expr.target])} EXCEPT ![${all(expr.path).join("][")}] = ${value}]`;
      }
      default:
        throw refusal(expr.kind === "unsupported" ? expr.construct : "this construct", expr.span);
    }
  }

  private opened(part: Part): string {
    const inner = open(part);
    if (inner === undefined) throw refusal("a recursive operator that is LOCAL or in a LET", part.expr.span);
    return this.bare(inner);
  }

  private named(definition: Definition, args: readonly string[], around: Surroundings): string | undefined {
    const path = this.paths.get(definition);
    if (path === undefined || path.instances.length === 0) return path && application(path.name, args);
    const isGiven = (param: Local) => around.some(({ local }) => local === param);
    if (!path.instances.every(({ params }) => params.every(isGiven))) return undefined;
    const given = (param: Local) => this.argument({ expr: reference(param), around });
    return [...path.instances.map(({ name, params }) => call(name, params.map(given))), call(path.name, args)].join(
      "!",
    );
  }

  /** An operator that is passed on becomes a LAMBDA. */
  private argument(part: Part): string {
    const { expr, around } = part;
    if (expr.kind !== "operator") return this.write(part);
    const { definition, span } = expr;
    return this.within(definition.params, (locals) => {
      const args = locals.map((local) => reference(local));
      const body = this.write({ expr: { kind: "call", definition, args, span }, around });
      return `LAMBDA ${locals.map(({ name }) => name).join(", ")} : ${body}`;
    });
  }

  private builtin({ name, args }: ExprOf<"builtin">, operands: readonly string[]): string {
    const fields = (symbol: string) =>
      args.flatMap((arg, i) =>
        arg.kind === "literal" && i % 2 === 0 ? nameOf(arg.value) + symbol + operands[i + 1] : [],
      );
    switch (name) {
      case "{}":
        return `{${operands}}`;
      case "<<>>":
        return `<<${operands}>>`;
      case "[]":
        return `${operands[0]}[${operands[1]}]`;
      case "[->]":
        return `[${operands.join(" -> ")}]`;
      case "[|->]":
      case "[:]":
        return `[${fields(` ${name.slice(1, -1)} `)}]`;
      default:
        return languageOperator(name) ? application(name, operands) : this.names.apply(name, ...operands);
    }
  }

  private binding({ op, binders, body }: ExprOf<"binding">, around: Surroundings): string {
    const written = binders.flatMap(({ locals }) => locals);
    return this.within(written, (renamed) => {
      const bounds = binders.map(({ locals, tuple, domain }) => {
        const names = locals.map((local) => renamed[written.indexOf(local)].name);
        return `${tuple ? `<<${names}>>` : names} \\in ${this.write({ expr: domain, around })}`;
      });
      const inner = [...around, ...written.map((local, i) => ({ local, value: reference(renamed[i]) }))];
      const text = this.write({ expr: body, around: inner });
      if (op === "filter") return `{${bounds} : ${text}}`;
      if (op === "map") return `{${text} : ${bounds}}`;
      if (op === "function") return `[${bounds} |-> ${text}]`;
      return `${{ forall: "\\A", exists: "\\E", choose: "CHOOSE" }[op]} ${bounds} : ${text}`;
    });
  }

  private within<Text>(locals: readonly Local[], write: (renamed: readonly Local[]) => Text): Text {
    const outer = this.bound;
    const renamed = locals.map((local) => {
      const name = this.names.bound(local.name, this.bound);
      this.bound = [...this.bound, name];
      return { ...local, name };
    });
    const text = write(renamed);
    this.bound = outer;
    return text;
  }
}

function connectiveText(op: Connective, operands: readonly string[]): string {
  const [a, b, c] = operands;
  switch (op) {
    case "if":
      return `IF ${a} THEN ${b} ELSE ${c}`;
    case "case": {
      const arm = (guard: string, i: number) =>
        i + 1 < operands.length ? `${guard} -> ${operands[i + 1]}` : `OTHER -> ${guard}`;
      return `CASE ${operands.flatMap((guard, i) => (i % 2 === 0 ? arm(guard, i) : [])).join(" [] ")}`;
    }
    case "box":
      return `[${a}]_${b}`;
    case "angle":
      return `<<${a}>>_${b}`;
    case "weakFairness":
      return `WF_${b}(${a})`;
    case "strongFairness":
      return `SF_${b}(${a})`;
    default:
      return application(SYMBOLS[op] as string, operands);
  }
}

export function valueText(value: Value, names: ModuleNames): string {
  const seen = inspect(value);
  const text = (item: Value) => valueText(item, names);
  switch (seen.kind) {
    case "modelValue":
      return names.modelValue(seen.value);
    case "integer":
      return seen.value < 0 ? `(${names.apply("-.", `${-seen.value}`)})` : `${seen.value}`;
    case "set":
      return `{${seen.items.map(text).join(", ")}}`;
    case "tuple":
      return `<<${seen.items.map(text).join(", ")}>>`;
    case "record":
      return `[${seen.fields.map(([name, item]) => `${name} |-> ${text(item)}`).join(", ")}]`;
    case "function":
      return seen.entries
        .map(([key, item]) => `(${names.apply(":>", text(key), text(item))})`)
        .reduce((left, right) => `(${names.apply("@@", left, right)})`);
    default:
      return formatValue(value);
  }
}

function refusal(construct: string, span: Span): InputError {
  const message = `An attacker cannot be added to a specification that has ${construct} here.`;
  const hint = "Give the initial predicate, the next-state action and the fairness a definition each, none LOCAL.";
  return new InputError("unsupported", message, span, hint);
}
