/** Writes the module that adds an attacker to a spec, and parses it. */

import { dirname, join } from "node:path";
import { soundSymmetry } from "../check/symmetry/choose.js";
import type { FaultKind } from "../results/attack.js";
import { isChannelFault, NODE_FAULTS } from "../results/attack.js";
import type { Diagnostic } from "../tla/diagnostic.js";
import { diagnostic, InputError } from "../tla/diagnostic.js";
import { close, conjunctsOf, openFully, whole } from "../tla/model/closure.js";
import { Level, requireLevel } from "../tla/model/levels.js";
import type { Behaviours, Model } from "../tla/model/model.js";
import { valueIfConstant } from "../tla/model/temporal.js";
import { resolveExpression } from "../tla/semantics/expressions.js";
import { factsOf, isStateless } from "../tla/semantics/facts.js";
import type { Definition, Expr, Local } from "../tla/semantics/ir.js";
import { isConnective, reachableNodes } from "../tla/semantics/ir.js";
import type { Modules } from "../tla/semantics/modules.js";
import type { Config } from "../tla/syntax/config/config.js";
import { parseExpression, parseModule } from "../tla/syntax/parse/parse.js";
import { EMPTY_SET } from "../tla/values/sets.js";
import type { Replacements } from "./attacked-config.js";
import { attackedConfig } from "./attacked-config.js";
import { keysOf } from "./baseline.js";
import { type BoundedChannel, capacityOf } from "./capacity.js";
import { appliesTo, type Channel, EACH } from "./channels.js";
import { type AttackerAction, forSome, type Gadget, Gadgets, type Update } from "./gadgets.js";
import { MARKS } from "./marks.js";
import { allOf, anyOf, ModuleText, tupleText } from "./module-text.js";
import { call } from "./names.js";
import type { NodeAttacker } from "./nodes/gadgets.js";
import { EXPOSED, NodeGadgets } from "./nodes/gadgets.js";
import { GuardedProtocol } from "./nodes/protocol.js";
import { withModelValues } from "./paths.js";
import { Quoter, valueText } from "./quote.js";

export interface Attacker {
  readonly channels: readonly BoundedChannel[];
  readonly faults: readonly FaultKind[];
  readonly limit: number;
  /** Of every channel. Without it, see `capacityOf`. */
  readonly capacity?: number;
  readonly asTofu: boolean;
  /** A predicate on the message `m`, as TLA+ text, to which the faults of channels are confined. */
  readonly only?: string;
  /** Needed for node faults. */
  readonly nodes?: NodeAttacker;
  /** The behaviours without an attacker count too, even where a reorder is bound to start. */
  readonly mayBeAbsent?: boolean;
  /** Replay also has every message that its channel holds with no attacker. An attack may then be none of the real one. */
  readonly overApproximates?: boolean;
}

export interface AttackedSpec {
  /** The user's modules, under a root that adds the attacker. */
  readonly modules: Modules;
  /** The names of the modules that are not the user's. */
  readonly generated: readonly string[];
  /** The user's definitions whose text the root repeats, so that a change to them would not count. */
  readonly copied: readonly Definition[];
  /** About the actions that no process takes. */
  readonly warnings: readonly Diagnostic[];
  /** Makes a cfg of the user's spec into one of `modules`. */
  adapt(config: Config): Config;
}

