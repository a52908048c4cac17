#!/usr/bin/env node
/** Starts a job's thread before it loads anything else, so that two cores load at once. */
import type { JobName } from "../library/protocol.js";
import { warmUp } from "../library/spawn.js";

const JOBS = new Map<string, JobName>([
  ["check", "check"],
  ["synth", "synthesize"],
  ["repair", "repair"],
  ["simulate", "walk"],
  ["prove", "prove"],
  ["faults", "findAttack"],
]);

const args = process.argv.slice(2);
const job = JOBS.get(args[0]);
if (job) warmUp(job);
void import("./program.js").then(({ runProgram }) => runProgram(args));
