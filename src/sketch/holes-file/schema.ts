/** The shape of holes.json. `npm run schema` writes holes.schema.json from it. */
import * as z from "zod/mini";

function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  z.globalRegistry.add(schema, { description });
  return schema;
}

const at = z.strictObject({
  action: described(z.string(), "The definition to cut the hole into. On its own, it adds a guard."),
  guard: z.optional(described(z.string(), "The condition to replace, in TLA+.")),
  update: z.optional(described(z.string(), "The variable whose new value to replace.")),
});

const grammar = z.union([
  described(z.string(), "The path of a grammar file, relative to this file."),
  described(z.record(z.string(), z.array(z.string())), "The productions of each non-terminal. The first is the start."),
]);

export const MAX_WEIGHT = 20;

const weight = z.int().check(z.minimum(0), z.maximum(MAX_WEIGHT));

const hole = z.strictObject({
  type: z.optional(described(z.string(), "The type of the hole in Apalache's notation, such as Set(NODE).")),
  at: z.optional(described(at, "Where to cut the hole into a complete spec.")),
  grammar: z.optional(grammar),
  weights: z.optional(described(z.record(z.string(), weight), "What each use of a non-terminal adds to the size.")),
});

export const holesSchema = z.strictObject({
  $schema: z.optional(z.string()),
  holes: described(z.record(z.string(), hole), "The holes by name. One without `at` is a CONSTANT of the spec."),
  extraChecks: z.optional(
    described(z.array(z.string()), "The cfg files of instances that a completion must pass too."),
  ),
  reach: z.optional(
    described(z.array(z.string()), "State predicates in TLA+. A completion must reach each, on the main cfg."),
  ),
});

export type HolesJson = z.infer<typeof holesSchema>;

/** Every key that means something somewhere, to suggest in place of a misspelt one. */
export const KEYS = [holesSchema, hole, at].flatMap(({ shape }) => Object.keys(shape));
