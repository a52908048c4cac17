/** The thread of a helper of parallel searches. It is given one after another. */
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { help } from "../check/parallel/helper.js";
import { Pass } from "../check/parallel/pool.js";
import type { HelperTask } from "../check/parallel/team.js";
import { buildModel } from "../tla/model/model.js";
import { loadModules } from "../tla/semantics/modules.js";
import { resolveSpec } from "../tla/semantics/spec.js";
import { predicateOf } from "./stages/inputs.js";

export function serveAsHelper(): void {
  const pass = new Pass(workerData);
  (parentPort as MessagePort).on("message", (task: HelperTask) => {
    const [root, ...sources] = task.sources;
    help(task, pass, () => {
      const model = buildModel(resolveSpec(loadModules(root, { sources }), task.config));
      return { model, reach: task.reach.map((text) => predicateOf(text, model)) };
    });
    task.port.close();
  });
}
