/** The operators of TLA+ and its standard modules that have a first-order form. */

import type { Expr, ExprOf } from "../../tla/semantics/ir.js";
import { ORDERS } from "../../tla/syntax/tree.js";
import { isStringAtom } from "../../tla/types/type.js";
import { nameOf } from "../../tla/values/names.js";
import { BOOL } from "../logic/sorts.js";
import {
  type Arithmetic,
  and,
  arithmetic,
  atMost,
  exists,
  FALSITY,
  implies,
  ite,
  less,
  not,
  numeral,
  or,
  type Term,
  TRUTH,
} from "../logic/terms.js";
import { calculated, cardinalityOf, countIn } from "./counting.js";
import { assuming, type Encoder, functionIn, refuse, type Scene } from "./expressions.js";
import {
  asSequence,
  itemAt,
  merged,
  only,
  opened,
  rowTemplates,
  type Shape,
  type ShapeOf,
  type Symbolic,
  scalar,
  selected,
  sequence,
  sortTemplates,
} from "./symbolic.js";

type Call = ExprOf<"builtin">;

const ARITHMETIC: Readonly<Record<string, Arithmetic>> = { "+": "+", "-": "-", "*": "*", "\\div": "div", "%": "mod" };
const SET_OPERATORS: Readonly<Record<string, (a: Term, b: Term) => Term>> = {
  "\\cup": or,
  "\\cap": and,
  "\\": (a, b) => and(a, not(b)),
};
const ONE = numeral(1);

/** The names and operands of a record or a set of records, in the order of `Type`'s fields. */
export function columnsOf({ name, args }: Call): { fields?: string[]; operands: readonly Expr[] } {
  if (name === "<<>>" || name === "\\X") return { operands: args };
  const pairs = args.flatMap((key, i) =>
    i % 2 === 0 && key.kind === "literal" ? [[nameOf(key.value), args[i + 1]] as const] : [],
  );
  pairs.sort(([a], [b]) => (a < b ? -1 : 1));
  return { fields: pairs.map(([field]) => field), operands: pairs.map(([, operand]) => operand) };
}

export class Operators {
  constructor(private readonly encoder: Encoder) {}

  equal(a: Expr, b: Expr, scene: Scene): Term {
    const [x, y] = [a, b].map((it) => this.encoder.value(it, scene));
    const isCounted = [...x, ...y].some(({ shape }) => shape.kind === "count");
    return isCounted
      ? and(not(this.less(x, y, a, scene)), not(this.less(y, x, a, scene)))
      : this.encoder.algebra.equal(x, y);
  }

  private less(x: Symbolic, y: Symbolic, expr: Expr, scene: Scene): Term {
    const { encoder } = this;
    const [a, b] = [x, y].map((it) => (it.length > 0 ? countIn(it) : undefined));
    return a && b
      ? encoder.counting.less(a, b, (it) => scene.owe(it, expr.span))
      : less(encoder.integer(x, expr, scene), encoder.integer(y, expr, scene));
  }

  /** Nothing if the set is to be built. */
  member(value: Symbolic, call: Call, scene: Scene): Term | undefined {
    const { encoder } = this;
    const { algebra } = encoder;
    const [a, b] = call.args;
    const byCase = (test: (shape: Shape, scene: Scene) => Term | false | undefined) =>
      or(...value.map(({ when, shape }) => and(when, test(shape, assuming(scene, when)) || FALSITY)));
    const rangesIn = (shape: Shape, range: Expr, own: Scene) =>
      algebra.all(algebra.domainOf(shape), (key, { guard, variables }) =>
        encoder.member(algebra.at(shape, key), range, assuming(own, guard, variables)),
      );
    switch (call.name) {
      case "\\cup":
      case "\\cap":
      case "\\":
        return SET_OPERATORS[call.name](encoder.member(value, a, scene), encoder.member(value, b, scene));
      case "{}":
        return or(...call.args.map((it) => algebra.equal(value, encoder.value(it, scene))));
      case "SUBSET":
        return byCase((shape, own) => shape.kind === "set" && encoder.included(shape, a, own));
      case "[->]":
        return byCase(
          (shape, own) =>
            functionIn(shape) &&
            and(algebra.equal(only(algebra.domainOf(shape)), only(encoder.set(a, own))), rangesIn(shape, b, own)),
        );
      case "Seq":
        return byCase((shape, own) =>
          shape.kind === "function" ? refuse("a function as a sequence") : asSequence(shape) && rangesIn(shape, a, own),
        );
      case "STRING":
        return byCase((shape) =>
          shape.kind === "scalar" && shape.term.sort.kind === "constant"
            ? refuse("STRING")
            : shape.kind === "atom" && isStringAtom(shape.atom) && TRUTH,
        );
      case "\\X":
      case "[:]": {
        const { fields, operands } = columnsOf(call);
        return byCase((shape, own) => {
          if (shape.kind !== "row") return functionIn(shape) && refuse("a function as a record or a tuple");
          return (
            `${shape.fields ?? shape.parts.length}` === `${fields ?? operands.length}` &&
            and(...operands.map((it, i) => encoder.member(shape.parts[i], it, own)))
          );
        });
      }
      default:
        return undefined;
    }
  }

