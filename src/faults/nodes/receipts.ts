/** Rewrites an action so that its process receives only the messages that it can hear. */

import { InputError } from "../../tla/diagnostic.js";
import type { Part } from "../../tla/model/closure.js";
import { close, open, openFully } from "../../tla/model/closure.js";
import type { Model } from "../../tla/model/model.js";
import type { Update } from "../../tla/roles/flows.js";
import { flowOf } from "../../tla/roles/flows.js";
import { bitsOf, bodyFacts, factsOf, hasBit } from "../../tla/semantics/facts.js";
import type { Definition, Expr, Variable } from "../../tla/semantics/ir.js";
import { childrenOf, connective, isConnective, mapChildren, reference } from "../../tla/semantics/ir.js";
import { tupleOf } from "../../tla/values/functions.js";
import type { Channel, Key } from "../channels.js";
import { EACH } from "../channels.js";
import { partsWithin } from "./owners.js";
import { literalOf } from "./senders.js";

/** One channel of a state, such as `inbox[n]`. */
interface Cell {
  readonly channel: Channel;
  readonly expr: Expr;
  readonly keys: readonly Expr[];
}

/** Makes the predicate that says whether the process can receive a message from a channel with these keys. */
export type Hearing = (channel: Channel, message: Expr, keys: readonly Expr[]) => Expr;

export class Receipts {
  /** The definitions that it has written out. */
  readonly copied = new Set<Definition>();
  private readonly variables: bigint;

  constructor(
    private readonly channels: readonly Channel[],
    { variables }: Model,
    private readonly hears: Hearing,
  ) {
    this.variables = bitsOf(variables.filter(({ name }) => channels.some((it) => it.variable === name)));
  }

  /**
   * A set or bag is seen without the messages from across the cut, except where it is updated or only counted. A queue
   * loses its head only if that can be heard. It is absent if nothing changes.
   */
  heard(part: Part, updated?: Variable): Expr | undefined {
    if ((factsOf(close(part)).reads & this.variables) === 0n) return undefined;
    const { expr, around } = part;
    const inner = (it: Expr): Part => ({ expr: it, around });
    const opened = open(part);
    if (opened !== undefined) {
      const changed = this.heard(opened, updated);
      if (changed && expr.kind === "call") this.copied.add(expr.definition);
      return changed;
    }
    if (isConnective(expr, "unchanged") || isConnective(expr, "prime")) return undefined;
    if (
      expr.kind === "operator" ||
      (expr.kind === "call" && (bodyFacts(expr.definition).reads & this.variables) !== 0n)
    )
      return this.refuse(part);
    const isOf = (...names: string[]) => expr.kind === "builtin" && names.includes(expr.name);
    const [first] = childrenOf(expr);
    if (isOf("Cardinality") && this.cellAt(inner(first))) return undefined;
    const ofBag = isOf("DOMAIN", "BagToSet");
    const cell = this.cellAt(ofBag ? inner(first) : part);
    if (cell && cell.channel.kind === (ofBag ? "bag" : "set"))
      return cell.channel.variable === updated?.name ? undefined : this.filtered(close(part), cell);

    const [update] = isConnective(expr, "equal") ? flowOf(part).updates : [];
    const domains = expr.kind === "binding" && expr.op !== "function" ? expr.binders.map(({ domain }) => domain) : [];
    let hasChanged = false;
    const mapped = mapChildren(expr, (child) => {
      // In the update of a channel, all that it holds is passed on, and what is picked from it is received.
      const isPick = domains.includes(child) && expr.kind === "binding" && expr.op !== "filter";
      const changed = this.heard(inner(child), isPick ? undefined : (update?.variable ?? updated));
      hasChanged ||= changed !== undefined;
      return changed ?? close(inner(child));
    });
    const guards = update ? this.headsTaken(update) : [];
    return guards.length > 0 ? connective("and", [...guards, mapped], expr.span) : hasChanged ? mapped : undefined;
  }

  private refuse({ expr }: Part): undefined {
    if (this.channels.every(({ kind }) => kind === "sequence")) return undefined;
    const message = "A partition cannot be added where a recursive operator or a LAMBDA reads a channel.";
    throw new InputError("unsupported", message, expr.span, "Pass the channel to it as an argument.");
  }

  private filtered(set: Expr, { channel, keys }: Cell): Expr {
    const { span } = set;
    const local = { name: "m", arity: 0, span };
    const body = this.hears(channel, reference(local), keys);
    return { kind: "binding", op: "filter", binders: [{ locals: [local], tuple: false, domain: set }], body, span };
  }

  /** For each `Tail` of a channel in a new value, that its head is heard. */
  private headsTaken({ variable, value }: Update): Expr[] {
    if (!hasBit(this.variables, variable)) return [];
    const { locals } = factsOf(close(value));
    return partsWithin(value, () => true).flatMap(({ expr, around }) => {
      const cell = expr.kind === "builtin" && expr.name === "Tail" && this.cellAt({ expr: expr.args[0], around });
      if (!cell || [...factsOf(cell.expr).locals].some((it) => !locals.has(it))) return [];
      const { span } = expr;
      const isEmpty = connective("equal", [cell.expr, { kind: "literal", value: tupleOf([]), span }], span);
      const head: Expr = { kind: "builtin", name: "Head", args: [cell.expr], span };
      return connective(
        "implies",
        [connective("not", [isEmpty], span), this.hears(cell.channel, head, cell.keys)],
        span,
      );
    });
  }

  private cellAt(part: Part): Cell | undefined {
    const keys: Part[] = [];
    let { expr, around } = openFully(part);
    while (expr.kind === "builtin" && expr.name === "[]") {
      keys.unshift({ expr: expr.args[1], around });
      ({ expr, around } = openFully({ expr: expr.args[0], around }));
    }
    const name = expr.kind === "variable" ? expr.variable.name : undefined;
    const mayBe = (key: Key, i: number) => key === EACH || (literalOf(keys[i]) ?? key) === key;
    const channel = this.channels.find(
      (it) => it.variable === name && it.keys.length === keys.length && it.keys.every(mayBe),
    );
    return channel && { channel, expr: close(part), keys: keys.map(close) };
  }
}
