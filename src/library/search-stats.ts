import type { SearchStats, SynthesisProgress, Usage } from "../results/results.js";

/** The progress of a search that has not begun. */
export const NO_SEARCH: SynthesisProgress = {
  kind: "search",
  holes: 0,
  size: 0,
  generated: 0,
  modelChecked: 0,
  postponed: 0,
  config: "",
  states: 0,
};

export function searchStats(usage: Usage, progress: SynthesisProgress): SearchStats {
  const { holes, size, generated, modelChecked, postponed } = progress;
  return { holes, size, generated, modelChecked, postponed, ...usage };
}
