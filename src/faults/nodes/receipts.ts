/** Rewrites an action so that its process receives only the messages that it can hear. */

import { InputError } from "../../tla/diagnostic.js";
import type { Part } from "../../tla/model/closure.js";
import { close, open, openFully } from "../../tla/model/closure.js";
import type { Model } from "../../tla/model/model.js";
import type { Update } from "../../tla/roles/flows.js";
import { flowOf, outcomesOf, rootOf } from "../../tla/roles/flows.js";
import { bitsOf, bodyFacts, factsOf } from "../../tla/semantics/facts.js";
import type { Definition, Expr, Variable } from "../../tla/semantics/ir.js";
import { childrenOf, connective, isConnective, mapChildren, reference } from "../../tla/semantics/ir.js";
import { tupleOf } from "../../tla/values/functions.js";
import type { Channel, Key } from "../channels.js";
import { EACH } from "../channels.js";
import { fingerprintOf, literalOf, partsWithin } from "./parts.js";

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

  /** `sent` are the variables that the action adds to. */
  constructor(
    private readonly channels: readonly Channel[],
    { variables }: Model,
    private readonly sent: readonly string[],
    private readonly hears: Hearing,
  ) {
    this.variables = bitsOf(variables.filter(({ name }) => channels.some((it) => it.variable === name)));
  }

  /** The part of an action, with what its process cannot receive taken out or guarded. It is absent if nothing changes. */
  heard(part: Part): Expr | undefined {
    return this.rewritten(part, (opened) => {
      const { expr, around } = opened;
      const inner = (it: Expr): Part => ({ expr: it, around });
      const isAction = (it: Expr) => factsOf(close(inner(it))).primedReads !== 0n;
      const [update] = isConnective(expr, "equal") || isConnective(expr, "in") ? flowOf(opened).updates : [];
      if (update) this.requireKept(update);
      if (update || !isAction(expr)) return this.guarded(opened, [opened], this.seen(opened, update?.variable));
      const isJunction = isConnective(expr, "and") || isConnective(expr, "or");
      const mapped = this.mapped(opened, (it) =>
        isJunction || isAction(it) ? this.heard(inner(it)) : this.seen(inner(it)),
      );
      return this.guarded(
        opened,
        isJunction
          ? []
          : childrenOf(expr)
              .filter((it) => !isAction(it))
              .map(inner),
        mapped,
      );
    });
  }

  /**
   * A value in which sets and bags lack the messages from across the cut. In the update of a channel, all that it holds is
   * passed on, and only what is picked from it is received.
   */
  seen(part: Part, updated?: Variable): Expr | undefined {
    return this.rewritten(part, (opened) => {
      const { expr, around } = opened;
      const inner = (it: Expr): Part => ({ expr: it, around });
      const ofBag = isBuiltin(expr, "DOMAIN", "BagToSet") ? this.cellAt(inner(childrenOf(expr)[0])) : undefined;
      const cell = ofBag?.channel.kind === "bag" ? ofBag : this.cellAt(opened);
      if (cell && cell.channel.kind !== "sequence")
        return cell.channel.variable === updated?.name
          ? undefined
          : this.filtered(close(opened), cell, cell !== ofBag && cell.channel.kind === "bag");
      if (this.asksForRoom(opened)) return undefined;
      const picks =
        expr.kind === "binding" && !["function", "filter"].includes(expr.op)
          ? expr.binders.map(({ domain }) => domain)
          : [];
      return this.mapped(opened, (it) => this.seen(inner(it), picks.includes(it) ? undefined : updated));
    });
  }

  /** Opens definitions, and notes those whose text changes. */
  private rewritten(part: Part, rewrite: (opened: Part) => Expr | undefined): Expr | undefined {
    const { expr } = part;
    if (
      (factsOf(close(part)).reads & this.variables) === 0n ||
      isConnective(expr, "unchanged") ||
      isConnective(expr, "prime")
    )
      return undefined;
    const opened = open(part);
    if (opened === undefined && "definition" in expr && (bodyFacts(expr.definition).reads & this.variables) !== 0n)
      throw refusal("a recursive operator or a LAMBDA reads a channel", expr, "Pass the channel to it as an argument.");
    const changed = opened ? this.rewritten(opened, rewrite) : rewrite(part);
    if (changed && opened && expr.kind === "call") this.copied.add(expr.definition);
    return changed;
  }

  private mapped({ expr, around }: Part, change: (child: Expr) => Expr | undefined): Expr | undefined {
    let hasChanged = false;
    const mapped = mapChildren(expr, (child) => {
      const changed = change(child);
      hasChanged ||= changed !== undefined;
      return changed ?? close({ expr: child, around });
    });
    return hasChanged ? mapped : undefined;
  }

  private filtered(value: Expr, { channel, keys }: Cell, isBag: boolean): Expr {
    const { span } = value;
    const local = { name: "m", arity: 0, span };
    const isHeard = this.hears(channel, reference(local), keys);
    const binders = (domain: Expr) => [{ locals: [local], tuple: false, domain }];
    if (!isBag) return { kind: "binding", op: "filter", binders: binders(value), body: isHeard, span };
    const copies: Expr = { kind: "builtin", name: "[]", args: [value, reference(local)], span };
    const body = connective("if", [isHeard, copies, { kind: "literal", value: 0, span }], span);
    return {
      kind: "binding",
      op: "function",
      binders: binders({ kind: "builtin", name: "DOMAIN", args: [value], span }),
      body,
      span,
    };
  }

  /** `Cardinality(msgs) < Max`, in an action that sends, is about the room in the channel, which messages from anywhere take. */
  private asksForRoom({ expr, around }: Part): boolean {
    const [left, right] = childrenOf(expr);
    const smaller = isBuiltin(expr, "<", "<=") ? left : isBuiltin(expr, ">", ">=") ? right : undefined;
    const count = smaller && openFully({ expr: smaller, around });
    const cell =
      count &&
      isBuiltin(count.expr, "Cardinality", "BagCardinality") &&
      this.cellAt({ ...count, expr: childrenOf(count.expr)[0] });
    return Boolean(cell && this.sent.includes(cell.channel.variable));
  }

  /** An update that empties a set, say, would lose what its process has not seen. */
  private requireKept({ variable, value }: Update): void {
    if (!this.channels.some((it) => it.variable === variable.name && it.kind === "set")) return;
    const keeps = (part: Part): boolean => {
      const { expr, around } = openFully(part);
      const operands = childrenOf(expr).slice(0, isBuiltin(expr, "\\cup") ? 2 : isBuiltin(expr, "\\") ? 1 : 0);
      return rootOf(part) === variable || operands.some((it) => outcomesOf({ expr: it, around }).every(keeps));
    };
    const loss = outcomesOf(value).find((it) => !keeps(it));
    if (loss)
      throw refusal("a set of messages is replaced", loss.expr, "Take out what is received, as in msgs \\ received.");
  }

  /** A step that looks at the head of a queue, in one of the `readers`, waits until that can be heard. */
  private guarded(part: Part, readers: readonly Part[], changed: Expr | undefined): Expr | undefined {
    const guards = new Map(readers.flatMap((it) => this.headsIn(it)));
    return guards.size === 0
      ? changed
      : connective("and", [...guards.values(), changed ?? close(part)], part.expr.span);
  }

  /** Each guard comes with a key that is equal for equal queues. */
  headsIn(reader: Part): [string, Expr][] {
    const { locals } = factsOf(close(reader));
    const isRelevant = (part: Part) =>
      !isConnective(part.expr, "unchanged") && (factsOf(close(part)).reads & this.variables) !== 0n;
    return partsWithin(reader, isRelevant).flatMap(({ expr, around }): [string, Expr][] => {
      const operands =
        expr.kind === "builtin" || expr.kind === "call" ? expr.args.map((it) => ({ expr: it, around })) : [];
      const queue = operands.find((it) => this.cellAt(it)?.channel.kind === "sequence");
      if (queue === undefined || isBuiltin(expr, "Len", "Append", "\\o", "<<>>")) return [];
      const cell = this.cellAt(queue) as Cell;
      const isHead = isBuiltin(expr, "Head", "Tail") || (isBuiltin(expr, "[]") && literalOf(operands[1]) === 1);
      if (!isHead || [...factsOf(cell.expr).locals].some((it) => !locals.has(it)))
        throw refusal(
          "a queue is read like this",
          expr,
          "Receive with Head and Tail, from a queue that the action names.",
        );
      const { span } = expr;
      const isEmpty = connective("equal", [cell.expr, { kind: "literal", value: tupleOf([]), span }], span);
      const head: Expr = { kind: "builtin", name: "Head", args: [cell.expr], span };
      const guard = connective(
        "implies",
        [connective("not", [isEmpty], span), this.hears(cell.channel, head, cell.keys)],
        span,
      );
      return [[fingerprintOf(queue), guard]];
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

function isBuiltin(expr: Expr, ...names: string[]): boolean {
  return expr.kind === "builtin" && names.includes(expr.name);
}

function refusal(what: string, { span }: Expr, hint: string): InputError {
  return new InputError("unsupported", `A partition cannot be added where ${what}.`, span, hint);
}
