/** Finds the keys at which an expression reads and writes function variables, through the operators that it calls. */
import { childrenOf, type Definition, type Expr, type Local, type Variable } from "../semantics/ir.js";

export interface Access {
  readonly variable: Variable;
  /** For each key along the way, the names of its components. Empty if the variable is taken as a whole. */
  readonly keys: readonly (readonly string[])[];
  readonly write: boolean;
}

/** A part of a watched variable, or else a value that may have names, such as `n` or `m.dest`. */
interface Reference {
  readonly variable?: Variable;
  readonly keys: Access["keys"];
  readonly names: readonly string[];
}

const OTHER: Reference = { keys: [], names: [] };
const MAX_CALLS = 32;

/** The key of the first item of a queue. */
export const HEAD = "#head";

const ARITHMETIC = new Set(["+", "-", "%"]);

export function isConstantKey(name: string): boolean {
  return name.startsWith("#");
}

/** Only the `outer` locals have names. A key that is bound inside the expression may be any. By default all variables are `watched`. */
export function accessesOf(
  root: Expr,
  watched: ReadonlySet<Variable> | undefined,
  outer: ReadonlySet<Local>,
): Access[] {
  const accesses: Access[] = [];
  const locals = new Map<Local, Reference>();
  const calls = new Map<Definition, Map<string, Reference>>();

  const use = (expr: Expr): readonly string[] => {
    const { variable, keys, names } = visit(expr);
    if (variable) accesses.push({ variable, keys, write: false });
    return variable && keys.every((key) => key.length > 0) ? [[variable.name, ...keys].join(".")] : names;
  };

  const call = (definition: Definition, args: readonly Reference[]): Reference => {
    const key = JSON.stringify(args.map(({ variable, keys, names }) => [variable?.index, keys, names]));
    const known = calls.get(definition) ?? new Map<string, Reference>();
    // A recursion on ever new names ends here too.
    if (known.has(key) || known.size > MAX_CALLS) return known.get(key) ?? OTHER;
    calls.set(definition, known.set(key, OTHER));
    for (const [i, param] of definition.params.entries()) locals.set(param, args[i] ?? OTHER);
    const result = visit(definition.body);
    known.set(key, result);
    return result;
  };

  const select = ({ variable, keys, names }: Reference, components: readonly string[]): Reference => {
    if (variable) return { variable, keys: [...keys, components], names: [] };
    return { keys, names: components.length === 1 ? names.map((name) => `${name}.${components}`) : [] };
  };

  const visit = (expr: Expr): Reference => {
    switch (expr.kind) {
      case "literal":
        return { keys: [], names: [`#${expr.value}`] };
      case "variable":
        return (watched?.has(expr.variable) ?? true)
          ? { ...OTHER, variable: expr.variable }
          : { keys: [], names: [expr.variable.name] };
      case "substituted":
        return visit(expr.value);
      case "local":
        expr.args.forEach(use);
        return locals.get(expr.local) ?? (outer.has(expr.local) ? { keys: [], names: [expr.local.name] } : OTHER);
      case "call":
        return call(expr.definition, expr.args.map(visit));
      case "operator":
        return call(expr.definition, []);
      case "let":
        if (outer.has(expr.local)) use(expr.value);
        else locals.set(expr.local, visit(expr.value));
        return visit(expr.body);
      case "except": {
        const [target, keys] = [visit(expr.target), expr.path.map(use)];
        if (target.variable) accesses.push({ variable: target.variable, keys: [...target.keys, ...keys], write: true });
        use(expr.value);
        return target;
      }
      case "builtin":
        if (expr.name === "[]") return select(visit(expr.args[0]), use(expr.args[1]));
        if (expr.name === "Head") return select(visit(expr.args[0]), [HEAD]);
        if (ARITHMETIC.has(expr.name)) {
          const operands = expr.args.map(use);
          const mark = operands.flat().every(isConstantKey) ? "#" : "";
          return operands.some((it) => it.length !== 1)
            ? OTHER
            : { keys: [], names: [`${mark}(${operands.join(expr.name)})`] };
        }
        if (expr.name === "<<>>") return { keys: [], names: expr.args.flatMap(use) };
        if (expr.name === "TLCEval") return visit(expr.args[0]);
        if (expr.name === "DOMAIN" && expr.args[0].kind === "variable" && watched) return OTHER;
        break;
      case "connective":
        if (expr.op === "unchanged" || expr.op === "prime") return OTHER;
        break;
      case "hole":
        return OTHER;
    }
    childrenOf(expr).forEach(use);
    return OTHER;
  };

  use(root);
  return accesses;
}
