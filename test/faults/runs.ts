/** Runs the jobs of the library in this thread, on specs that are given as text. */

import { findAttackJob } from "../../src/library/attack/find-attack.js";
import { haltOf } from "../../src/library/protocol.js";
import { synthesizeJob } from "../../src/library/synthesis/synthesize.js";
import { inputsOf } from "./forms.js";

const context = {
  signal: new AbortController().signal,
  poll() {},
  emit() {},
  guard: async (work) => work(),
  usage: () => ({ seconds: 0, peakMegabytes: 0 }),
};

export const attackInThread = (options, own = {}) => findAttackJob(options, { ...context, ...own }).catch(haltOf);
export const attack = (form, own = {}) => attackInThread(inputsOf(form), own);
export const synthesize = (form) => synthesizeJob(inputsOf(form), context).catch(haltOf);
export const labelsOf = ({ states }) => states.slice(1).map((state) => state["#meta"].label);
