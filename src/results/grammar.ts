/** What `deriveGrammars` returns. */
import type { Evidence, Failed, Limited, Usage } from "./results.js";

export interface GrammarAnswer extends Evidence {
  readonly status: "ok";
  /** The text of a holes.json. */
  readonly holesFile: string;
  readonly stats: Usage;
}

export type GrammarResult = GrammarAnswer | Limited<GrammarAnswer, Usage> | Failed<GrammarAnswer>;