/** `models` are the user's spec under each cfg that will be adapted, and must have behaviours. */
export function attackedSpec(models: readonly Model[], attacker: Attacker): AttackedSpec {
  const { root: users, byName } = models[0].spec.modules;
  const draft = new ModuleText(models.map(({ spec }) => spec));
  const name = draft.names.fresh(`${users.name.name}Attacked`);
  const writer = new Writer(models, attacker, draft);
  const replacements = models.map((model) => writer.replacementsFor(model));
  const text = draft.text(name, `${MARKS.attacked} ${users.name.name}, with an attacker. Written by Scythe.`);
  const root = parseModule({ file: join(dirname(users.span.source.file), `${name}.tla`), text });
  return {
    modules: { ...models[0].spec.modules, root, byName: new Map([[name, root], ...byName]) },
    generated: [name],
    copied: writer.copied,
    warnings: [...writer.ownerless].map((action) =>
      diagnostic(
        "no-owner",
        `No process was found to take ${action}, so no crash stops it.`,
        undefined,
        "Give it its process as a parameter, or mark it as the environment's with \\* @fixed.",
      ),
    ),
    adapt(config) {
      const { file, text } = config.source;
      const at = models.findIndex(({ spec }) => spec.config.source.file === file && spec.config.source.text === text);
      return attackedConfig(config, replacements[Math.max(0, at)], draft.assignments);
    },
  };
}

class Writer {
  readonly copied: Definition[] = [];
  readonly ownerless = new Set<string>();
  private readonly nodes?: NodeGadgets;
  private readonly gadgets: readonly Gadget[];
  /** The attacker's variables, each with its initial condition. */
  private readonly starts = new Map<string, string>();
  private readonly variables: readonly string[];
  private readonly attack?: string;
  /** A reorder has begun and can go on, and the action by which it does. */
  private readonly reorder?: { readonly due: string; readonly action: string };

  constructor(
    models: readonly Model[],
    private readonly attacker: Attacker,
    private readonly draft: ModuleText,
  ) {
    const { channels, asTofu, mayBeAbsent, overApproximates, nodes } = attacker;
    const faults = attacker.faults.filter(isChannelFault);
    const limit =
      faults.length === 0
        ? ""
        : draft.constant("FaultLimit", attacker.limit, "the most messages that each attacker drops, copies or holds");
    const stopped = models.some((model) => mustStop(model, attacker))
      ? draft.variable("stopped", "the attacker begins nothing more")
      : undefined;
    const present =
      asTofu && mayBeAbsent && faults.includes("reorder")
        ? draft.variable("reordering", "whether any channel is reordered")
        : undefined;
    const quoter = new Quoter(models[0].spec.scope, draft.names);
    const only =
      faults.length > 0 && attacker.only !== undefined
        ? defineOnly(attacker.only, models[0], quoter, draft)
        : undefined;
    const awake = stopped && `~${stopped}`;
    const rules = { limit, overApproximates, awake, only, first: asTofu ? { present } : undefined };
    const has = (fault: FaultKind) => attacker.faults.includes(fault);
    this.nodes = nodes && NODE_FAULTS.some(has) ? new NodeGadgets(nodes, awake, draft) : undefined;
    this.gadgets = [
      ...channels.flatMap((channel) => {
        const gadgets = new Gadgets({ ...channel, capacity: capacityOf(channel, attacker) }, rules, draft);
        return faults.filter((fault) => appliesTo(fault, channel)).map((fault) => gadgets[fault]());
      }),
      ...NODE_FAULTS.filter(has).flatMap((fault) => this.nodes?.[fault]((name) => startOf(name, models, draft)) ?? []),
    ];
    if (stopped) this.starts.set(stopped, `${stopped} = FALSE`);
    if (present) this.starts.set(present, `${present} \\in BOOLEAN`);
    for (const { memory, lasting = [] } of this.gadgets)
      for (const [name, start] of memory ? [memory, ...lasting] : lasting) this.starts.set(name, `${name} = ${start}`);
    this.variables = [...models[0].variables.map(({ name }) => name), ...this.starts.keys()];

    const actionsOf = (gadgets: readonly Gadget[]) =>
      gadgets.flatMap(({ moves }) => moves.map((move) => this.action(move)));
    const reorders = this.gadgets.filter(({ due }) => due !== undefined);
    const others = this.gadgets.filter(({ due }) => due === undefined);
    const actions = actionsOf(others);
    if (reorders.length > 0) {
      const action = draft.define("Reorder", [], anyOf(actionsOf(reorders)));
      const dues = anyOf(reorders.flatMap(({ due }) => due ?? []));
      this.reorder = {
        action,
        due: draft.define("ReorderIsDue", [], dues, "A reorder has begun, and can go on. The protocol waits for it."),
      };
      actions.push(action);
    }
    if (stopped) actions.push(this.action(stop(stopped, others)));
    this.attack = actions.length === 0 ? undefined : draft.define("Attack", [], anyOf(actions));
  }

