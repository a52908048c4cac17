/** A helper's side of a parallel search. */

import { receiveMessageOnPort } from "node:worker_threads";
import type { Model } from "../../tla/model/model.js";
import type { Expr } from "../../tla/semantics/ir.js";
import { rankName, withFrozenNames } from "../../tla/values/names.js";
import { watchesFor } from "../coverage/warnings.js";
import { Explorer } from "../explicit/explorer.js";
import { planFor } from "../explicit/plan.js";
import type { Shelves } from "../explicit/state-store.js";
import { symmetryFor } from "../symmetry/choose.js";
import { Counter, takeBatch } from "./board.js";
import type { Pass } from "./pool.js";
import { Scout } from "./scout.js";
import { type HelperTask, type News, outlineOf } from "./team.js";

/** Reports on batches until the search is over. `build` makes the task's model, and its predicates to reach. */
export function help(task: HelperTask, pass: Pass, build: () => { model: Model; reach: Expr[] }): void {
  const { board, port, names, number, outline } = task;
  const { counters } = board;
  const isOver = () => Atomics.load(counters, Counter.isOver) !== 0;
  const owner: Shelves = { blocks: [], table: new Int32Array(0) };
  if (isOver() || !names.every((name, rank) => rankName(name) === rank)) return;
  const newScout = () => {
    const { model, reach } = build();
    const plan = planFor(model);
    plan.dynamics.fill([]);
    const { watches } = watchesFor(model, reach);
    const group = symmetryFor(model, [], reach, true)?.group;
    return outlineOf(new Explorer(plan, group, watches)) === outline
      ? new Scout(number, board, owner, plan, group, watches)
      : undefined;
  };
  const scout = pass.within(() => withFrozenNames(newScout));
  let published = 0;
  const sync = () => {
    pass.yield();
    const latest = Atomics.load(counters, Counter.published);
    for (
      let mail = latest > published ? receiveMessageOnPort(port) : undefined;
      mail;
      mail = receiveMessageOnPort(port)
    ) {
      const news: News = mail.message;
      for (const block of news.blocks) owner.blocks.push(block);
      for (const name of news.names) rankName(name);
      owner.table = new Int32Array(news.table);
    }
    published = latest;
    return published;
  };
  while (scout && !isOver()) {
    const turn = Atomics.load(counters, Counter.turn);
    const batch = takeBatch(board);
    if (batch !== undefined) pass.within(() => scout.report(batch, sync));
    else if (!isOver()) Atomics.wait(counters, Counter.turn, turn);
  }
}
