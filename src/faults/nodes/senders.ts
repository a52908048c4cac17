/** Finds how the sender of a message is told, from the actions that put messages into a channel. */

import { InputError } from "../../tla/diagnostic.js";
import type { Part } from "../../tla/model/closure.js";
import { openFully } from "../../tla/model/closure.js";
import { flowOf, usesOperator } from "../../tla/roles/flows.js";
import type { Expr } from "../../tla/semantics/ir.js";
import { childrenOf, isConnective } from "../../tla/semantics/ir.js";
import { isFunction } from "../../tla/values/functions.js";
import { isModelValue, isString, nameOf } from "../../tla/values/names.js";
import type { Value } from "../../tla/values/value.js";
import type { Channel } from "../channels.js";
import { titleOf } from "../channels.js";
import type { Move } from "./moves.js";
import { fingerprintOf, literalOf, partsWithin, writtenPaths } from "./parts.js";

/** Of the messages that have this shape. */
export interface SenderRule {
  /** The keys of a record or tuple. Absent, it is about all messages that have a sender. */
  readonly keys?: readonly Value[];
  /** The fields that always have one value, such as its type. */
  readonly tags: readonly (readonly [key: Value, value: Value])[];
  /** An index of the channel, a field, a fixed process, or the message itself. */
  readonly sender: { readonly index: number } | { readonly key: Value } | { readonly process: Value } | "itself";
}

const ADDING = { set: ["\\cup"], sequence: ["Append", "\\o"], bag: ["@@", "(+)", "+", "\\cup"] };

/** A field with such a name is taken at its word. Otherwise the sender is the field that is written as the process itself. */
const SENDER_FIELD = /^m?_?(src|source|from|sender)$/i;

/** A message that fits no rule was sent by no process, and any may receive it. */
export function senderRules(channel: Channel, moves: readonly Move[]): SenderRule[] {
  const sends = moves.flatMap(({ name, conjuncts, owners }) =>
    conjuncts
      .flatMap((it) => (owners.length > 0 ? flowOf(it).updates : []))
      .filter((it) => it.variable.name === channel.variable && usesOperator(it, ...ADDING[channel.kind]))
      .map(({ value }) => ({ name, value, owners, owner: owners[0] })),
  );
  const [fixed, ...others] = new Set(sends.map(({ owner }) => literalOf(owner)));
  if (sends.length === 0) return [];
  if (fixed !== undefined && others.length === 0) return [{ tags: [], sender: { process: fixed } }];
  const isOwner = (part: Part | undefined, owner: Part) => part && fingerprintOf(part) === fingerprintOf(owner);
  const index = channel.keys.findIndex((_, i) =>
    sends.every(({ value, owners }) => writtenPaths(value).some((path) => owners.some((it) => isOwner(path[i], it)))),
  );
  if (index >= 0) return [{ tags: [], sender: { index } }];

  const rules = new Map<string, SenderRule>();
  for (const { name, value, owner } of sends) {
    const refuse = (): never => {
      const message = `A partition needs to know who sent each message of ${titleOf(channel)}, and that of ${name} does not tell.`;
      throw new InputError(
        "no-sender",
        message,
        value.expr.span,
        "Give the message a field for its sender, such as src |-> n.",
      );
    };
    const messages = messagesIn(value);
    const fieldsOfEach = messages.length > 0 ? messages.map(fieldsOf) : [undefined];
    for (const fields of fieldsOfEach) {
      const isItself = () => partsWithin(value, ({ expr }) => !isApplication(expr)).some((it) => isOwner(it, owner));
      const named = fields?.find(([at]) => isString(at) && SENDER_FIELD.test(nameOf(at)));
      const key = (named ?? fields?.find(([, part]) => isOwner(part, owner)))?.[0];
      const process = literalOf(owner);
      if (fields === undefined && altersWithoutSender(value, channel)) refuse();
      if (fields === undefined && channel.messages.some(isFunction)) continue;
      const sender =
        key !== undefined ? { key } : process !== undefined ? { process } : !fields && isItself() ? "itself" : refuse();
      const tags = (fields ?? []).flatMap(([at, part]) => {
        const tag = literalOf(part);
        return tag !== undefined && at !== key && (isString(tag) || isModelValue(tag)) ? [[at, tag] as const] : [];
      });
      const keys = fields?.map(([at]) => at).sort((a, b) => a - b);
      const shape = JSON.stringify([keys, tags]);
      if (JSON.stringify(rules.get(shape)?.sender ?? sender) !== JSON.stringify(sender)) refuse();
      rules.set(shape, { keys, tags, sender });
    }
  }
  const [first, ...more] = rules.values();
  const isLikeFirst = ({ sender }: SenderRule) => JSON.stringify(sender) === JSON.stringify(first.sender);
  if (first && more.every(isLikeFirst) && first.sender !== "itself" && "key" in first.sender)
    return [{ tags: [], sender: first.sender }];
  if (first) return [first, ...more];
  const message = `A partition needs to know who sent each message of ${titleOf(channel)}, and no action that sends one tells.`;
  throw new InputError(
    "no-sender",
    message,
    sends[0].value.expr.span,
    "Make each message a record with a field for its sender.",
  );
}

/** A reply such as `[m EXCEPT !.type = "ack"]` would seem to come from whoever sent `m`. */
function altersWithoutSender(value: Part, channel: Channel): boolean {
  const keys = partsWithin(value, ({ expr }) => !isApplication(expr)).flatMap(({ expr, around }) => {
    const key = expr.kind === "except" ? literalOf({ expr: expr.path[0], around }) : undefined;
    return key !== undefined && isString(key) && !channel.keys.includes(key) ? nameOf(key) : [];
  });
  return keys.length > 0 && !keys.some((it) => SENDER_FIELD.test(it));
}

function isApplication(expr: Expr): boolean {
  return expr.kind === "builtin" && expr.name === "[]";
}

/** The outermost records and tuples that an update writes, but for those that it takes away or that are sequences of messages. */
function messagesIn(value: Part): Part[] {
  const left = new Set<Expr>();
  const sequences = new Set<Expr>();
  const isMessage = ({ expr }: Part) =>
    expr.kind === "builtin" &&
    !left.has(expr) &&
    (expr.name === "[|->]" || (expr.name === "<<>>" && expr.args.length > 1 && !sequences.has(expr)));
  return partsWithin(value, (part) => {
    const { expr, around } = part;
    const opened = (it: Expr) => openFully({ expr: it, around }).expr;
    if (expr.kind === "builtin" && expr.name === "\\") left.add(opened(expr.args[1]));
    if (expr.kind === "builtin" && expr.name === "\\o") for (const arg of expr.args) sequences.add(opened(arg));
    if (expr.kind === "binding" && expr.op !== "function")
      for (const { domain } of expr.binders) left.add(opened(domain));
    if (isConnective(expr, "if")) left.add(opened(expr.args[0]));
    return !left.has(expr) && !isApplication(expr) && !isMessage(part);
  }).filter(isMessage);
}

function fieldsOf({ expr, around }: Part): [Value, Part][] {
  const args = childrenOf(expr).map((it) => ({ expr: it, around }));
  if (expr.kind === "builtin" && expr.name === "<<>>") return args.map((part, i) => [i + 1, part]);
  return args.flatMap((part, i): [Value, Part][] => (i % 2 === 0 ? [[literalOf(part) as Value, args[i + 1]]] : []));
}
