import { join } from "node:path";
import { execa } from "execa";
import { PACKAGE_ROOT } from "../../src/library/package-root.js";

/** Runs the built command in a folder. */
export function scythe(cwd, args, env = {}) {
  return execa(process.execPath, [join(PACKAGE_ROOT, "dist", "cli.js"), ...args], { cwd, env, reject: false });
}