  value(call: Call, scene: Scene): Symbolic {
    return (
      this.number(call, scene) ?? this.sequence(call, scene) ?? this.other(call, scene) ?? only(this.set(call, scene))
    );
  }

  private number(call: Call, scene: Scene): Symbolic | undefined {
    const { encoder } = this;
    const { name, args, span } = call;
    const operands = () => args.map((it) => encoder.value(it, scene));
    if (name === "Cardinality") return only(cardinalityOf(encoder.set(args[0], scene)));
    if (name === "-.") return scalar(arithmetic("-", numeral(0), encoder.integer(operands()[0], call, scene)));
    if (ORDERS.has(name)) {
      const [x, y] = name === "<" || name === ">=" ? operands() : operands().reverse();
      return scalar(name.length === 1 ? this.less(x, y, call, scene) : not(this.less(x, y, call, scene)));
    }
    if (!Object.hasOwn(ARITHMETIC, name)) return undefined;
    const [op, values] = [ARITHMETIC[name], operands()];
    const counts = values.flatMap((it) => (it.length > 0 && countIn(it)) || []);
    const count =
      values.flat().some(({ shape }) => shape.kind === "count") &&
      counts.length === 2 &&
      calculated(op, counts[0], counts[1]);
    if (count) return only(count);
    const [a, b] = values.map((it) => encoder.integer(it, call, scene));
    if (b.op !== "number" && (op === "div" || (op === "*" && a.op !== "number")))
      refuse("arithmetic that is not linear");
    if (op === "div" || op === "mod") scene.owe(less(numeral(0), b), span);
    return scalar(arithmetic(op, a, b));
  }

  private sequence(call: Call, scene: Scene): Symbolic | undefined {
    const { encoder } = this;
    const { name, args, span } = call;
    if (!["Len", "Head", "Tail", "Append", "\\o", "SubSeq"].includes(name)) return undefined;
    const sequenceAt = (position: number): ShapeOf<"sequence"> => {
      const take = (it: Shape) =>
        it.kind === "function" || (it.kind === "atom" && isStringAtom(it.atom))
          ? refuse("a function or string as a sequence")
          : asSequence(it);
      const cases = encoder.cases(encoder.value(args[position], scene), call, scene, take);
      const length = cases.length > 0 ? selected(cases.map(([when, it]) => [when, it.length])) : numeral(0);
      return sequence(length, (index) => merged(cases.map(([when, it]) => [when, itemAt(it, index)])));
    };
    const first = sequenceAt(0);
    const { length } = first;
    const slice = (from: Term, size: Term) =>
      only(
        sequence(size, (index) =>
          itemAt(first, from === ONE ? index : arithmetic("+", index, arithmetic("-", from, ONE))),
        ),
      );
    const extended = (size: Term, rest: (index: Term) => Symbolic) =>
      only(
        sequence(arithmetic("+", length, size), (index) =>
          merged([
            [atMost(index, length), itemAt(first, index)],
            [less(length, index), rest(index)],
          ]),
        ),
      );
    if (name === "Len") return scalar(length);
    if (name === "Append") {
      const item = encoder.value(args[1], scene);
      return extended(ONE, () => item);
    }
    if (name === "\\o") {
      const second = sequenceAt(1);
      return extended(second.length, (index) => itemAt(second, arithmetic("-", index, length)));
    }
    if (name !== "SubSeq") {
      scene.owe(atMost(ONE, length), span);
      return name === "Head" ? itemAt(first, ONE) : slice(numeral(2), arithmetic("-", length, ONE));
    }
    const [from, to] = args.slice(1).map((it) => encoder.integer(encoder.value(it, scene), it, scene));
    scene.owe(implies(atMost(from, to), and(atMost(ONE, from), atMost(to, length))), span);
    return slice(
      from,
      ite(atMost(from, to), from === ONE ? to : arithmetic("+", arithmetic("-", to, from), ONE), numeral(0)),
    );
  }

