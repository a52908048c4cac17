/** Writes the module that adds an attacker to a spec, and parses it. */

import { dirname, join } from "node:path";
import { soundSymmetry } from "../check/symmetry/choose.js";
import type { FaultKind } from "../results/attack.js";
import type { Behaviours, Model } from "../tla/model/model.js";
import { isConnective } from "../tla/semantics/ir.js";
import type { Modules } from "../tla/semantics/modules.js";
import type { Config } from "../tla/syntax/config/config.js";
import { editedConfig, sectionsOf } from "../tla/syntax/config/edit.js";
import { parseConfig } from "../tla/syntax/config/parse.js";
import { parseModule } from "../tla/syntax/parse/parse.js";
import { keysOf } from "./baseline.js";
import { type BoundedChannel, capacityOf } from "./capacity.js";
import { appliesTo, type Channel, EACH } from "./channels.js";
import { type AttackerAction, forSome, type Gadget, Gadgets, type Update } from "./gadgets.js";
import { MARKS } from "./marks.js";
import { allOf, anyOf, ModuleText, tupleText } from "./module-text.js";
import { call } from "./names.js";
import { Quoter, valueText } from "./quote.js";

export interface Attacker {
  readonly channels: readonly BoundedChannel[];
  readonly faults: readonly FaultKind[];
  readonly limit: number;
  /** Of every channel. Without it, see `capacityOf`. */
  readonly capacity?: number;
  readonly asTofu: boolean;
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
  const text = draft.text(
    name,
    `${MARKS.attacked} ${users.name.name}, with an attacker on its channels. Written by Scythe.`,
  );
  const root = parseModule({ file: join(dirname(users.span.source.file), `${name}.tla`), text });
  return {
    modules: { ...models[0].spec.modules, root, byName: new Map([[name, root], ...byName]) },
    generated: [name],
    adapt(config) {
      const { file, text } = config.source;
      const at = models.findIndex(({ spec }) => spec.config.source.file === file && spec.config.source.text === text);
      return attackedConfig(config, replacements[Math.max(0, at)], draft.assignments);
    },
  };
}

class Writer {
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
    const { channels, faults, asTofu, mayBeAbsent, overApproximates } = attacker;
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
    const rules = { limit, overApproximates, awake: stopped && `~${stopped}`, first: asTofu ? { present } : undefined };
    this.gadgets = channels.flatMap((channel) => {
      const gadgets = new Gadgets({ ...channel, capacity: capacityOf(channel, attacker) }, rules, draft);
      return faults.filter((fault) => appliesTo(fault, channel)).map((fault) => gadgets[fault]());
    });
    if (stopped) this.starts.set(stopped, `${stopped} = FALSE`);
    if (present) this.starts.set(present, `${present} \\in BOOLEAN`);
    for (const [name, start] of this.gadgets.map(({ memory }) => memory)) this.starts.set(name, `${name} = ${start}`);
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
    };
  }

  private specification(model: Model, quoter: Quoter): string {
    const { draft, attack, reorder } = this;
    const { init, next, fairness } = model.behaviours as Behaviours;
    const own = [...this.starts.keys()];
    const vars = draft.define("attackedVars", [], [tupleText(this.variables)]);
    const inits = (isConnective(init, "and") ? init.args : [init]).map((conjunct) => quoter.conjunct(conjunct));
    const start = draft.define("AttackedInit", [], allOf([...inits, ...this.starts.values()]));
    const steps = allOf([
      reorder && `~${reorder.due}`,
      quoter.conjunct(next),
      own.length > 0 && `UNCHANGED ${tupleText(own)}`,
    ]);
    const protocol = draft.define("Protocol", [], steps, `${MARKS.protocol} A step of the spec itself.`);
    const step = draft.define("AttackedNext", [], [attack === undefined ? protocol : `${protocol} \\/ ${attack}`]);
    // Between two steps of the protocol the attacker has only finitely many, and it may stop. So these are the behaviours
    // in which the whole system is weakly fair, without the states in which it has stopped.
    const conditions = this.attacker.asTofu
      ? [`WF_${vars}(${reorder ? `${protocol} \\/ ${reorder.action}` : protocol})`]
      : [
          ...fairness.map((condition) => quoter.conjunct(condition)),
          reorder && `SF_${vars}(${reorder.due} /\\ ${reorder.action})`,
        ];
    return draft.define("AttackedSpec", [], allOf([start, `[][${step}]_${vars}`, ...conditions]));
  }

  /** Defines a move, and returns it as a disjunct. */
  private action({ name, comment, bounds, guards, updates }: AttackerAction): string {
    const kept = this.variables.filter((variable) => !updates.some(([changed]) => changed === variable));
    const changes = updates.map(([variable, value]) => `${variable}' = ${value}`);
    const body = allOf([...guards, ...changes, kept.length > 0 && `UNCHANGED ${tupleText(kept)}`]);
    const params = bounds.map(([param]) => param);
    return forSome(bounds, call(this.draft.define(name, params, body, `${MARKS.attacker} ${comment}`), params));
  }

  /** The least part of the state that holds all of a channel. */
  private enclosing({ variable, keys }: Channel): string {
    const fixed = keys.slice(0, keys.includes(EACH) ? keys.indexOf(EACH) : undefined).filter((key) => key !== EACH);
    return variable + fixed.map((key) => `[${valueText(key, this.draft.names)}]`).join("");
  }
}

/** The attacker gets a step by which it stops for good, where its other steps could hide a deadlock. */
function mustStop({ checkDeadlock }: Model, { faults, asTofu }: Attacker): boolean {
  return checkDeadlock && faults.some((fault) => fault !== "reorder" || !asTofu);
}

/** What the gadgets remember is forgotten, so that states which differ only in that are one. */
function stop(stopped: string, gadgets: readonly Gadget[]): AttackerAction {
  const updates: Update[] = [[stopped, "TRUE"], ...gadgets.map(({ memory }) => memory)];
  return {
    name: "StopAttack",
    comment: "stops, and only finishes a reorder that it has begun.",
    bounds: [],
    guards: [`~${stopped}`],
    updates,
  };
}

/** What takes the place of the user's choices. */
export interface Replacements {
  readonly specification: string;
  readonly actionConstraints: readonly string[];
  readonly view?: string;
  readonly keepSymmetry: boolean;
}

/**
 * `constants` has the values of the attacked module's own. What stays of the user's cfg keeps its file, line and column,
 * so that a diagnostic points at what the user wrote.
 */
export function attackedConfig(config: Config, own: Replacements, constants: ReadonlyMap<string, string>): Config {
  const replaced = sectionsOf(config, {
    ...{ SPECIFICATION: 1, INIT: 1, NEXT: 1, VIEW: 1, ACTION_CONSTRAINT: 0, ACTION_CONSTRAINTS: 0 },
    ...(!own.keepSymmetry && { SYMMETRY: 1 }),
  });
  const isAssigned = (constant: string) => config.assignments.some(({ name }) => name.name === constant);
  const assignments = [...constants].flatMap(([name, value]) => (isAssigned(name) ? [] : `${name} = ${value}`));
  const lines = [
    `SPECIFICATION ${own.specification}`,
    ...assignments.map((assignment) => `CONSTANT ${assignment}`),
    ...own.actionConstraints.map((name) => `ACTION_CONSTRAINT ${name}`),
    ...(own.view === undefined ? [] : [`VIEW ${own.view}`]),
  ];
  const source = editedConfig(config, [...replaced, ...config.actionConstraints.map(({ span }) => span)], lines);
  return parseConfig({ ...source, text: source.text.replace(/ +$/gm, "") });
}
