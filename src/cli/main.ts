#!/usr/bin/env node
/** The `scythe` command. It starts a job's thread before it loads anything else, so that two cores load at once. */
import { warmUp } from "../library/spawn.js";

const args = process.argv.slice(2);
if (args[0] === "check") warmUp("check");
if (args[0] === "synth") warmUp("synthesize");
if (args[0] === "repair") warmUp("repair");
if (args[0] === "faults") warmUp("findAttack");
const { runProgram } = await import("./program.js");
await runProgram(args);
