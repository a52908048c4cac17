/** Repairs an expression without a value, such as the head of an empty queue, by testing first for what it needs. */

import { encloses } from "../sketch/holes/place.js";
import { locate } from "../tla/diagnostic.js";
import { readsIn } from "../tla/roles/flows.js";
import type { Span } from "../tla/source.js";
import type { Expr } from "../tla/syntax/ast.js";
import { conditional, named, op, tuple } from "../tla/syntax/build.js";
import { keyOf } from "../tla/syntax/key.js";
import { namesIn, nodesOf } from "../tla/syntax/tree.js";
import type { Candidates, Strategy } from "./candidates.js";
import type { CandidateEdit } from "./change.js";
import type { RepairContext } from "./context.js";
import type { RepairPlace } from "./places.js";
import { variablesUpdatedAt } from "./places.js";

export async function* preconditions(candidates: Candidates): Strategy {
  const { original, places, editSpace, cache } = candidates.context;
  if (original.verdict.status !== "error") return;
  const { file, line } = original.verdict.diagnostic;
  const isAtFault = ({ span }: Expr) => locate(span).file === file && locate(span).line === line;
  for (const place of places.filter(({ kind }) => kind === "guard" || kind === "value")) {
    for (const partial of nodesOf(place.original).filter(isAtFault)) {
      for (const test of preconditionsOf(partial)) {
        const around = editSpace.conditionsIn(place).filter(({ span }) => encloses(span, partial.span));
        const gap = places.findLast(
          (it) => it.kind === "gap" && it.within?.list !== undefined && encloses(it.within.list.span, place.node.span),
        );
        const changes: CandidateEdit[] = [
          ...around.toReversed().map((node) => ({
            place,
            node,
            by: before(test, node),
            cost: 1,
            readsNothingNew: true,
            isPrecondition: true,
          })),
          ...(gap
            ? [{ place: gap, node: gap.original, by: test, cost: 1, readsNothingNew: true, isPrecondition: true }]
            : []),
        ];
        const skipping = gap ? skipsUnless(test, gap, candidates.context) : [];
        for (const edits of [...changes.map((it) => [it]), ...(skipping.length > 0 ? [skipping] : [])]) {
          if (cache.admits(edits)) await candidates.consider(edits);
          yield;
        }
      }
    }
  }
}

/**
 * Instead of waiting, the step may go on without the updates that need the test. That is tried if all else that it does
 * is to move on, and no other action reads its results: the process then never blocks, and nothing acts on an old value.
 */
function skipsUnless(test: Expr, { within }: RepairPlace, { places, roles }: RepairContext): CandidateEdit[] {
  const isInside = ({ span }: { span: Span }) => within !== undefined && encloses(within.list.span, span);
  const updates = places.filter(
    ({ kind, variable, node }) => kind === "value" && variable !== undefined && isInside(node),
  );
  const needsTest = ({ original }: RepairPlace) =>
    nodesOf(original)
      .flatMap(preconditionsOf)
      .some((it) => keyOf(it) === keyOf(test));
  const movesOn = ({ original }: RepairPlace) =>
    (original.kind === "except" ? original.updates.map(({ value }) => value) : [original]).every(
      ({ kind }) => kind === "string",
    );
  const [skipped, others] = [updates.filter(needsTest), updates.filter((it) => !needsTest(it))];
  const results = variablesUpdatedAt(
    skipped.filter(({ variable = "" }) => !namesIn(test).includes(variable)),
    roles.model,
  );
  const parts = roles.flows.flatMap((flow) => [...flow.guards, ...flow.updates.map(({ value }) => value)]);
  const isRead = parts.some((part) => !isInside(part.expr) && (readsIn(part) & results) !== 0n);
  if (isRead || others.length === 0 || !others.every(movesOn)) return [];
  return skipped.map((place, i) => {
    const by = conditional(test, place.original, named(place.variable as string));
    return { place, node: place.original, by, cost: i === 0 ? 1 : 0, readsNothingNew: true, isPrecondition: true };
  });
}

function preconditionsOf(expr: Expr): Expr[] {
  if (expr.kind === "name" && ["Head", "Tail"].includes(expr.name) && expr.args.length === 1)
    return [op("#", expr.args[0], tuple())];
  if (expr.kind !== "apply" || expr.args.length > 1) return [];
  const [index] = expr.args;
  const isFirst = index.kind === "number" && index.value === 1;
  return [isFirst ? op("#", expr.target, tuple()) : op("\\in", index, op("DOMAIN", expr.target))];
}

function before(test: Expr, condition: Expr): Expr {
  const isList = condition.kind === "junction" && condition.symbol === "/\\";
  return isList ? { ...condition, items: [test, ...condition.items] } : op("/\\", test, condition);
}