  replacementsFor(model: Model): Replacements {
    const { draft, attack, attacker } = this;
    const quoter = new Quoter(model.spec.scope, draft.names);
    const exempt = ({ name, expr }: Model["actionConstraints"][number]) =>
      attack === undefined
        ? name
        : draft.define(`AttackOr${name.replace(/\W/g, "")}`, [], anyOf([attack, quoter.conjunct(expr)]));
    const seen = () => new Set([...attacker.channels.map((channel) => this.enclosing(channel)), ...this.starts.keys()]);
    return {
      specification: this.specification(model, quoter),
      actionConstraints: model.actionConstraints.map(exempt),
      view: model.view && draft.define("AttackedView", [], [tupleText([quoter.conjunct(model.view), ...seen()])]),
      keepSymmetry: soundSymmetry(model, [], keysOf(attacker.channels)) !== undefined,
      overrides: this.exposedIn(model),
    };
  }

  /** A `Crashed == {}` of the user's comes to stand for the gadget's set. */
  private exposedIn({ spec: { scope }, evaluator }: Model): string[] {
    return (["crash", "partition"] as const).flatMap((fault) => {
      const [name, variable] = [EXPOSED[fault], this.nodes?.sets[fault]];
      const { meaning, declared } = scope.find(name) ?? {};
      if (variable === undefined || meaning?.kind !== "definition") return [];
      const { body, span } = meaning.definition;
      if (valueIfConstant(body, evaluator) !== EMPTY_SET) return [];
      if (!declared) return `${name} <- ${this.draft.define(`${name}Now`, [], [variable])}`;
      const message = `${name} changes as faults happen, so it cannot be a constant.`;
      throw new InputError("level", message, span, `Define it as ${name} == {}.`);
    });
  }

  private specification(model: Model, quoter: Quoter): string {
    const { draft, attack, reorder } = this;
    const { init, next, fairness } = model.behaviours as Behaviours;
    const own = [...this.starts.keys()];
    const vars = draft.define("attackedVars", [], [tupleText(this.variables)]);
    const inits = (isConnective(init, "and") ? init.args : [init]).map((conjunct) => quoter.conjunct(conjunct));
    const start = draft.define("AttackedInit", [], allOf([...inits, ...this.starts.values()]));
    const [before, after] = [reorder ? [`~${reorder.due}`] : [], own.length > 0 ? [`UNCHANGED ${tupleText(own)}`] : []];
    const { channels, nodes } = this.attacker;
    const guarded =
      nodes &&
      this.nodes &&
      new GuardedProtocol(model, { ...nodes, channels, sets: this.nodes.sets, before, after }, quoter, draft);
    const protocol = guarded
      ? draft.define("Protocol", [], anyOf(guarded.next()))
      : draft.define(
          "Protocol",
          [],
          allOf([...before, quoter.conjunct(next), ...after]),
          `${MARKS.protocol} A step of the spec itself.`,
        );
    const step = draft.define("AttackedNext", [], [attack === undefined ? protocol : `${protocol} \\/ ${attack}`]);
    // Between two steps of the protocol the attacker has only finitely many, and it may stop. So these are the behaviours
    // in which the whole system is weakly fair, without the states in which it has stopped.
    const conditions = this.attacker.asTofu
      ? [`WF_${vars}(${reorder ? `${protocol} \\/ ${reorder.action}` : protocol})`]
      : [
          ...fairness.map((condition) => guarded?.fairness(condition) ?? quoter.conjunct(condition)),
          reorder && `SF_${vars}(${reorder.due} /\\ ${reorder.action})`,
        ];
    for (const action of guarded?.ownerless ?? []) this.ownerless.add(action);
    this.copied.push(...(guarded?.copied ?? []));
    return draft.define("AttackedSpec", [], allOf([start, `[][${step}]_${vars}`, ...conditions]));
  }

