/** The entry of a job's thread. */
import { fileURLToPath } from "node:url";
import { loadPrecompiled } from "./precompiled.js";

loadPrecompiled(fileURLToPath(new URL("worker/worker.cjs", import.meta.url)));
