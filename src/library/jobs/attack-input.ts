/** Adds the attacker that the options name to a spec. */
import type { Modules } from "../../tla/semantics/modules.js";
import type { Config } from "../../tla/syntax/config.js";
import type { SearchOptions } from "../options.js";
import type { JobContext } from "./context.js";

export interface AttackedSpec {
  /** The user's modules, under a root that adds the attacker. */
  readonly modules: Modules;
  /** The names of the modules that are not the user's. */
  readonly generated: readonly string[];
  /** Makes a cfg of the user's spec into one of `modules`. */
  adapt(config: Config): Config;
}

/** Without channels, the spec stays as it is. */
export async function underAttack(
  { modules }: { modules: Modules; config: Config },
  _options: SearchOptions,
  _context: JobContext,
): Promise<AttackedSpec> {
  return { modules, generated: [], adapt: (config) => config };
}