  /** Defines a move, and returns it as a disjunct. */
  private action({ name, words, bounds, guards, updates }: AttackerAction): string {
    const kept = this.variables.filter((variable) => !updates.some(([changed]) => changed === variable));
    const changes = updates.map(([variable, value]) => `${variable}' = ${value}`);
    const body = allOf([...guards, ...changes, kept.length > 0 && `UNCHANGED ${tupleText(kept)}`]);
    const params = bounds.map(([param]) => param);
    return forSome(bounds, call(this.draft.define(name, params, body, `${MARKS.attacker} ${words}`), params));
  }

  /** The least part of the state that holds all of a channel. */
  private enclosing({ variable, keys }: Channel): string {
    const fixed = keys.slice(0, keys.includes(EACH) ? keys.indexOf(EACH) : undefined).filter((key) => key !== EACH);
    return variable + fixed.map((key) => `[${valueText(key, this.draft.names)}]`).join("");
  }
}

/** Reads the predicate of `Attacker.only`. */
export function onlyPredicate(text: string, { spec }: Model): { message: Local; expr: Expr } {
  const span = { source: { file: "--only", text }, start: 0, end: text.length };
  const message = { name: "m", arity: 0, span };
  const expr = resolveExpression(parseExpression(span), withModelValues(spec).withLocals([message]));
  return { message, expr: requireLevel(expr, Level.state, "The predicate on messages") };
}

function defineOnly(text: string, model: Model, quoter: Quoter, draft: ModuleText): string {
  const { message, expr } = onlyPredicate(text, model);
  const { params, conjuncts } = quoter.operator([message], [expr]);
  return draft.define("IsAttacked", params, conjuncts, "The messages that the attacker may touch.");
}

/** The text of a variable's initial value, if the initial predicate of each model gives it the same constant one. */
function startOf(name: string, models: readonly Model[], draft: ModuleText): string | undefined {
  const texts = models.map(({ behaviours, spec }) => {
    const values = conjunctsOf(whole((behaviours as Behaviours).init)).flatMap((conjunct) => {
      const { expr, around } = openFully(conjunct);
      const [target, value] = isConnective(expr, "equal") ? expr.args.map((it) => ({ expr: it, around })) : [];
      const variable = target && openFully(target).expr;
      return variable?.kind === "variable" && variable.variable.name === name ? close(value) : [];
    });
    const isConstant = (it: Expr) =>
      isStateless(factsOf(it)) &&
      factsOf(it).flags === 0 &&
      ![...reachableNodes([it])].some(({ kind }) => kind === "unassigned");
    const constant = values.find(isConstant);
    return constant && new Quoter(spec.scope, draft.names).conjunct(constant);
  });
  return new Set(texts).size === 1 ? texts[0] : undefined;
}

/** The attacker gets a step by which it stops for good, where its other steps could hide a deadlock. */
function mustStop({ checkDeadlock }: Model, { faults, asTofu }: Attacker): boolean {
  return checkDeadlock && faults.some((fault) => fault !== "reorder" || !asTofu);
}

/** What the gadgets remember is forgotten, so that states which differ only in that are one. */
function stop(stopped: string, gadgets: readonly Gadget[]): AttackerAction {
  const updates: Update[] = [[stopped, "TRUE"], ...gadgets.flatMap(({ memory }) => (memory ? [memory] : []))];
  return {
    name: "StopAttack",
    words: "It stops, and only finishes a reorder that it has begun.",
    bounds: [],
    guards: [`~${stopped}`],
    updates,
  };
}
