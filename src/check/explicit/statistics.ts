/** What a spec can ask of the search through TLCGet, Trace and CounterExample. */

import { basename } from "node:path";
import type { ActionLabel } from "../../tla/actions/action-tree.js";
import { locate } from "../../tla/diagnostic.js";
import type { Host } from "../../tla/eval/machine.js";
import { stateRecord } from "../../tla/eval/modules/tlc.js";
import { openFully, whole } from "../../tla/model/closure.js";
import type { Claim, Model } from "../../tla/model/model.js";
import type { Expr } from "../../tla/semantics/ir.js";
import type { Span } from "../../tla/source.js";
import { recordOf, tupleOf } from "../../tla/values/functions.js";
import { stringValue } from "../../tla/values/names.js";
import { booleanValue, MAX_INTEGER } from "../../tla/values/scalars.js";
import { setOf } from "../../tla/values/sets.js";
import type { Value } from "../../tla/values/value.js";
import { dynamicsOf } from "../dynamics/dynamics.js";
import type { Trace } from "../verifier.js";
import type { Explorer } from "./explorer.js";

/** Without an explorer, the search has not begun. `trace` is that of its violation. */
export function hostOf(model: Model, explorer?: Explorer, trace?: Trace): Host {
  const figures: Readonly<Record<string, () => Value>> = {
    distinct: () => explorer?.store.size ?? 0,
    generated: () => Math.min(explorer?.generated ?? 0, MAX_INTEGER),
    queue: () => (explorer ? explorer.store.size - explorer.from - 1 : 0),
    diameter: () => explorer?.store.depthOf(explorer.store.size - 1) ?? 0,
    duration: () => Math.floor(performance.now() / 1000),
  };
  const records: Readonly<Record<string, () => Value>> = {
    stats: () => {
      const all = Object.fromEntries(Object.entries(figures).map(([name, figure]) => [name, figure()]));
      return recordOf({ ...all, initial: explorer?.graph.initial.length ?? 0, worker: 0 });
    },
    config: () => {
      const [install, mode, seed] = ["scythe", "bfs", "0"].map(stringValue);
      return recordOf({
        install,
        mode,
        deadlock: booleanValue(model.checkDeadlock),
        seed,
        fingerprint: seed,
        worker: 1,
      });
    },
    revision: () => recordOf({ timestamp: 0, date: stringValue(""), count: 0, tag: stringValue("scythe") }),
    // So does TLC, outside simulation.
    action: () => described("UnnamedAction"),
    spec: () => specRecord(model),
  };
  return {
    behaviour: () => explorer?.path() ?? [],
    counterexample: () => counterexampleRecord(model, trace),
    exit() {
      if (explorer) explorer.mustExit = true;
    },
    statistic(name, ofNextState) {
      // The initial predicate is at level 0, and the state that it gives at level 1.
      if (name === "level" && explorer?.from === -1) return explorer.path().length;
      if (name === "level") return explorer ? explorer.store.depthOf(explorer.from) + (ofNextState ? 1 : 0) : 0;
      return [figures, records].find((table) => Object.hasOwn(table, name))?.[name]();
    },
  };
}

function described(name: string, span?: Span, args: ActionLabel["args"] = []): Value {
  const [begin, end] = span ? [locate(span), locate({ ...span, start: span.end - 1 })] : [];
  const location = recordOf({
    beginLine: begin?.line ?? 0,
    beginColumn: begin?.column ?? 0,
    endLine: end?.line ?? 0,
    endColumn: end?.column ?? 0,
    module: stringValue(span ? basename(span.source.file, ".tla") : "--TLA+ BUILTINS--"),
  });
  const parameters = args.length > 0 && {
    context: recordOf(Object.fromEntries(args.map((it) => [it.name, it.value]))),
    parameters: tupleOf(args.map((it) => stringValue(it.name))),
  };
  return recordOf({ name: stringValue(name), location, ...parameters });
}

function specRecord(model: Model): Value {
  const { behaviours, variables } = model;
  const nameOf = (expr: Expr) => (expr.kind === "call" ? expr.definition.name : "UnnamedAction");
  const named = (claims: readonly Claim[]) =>
    setOf(claims.map(({ name, expr }) => described(name, openFully(whole(expr)).expr.span)));
  const unnamed = (exprs: readonly Expr[]) => named(exprs.map((expr) => ({ name: nameOf(expr), expr })));
  const actions = (behaviours ? dynamicsOf(model).instances : []).map(({ node, args }) => {
    const label = node.label(args);
    return described(label.name, node.part.expr.span, label.args);
  });
  return recordOf({
    inits: unnamed(behaviours ? [behaviours.init] : []),
    actions: setOf(actions),
    temporals: unnamed(behaviours?.fairness ?? []),
    invariants: named(model.invariants),
    impliedinits: named(model.initialProperties),
    impliedactions: named(model.actionProperties),
    impliedtemporals: named(model.temporalProperties),
    constraints: named(model.constraints),
    actionconstraints: named(model.actionConstraints),
    variables: setOf(variables.map(({ name, span }) => described(name, span))),
  });
}

/** A graph, whose nodes are pairs of a position and a state. */
function counterexampleRecord({ variables }: Model, { steps, loop }: Trace = { steps: [] }): Value {
  const nodes = steps.map(({ state }, i) => tupleOf([i + 1, stateRecord(variables, state)]));
  const edge = (from: number, { action }: Trace["steps"][number], to: number) =>
    tupleOf([nodes[from], described(action?.name ?? "UnnamedAction", undefined, action?.args), nodes[to]]);
  const edges = steps.slice(1).map((step, i) => edge(i, step, i + 1));
  if (loop) edges.push(edge(steps.length - 1, loop.back ?? { state: [] }, loop.start));
  return recordOf({ action: setOf(edges), state: setOf(nodes) });
}
