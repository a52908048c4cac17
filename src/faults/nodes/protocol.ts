/** Writes the user's actions and fairness again, so that a crashed process takes no step, and none crosses a cut. */

import { cached } from "../../tla/cached.js";
import { InputError } from "../../tla/diagnostic.js";
import type { Part } from "../../tla/model/closure.js";
import { close, openBinding, openFully, whole } from "../../tla/model/closure.js";
import type { Behaviours, Model } from "../../tla/model/model.js";
import { flowOf, usesOperator } from "../../tla/roles/flows.js";
import { factsOf } from "../../tla/semantics/facts.js";
import type { Binder, Definition, Expr } from "../../tla/semantics/ir.js";
import {
  childrenOf,
  connective,
  isConnective,
  isFairness,
  mapChildren,
  reachableNodes,
  reference,
} from "../../tla/semantics/ir.js";
import type { Value } from "../../tla/values/value.js";
import type { Channel } from "../channels.js";
import { fieldSelector } from "../channels.js";
import { MARKS } from "../marks.js";
import { allOf, type ModuleText } from "../module-text.js";
import { call } from "../names.js";
import { type Quoter, valueText } from "../quote.js";
import type { NodeGadgets } from "./gadgets.js";
import type { Move } from "./moves.js";
import { movesOf } from "./moves.js";
import { Owners } from "./owners.js";
import type { Processes } from "./processes.js";
import { Receipts } from "./receipts.js";
import type { SenderRule } from "./senders.js";
import { senderRules } from "./senders.js";

export interface ProtocolRules {
  readonly processes: Processes;
  /** Those that a partition cuts. */
  readonly channels: readonly Channel[];
  readonly sets: NodeGadgets["sets"];
  /** Conjuncts of each step, as TLA+ text. */
  readonly before: readonly string[];
  readonly after: readonly string[];
}

export class GuardedProtocol {
  /** The user's definitions whose text is repeated here, so that a change to them would not count. */
  readonly copied = new Set<Definition>();
  /** The actions that no process takes, and that are not the environment's. No fault stops them. */
  readonly ownerless: readonly string[] = [];
  private readonly owners?: Owners;
  private readonly moves: readonly Move[];
  private readonly sendersOf = cached((channel: Channel) => senderRules(channel, this.moves));

  constructor(
    private readonly model: Model,
    private readonly rules: ProtocolRules,
    private readonly quoter: Quoter,
    private readonly draft: ModuleText,
  ) {
    const { processes, sets } = rules;
    this.owners = sets.crash || sets.partition ? new Owners(model, processes) : undefined;
    const { next } = model.behaviours as Behaviours;
    this.moves = movesOf(whole(next), processes.environment, this.owners);
    if (this.owners === undefined) return;
    refuseUnguarded([next], (it) => isConnective(it, "enabled"), "an action that uses ENABLED");
    const isLoose = ({ name, owners, conjuncts }: Move) =>
      owners.length === 0 && !processes.environment.has(name) && conjuncts.some((it) => flowOf(it).updates.length > 0);
    this.ownerless = [...new Set(this.moves.filter(isLoose).map(({ name }) => name))];
    if (this.moves.some(({ owners }) => owners.length > 0)) return;
    const hint = "Give each action its process as a parameter, as in \\E n \\in Node : Vote(n).";
    throw new InputError("no-processes", "It cannot be told which process takes any of the actions.", next.span, hint);
  }

  /** The disjuncts of the next-state action. */
  next(): string[] {
    return this.moves.map((move) => this.quoter.conjunct(this.written(move)));
  }

  fairness(condition: Expr): string {
    return this.quoter.conjunct(this.owners ? this.withGuards(whole(condition), []) : condition);
  }

  private withGuards(part: Part, outer: readonly Binder[]): Expr {
    const closed = close(part);
    if (![...reachableNodes([closed])].some(isFairness)) {
      const isOfSteps = (it: Expr) =>
        isConnective(it, "enabled") || isConnective(it, "angle") || isConnective(it, "box");
      refuseUnguarded([closed], isOfSteps, "fairness that is written without WF or SF");
      return closed;
    }
    const { expr, around } = openFully(part);
    if (expr.kind === "binding") {
      const { binders, body } = openBinding(expr, around);
      return { ...expr, binders, body: this.withGuards(body, [...outer, ...binders]) };
    }
    if (expr.kind !== "connective") refuseUnguarded([expr], () => true, "fairness that is stated like this");
    if (!isFairness(expr)) return mapChildren(expr, (child) => this.withGuards({ expr: child, around }, outer));
    const [action, subscript] = childrenOf(expr).map((arg) => ({ expr: arg, around }));
    const moves = movesOf(action, this.rules.processes.environment, this.owners, outer);
    const steps = moves.map((move) => this.written(move, outer));
    return { ...expr, args: [steps.length === 1 ? steps[0] : connective("or", steps, expr.span), close(subscript)] };
  }

