/** Repairs an expression without a value, such as the head of an empty queue, by testing first for what it needs. */

import { encloses } from "../sketch/holes/place.js";
import { locate } from "../tla/diagnostic.js";
import type { Expr } from "../tla/syntax/ast.js";
import { op, tuple } from "../tla/syntax/build.js";
import { nodesOf } from "../tla/syntax/tree.js";
import type { Candidates, Strategy } from "./candidates.js";
import type { CandidateEdit } from "./change.js";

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
          ...around
            .toReversed()
            .map((node) => ({ place, node, by: before(test, node), cost: 1, readsNothingNew: true })),
          ...(gap ? [{ place: gap, node: gap.original, by: test, cost: 1, readsNothingNew: true }] : []),
        ];
        for (const change of changes) {
          if (cache.admits([change])) await candidates.consider([change]);
          yield;
        }
      }
    }
  }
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
