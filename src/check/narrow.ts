/** What a cfg asks about a model, and copies of the model that ask less. */
import { cached } from "../tla/cached.js";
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
  const keys = new Set(questions.map(({ kind, name }) => `${kind} ${name}`));
  const asks = (kind: Question["kind"], name?: string) => keys.has(`${kind} ${name}`);
  const ofProperties = (claims: readonly Claim[]) => claims.filter(({ name }) => asks("property", name));
  const invariantNames = new Set(spec.config.invariants.map(({ name }) => name));
  const asked = {
    invariants: spec.config.invariants.filter(({ name }) => asks("invariant", name)),
    properties: spec.config.properties.filter(({ name }) => asks("property", name)),
    postconditions: [],
    checkDeadlock: asks("deadlock"),
  };
  return {
    ...model,
    spec: { ...spec, config: narrowedConfig(spec.config, asked) },
    invariants: model.invariants.filter(({ name }) => asks(invariantNames.has(name) ? "invariant" : "property", name)),
    initialProperties: ofProperties(model.initialProperties),
    actionProperties: ofProperties(model.actionProperties),
    temporalProperties: ofProperties(model.temporalProperties),
    postconditions: [],
    checkDeadlock: asked.checkDeadlock,
  };
}

type Asked = Pick<Config, "invariants" | "properties" | "postconditions" | "checkDeadlock">;

/** Its text is made only for a checker that reads it. */
function narrowedConfig(config: Config, asked: Asked): Config {
  const sourceOf = cached((_: Asked) => {
    const kept = new Set([...asked.invariants, ...asked.properties]);
    const named = [...config.invariants, ...config.properties, ...config.postconditions];
    const dropped = named.filter((name) => !kept.has(name)).map(({ span }) => span);
    const keywords = sectionsOf(config, { CHECK_DEADLOCK: 1, POSTCONDITION: 0, POSTCONDITIONS: 0 });
    return editedConfig(
      config,
      [...dropped, ...keywords],
      [`CHECK_DEADLOCK ${asked.checkDeadlock ? "TRUE" : "FALSE"}`],
    );
  });
  return {
    ...config,
    ...asked,
    get source() {
      return sourceOf(asked);
    },
  };
}