  private other(call: Call, scene: Scene): Symbolic | undefined {
    const { encoder } = this;
    const { algebra } = encoder;
    const [a, b] = call.args;
    const functions = (expr: Expr) => encoder.cases(encoder.value(expr, scene), call, scene, functionIn);
    switch (call.name) {
      case "<<>>":
      case "[|->]": {
        const { fields, operands } = columnsOf(call);
        return only({ kind: "row", fields, parts: operands.map((it) => encoder.value(it, scene)) });
      }
      case "[]": {
        const [cases, key] = [functions(a), encoder.value(b, scene)];
        scene.owe(
          and(...cases.map(([when, it]) => implies(when, algebra.contains(algebra.domainOf(it), key)))),
          call.span,
        );
        return merged(cases.map(([when, it]) => [when, algebra.at(it, key)]));
      }
      case "DOMAIN":
        return only(algebra.either(functions(a).map(([when, it]) => [when, algebra.domainOf(it)])));
      case ":>": {
        const value = encoder.value(b, scene);
        return only({
          kind: "function",
          entries: algebra.listed([encoder.value(a, scene)]).entries.map((it) => ({ ...it, value })),
        });
      }
      case "@@": {
        const sides = [a, b].map(functions);
        const [first, second] = sides.map((cases) =>
          algebra.either(cases.map(([when, it]) => [when, algebra.domainOf(it)])),
        );
        const domain = algebra.where([...first.entries, ...second.entries], (key) =>
          or(algebra.contains(first, key), algebra.contains(second, key)),
        );
        const valueAt = (key: Symbolic) => {
          const isFirst = algebra.contains(first, key);
          return merged(
            sides.flatMap((cases, i) =>
              cases.map(([when, it]) => [and(i === 0 ? isFirst : not(isFirst), when), algebra.at(it, key)] as const),
            ),
          );
        };
        return only({ kind: "function", entries: domain.entries.map((it) => ({ ...it, value: valueAt(it.element) })) });
      }
      case "Assert":
        scene.owe(encoder.formula(a, scene), call.span);
        return scalar(TRUTH);
      case "IsFiniteSet":
        return encoder.set(a, scene).entries.some(({ variables }) => variables.some(({ sort }) => sort.kind === "int"))
          ? refuse("IsFiniteSet of numbers")
          : scalar(TRUTH);
      case "PrintT":
        return scalar(TRUTH);
      default:
        return ["Print", "TLCEval"].includes(call.name) ? encoder.value(b ?? a, scene) : undefined;
    }
  }

  private set(call: Call, scene: Scene): ShapeOf<"set"> {
    const { encoder } = this;
    const { algebra } = encoder;
    const { name, args } = call;
    const sets = () => args.map((it) => encoder.set(it, scene));
    switch (name) {
      case "{}":
        return algebra.listed(args.map((it) => encoder.value(it, scene)));
      case "BOOLEAN":
        return algebra.where(sortTemplates(BOOL), () => TRUTH);
      case "Nat":
      case "Int":
        return algebra.interval(name === "Nat" ? numeral(0) : undefined, undefined);
      case "..": {
        const [low, high] = args.map((it) => encoder.integer(encoder.value(it, scene), it, scene));
        return algebra.interval(low, high);
      }
      case "\\cup":
      case "\\cap":
      case "\\": {
        const [a, b] = sets();
        const templates = name === "\\cup" ? [...a.entries, ...b.entries] : a.entries;
        return algebra.where(templates, (it) => SET_OPERATORS[name](algebra.contains(a, it), algebra.contains(b, it)));
      }
      case "SUBSET": {
        const [whole] = sets();
        return algebra.where(algebra.templatesOf(only(whole)), ([{ shape }]) =>
          algebra.included(shape as ShapeOf<"set">, whole),
        );
      }
      case "UNION":
        return this.union(call, scene);
      case "\\X":
      case "[:]": {
        const { fields, operands } = columnsOf(call);
        const columns = operands.map((it) => encoder.set(it, scene));
        const isInside = ([{ shape }]: Symbolic) =>
          and(...(shape as ShapeOf<"row">).parts.map((it, i) => algebra.contains(columns[i], it)));
        return algebra.where(
          rowTemplates(
            fields,
            columns.map(({ entries }) => entries),
          ),
          isInside,
        );
      }
      default:
        return refuse(
          name === "[->]" || name === "Seq"
            ? "a set of functions, other than after \\in in a step's own choice or in a test"
            : `the operator ${name}`,
        );
    }
  }

  /** `UNION {f(x) : x \in S}` needs no set of sets. */
  private union({ args: [operand] }: Call, outer: Scene): ShapeOf<"set"> {
    const { encoder } = this;
    const { algebra } = encoder;
    const [expr, scene] = encoder.unfolded(operand, outer);
    const parts =
      expr.kind === "binding" && expr.op === "map"
        ? encoder.instances(expr.binders, scene).map((it) => ({ ...it, set: encoder.set(expr.body, it.scene) }))
        : encoder
            .set(expr, scene)
            .entries.map((it) => opened(it))
            .map((it) => ({
              ...it,
              set: algebra.either(
                encoder.cases(it.element, expr, assuming(scene, it.guard, it.variables), (shape) =>
                  shape.kind === "set" ? shape : undefined,
                ),
              ),
            }));
    return algebra.where(
      parts.flatMap(({ set }) => set.entries),
      (element) =>
        or(...parts.map(({ variables, guard, set }) => exists(variables, and(guard, algebra.contains(set, element))))),
    );
  }
}
