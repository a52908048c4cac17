#!/usr/bin/env node
/** The `scythe` command. */
import { fileURLToPath } from "node:url";
import { loadPrecompiled } from "../library/precompiled.js";

loadPrecompiled(fileURLToPath(new URL("cli/start.cjs", import.meta.url)));
