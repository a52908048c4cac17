/** What a cfg asks about a model, and copies of the model that ask less. */
import type { Claim, Model } from "../tla/model/model.js";
import type { Config } from "../tla/syntax/config/config.js";
import { editedConfig, sectionsOf } from "../tla/syntax/config/edit.js";

/** One name under INVARIANT or PROPERTY, or that there is no deadlock. */
export interface Question {
  readonly kind: "invariant" | "property" | "deadlock";
  readonly name?: string;
}

/** The invariants and then the properties, in the cfg's order, and last deadlock if it is checked. */
export function questionsOf({ spec: { config }, behaviours, checkDeadlock }: Model): Question[] {
  const named = (kind: Question["kind"], names: Config["invariants"]) =>
    [...new Set(names.map(({ name }) => name))].map((name) => ({ kind, name }));
  const deadlock: Question[] = behaviours && checkDeadlock ? [{ kind: "deadlock" }] : [];
  return [...named("invariant", config.invariants), ...named("property", config.properties), ...deadlock];
}

/** The model with only these claims, and without postconditions. Its cfg says the same, so TLC can check it too. */
export function narrowed(model: Model, questions: readonly Question[]): Model {
  const { spec } = model;
  const asks = (kind: Question["kind"], name?: string) => questions.some((it) => it.kind === kind && it.name === name);
  const ofProperties = (claims: readonly Claim[]) => claims.filter(({ name }) => asks("property", name));
  const isInvariant = (name: string) => spec.config.invariants.some((it) => it.name === name);
  const asked = {
    invariants: spec.config.invariants.filter(({ name }) => asks("invariant", name)),
    properties: spec.config.properties.filter(({ name }) => asks("property", name)),
    postconditions: [],
    checkDeadlock: asks("deadlock"),
  };
  return {
    ...model,
    spec: { ...spec, config: narrowedConfig(spec.config, asked) },
    invariants: model.invariants.filter(({ name }) => asks(isInvariant(name) ? "invariant" : "property", name)),
    initialProperties: ofProperties(model.initialProperties),
    actionProperties: ofProperties(model.actionProperties),
    temporalProperties: ofProperties(model.temporalProperties),
    postconditions: [],
    checkDeadlock: asked.checkDeadlock,
  };
}

type Asked = Pick<Config, "invariants" | "properties" | "postconditions" | "checkDeadlock">;

function narrowedConfig(config: Config, asked: Asked): Config {
  const kept = new Set([...asked.invariants, ...asked.properties]);
  const dropped = [...config.invariants, ...config.properties, ...config.postconditions].filter((it) => !kept.has(it));
  const keywords = sectionsOf(config, { CHECK_DEADLOCK: 1, POSTCONDITION: 0, POSTCONDITIONS: 0 });
  const deadlock = `CHECK_DEADLOCK ${asked.checkDeadlock ? "TRUE" : "FALSE"}`;
  const source = editedConfig(config, [...dropped.map(({ span }) => span), ...keywords], [deadlock]);
  return { ...config, ...asked, source };
}
