/** The coverage of a candidate that has passed, whichever of the two checkers passed it. */
import { Explorer } from "../explicit/explorer.js";
import { type Conclusion, conclude, type Job } from "../schedule.js";
import type { Coverage } from "../verifier.js";
import { ActionCoverage } from "./action-coverage.js";
import { BreadthFirstSearch } from "./breadth-first.js";
import { fingerprintOf } from "./fingerprint.js";
import { Watches } from "./watches.js";

export function coverageOf(explorer: Explorer, job: Job, conclusion: Conclusion, withFingerprint: boolean): Coverage {
  const { plan, store, group } = explorer;
  const { model } = plan;
  const { fillings, symmetry } = job;
  const poll = () => job.poll?.(conclusion.distinctStates);
  const actionCoverage = new ActionCoverage(model);
  actionCoverage.scan(store, poll);

  /** The set checker leaves no states behind, so a question that the explicit search left open takes another run. */
  const runAgain = (): number => {
    const watches = new Watches(model.evaluator);
    const open = actionCoverage.unmet.map((predicate) => watches.add(predicate, true));
    const again = { fillings, poll, symmetry: symmetry && { ...symmetry, declared: false } };
    const { distinctStates } = conclude(new Explorer(plan, group, watches), again);
    for (const { predicate, settled } of open) if (settled) actionCoverage.meet(predicate);
    return distinctStates;
  };
  const recount = conclusion.bySets && actionCoverage.unmet.length > 0 ? runAgain() : undefined;
  /** Without symmetry. Under a VIEW there is no such number. */
  const countAll = () => {
    if (model.view) return 0;
    if (!symmetry?.declared) return conclusion.distinctStates;
    return conclusion.bySets ? (recount ?? runAgain()) : store.represented;
  };
  const coverage = actionCoverage.conclude(fillings.length);
  if (!withFingerprint) return coverage;
  return { ...coverage, fingerprint: fingerprintOf(new BreadthFirstSearch(model, fillings, poll), countAll) };
}