  /** Defines a move, and returns it as a disjunct. */
  private written(move: Move, outer: readonly Binder[] = []): Expr {
    const { quoter, rules } = this;
    const { span } = move.conjuncts[0].expr;
    const owners = move.owners.map(close);
    const receives = rules.sets.partition && (owners.length > 0 || !rules.processes.environment.has(move.name));
    const receipts = receives ? this.receiptsOf(move, owners[0]) : undefined;
    const own = move.conjuncts.map((it) => receipts?.heard(it) ?? close(it));
    const unheard = move.binders.flatMap(({ locals, tuple, domain }) => {
      const heard = receipts?.seen(whole(domain));
      const waits = receipts?.headsIn(whole(domain)).map(([, guard]) => connective("not", [guard], span)) ?? [];
      const items = locals.map((local) => reference(local));
      const bound: Expr[] = tuple ? [{ kind: "builtin", name: "<<>>", args: items, span }] : items;
      return [
        ...waits,
        ...(heard ? bound.map((it) => connective("not", [connective("in", [it, heard], span)], span)) : []),
      ];
    });
    const obstacles = [
      ...(rules.sets.crash
        ? owners.map((it) => this.call("IsCrashed", [it], (p) => `${p} \\in ${rules.sets.crash}`))
        : []),
      ...(rules.sets.partition ? owners.slice(1).map((it) => this.apart(owners[0], it)) : []),
      ...unheard,
    ].map((it) => connective("not", [it], span));
    for (const definition of [...move.copied, ...(receipts?.copied ?? [])]) this.copied.add(definition);

    const used = [...move.conjuncts.map(close), ...move.binders.map(({ domain }) => domain)].map(factsOf);
    const locals = [
      ...outer.flatMap((it) => it.locals).filter((local) => used.some((it) => it.locals.has(local))),
      ...move.binders.flatMap((it) => it.locals),
    ];
    // A process that is worked out, as `m.dest` is, may have a value only once the action's own guards hold.
    const isPlain = move.owners.every((it) => ["local", "literal"].includes(openFully(it).expr.kind));
    const { params, conjuncts } = quoter.operator(locals, isPlain ? [...obstacles, ...own] : [...own, ...obstacles]);
    const body = allOf([...rules.before, ...conjuncts, ...rules.after]);
    const name = this.draft.define(
      `Step_${move.name.replace(/\W/g, "")}`,
      params,
      body,
      `${MARKS.protocol} ${move.name}`,
    );
    return move.binders.reduceRight<Expr>(
      (inner, binder) => ({ kind: "binding", op: "exists", binders: [binder], body: inner, span }),
      quoter.callOf(
        name,
        locals.map((local) => reference(local)),
        span,
      ),
    );
  }

  private receiptsOf({ name, conjuncts }: Move, process: Expr | undefined): Receipts {
    const updates = conjuncts.flatMap((it) => flowOf(it).updates);
    const sent = updates.filter((it) => usesOperator(it, "\\cup", "@@", "(+)")).map(({ variable }) => variable.name);
    const refuse = ({ span }: Expr): never => {
      const hint =
        "Give the action its process as the first parameter, or mark it as the environment's with \\* @fixed.";
      throw new InputError(
        "no-processes",
        `${name} receives a message, and it cannot be told which process takes it.`,
        span,
        hint,
      );
    };
    return new Receipts(this.rules.channels, this.model, sent, (channel, message, keys) =>
      this.call(`Hears_${channel.variable}`, [process ?? refuse(message), message, ...keys], (p, m, ...indices) => {
        const rules = this.sendersOf(channel).map((rule) => this.ruleText(rule, p, m, indices));
        return rules.length === 0 ? "TRUE" : allOf([...new Set(rules)]);
      }),
    );
  }

  private ruleText({ keys, tags, sender }: SenderRule, p: string, m: string, indices: readonly string[]): string {
    const text = (value: Value) => valueText(value, this.draft.names);
    const field = (key: Value) => m + (fieldSelector(key) ?? `[${text(key)}]`);
    const from =
      sender === "itself"
        ? m
        : "index" in sender
          ? indices[sender.index]
          : "key" in sender
            ? field(sender.key)
            : text(sender.process);
    const tests = keys
      ? [`DOMAIN ${m} = {${keys.map(text).join(", ")}}`, ...tags.map(([key, tag]) => `${field(key)} = ${text(tag)}`)]
      : sender !== "itself" && "key" in sender
        ? [`${text(sender.key)} \\in DOMAIN ${m}`]
        : [];
    const isHeard = `~${call(this.areApart(), [p, from])}`;
    return tests.length === 0 ? isHeard : `(${tests.join(" /\\ ")} => ${isHeard})`;
  }

  private areApart(): string {
    const [p, q] = ["p", "q"].map((name) => this.draft.names.bound(name));
    const { partition } = this.rules.sets;
    return this.draft.define("AreApart", [p, q], [`(${p} \\in ${partition}) # (${q} \\in ${partition})`]);
  }

  private apart(a: Expr, b: Expr): Expr {
    return this.quoter.callOf(this.areApart(), [a, b], a.span);
  }

  /** Defines an operator, and calls it. */
  private call(name: string, args: readonly Expr[], bodyOf: (...params: string[]) => string | string[]): Expr {
    const params: string[] = [];
    for (const i of args.keys()) params.push(this.draft.names.bound(["p", "m"][i] ?? "k", params));
    return this.quoter.callOf(this.draft.define(name, params, [bodyOf(...params)].flat()), args, args[0].span);
  }
}

/** These would still ask about the steps of a process that has crashed, or is cut off. */
function refuseUnguarded(roots: readonly Expr[], isWrong: (node: Expr) => boolean, what: string): void {
  const wrong = [...reachableNodes(roots)].find(isWrong);
  if (wrong) throw new InputError("unsupported", `A crash or partition cannot be added to ${what}.`, wrong.span);
}
