/** Writes the licences of the packages whose code is bundled into dist/, as their terms require of a copy. */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build } from "rolldown";
import { PACKAGE_ROOT } from "../../src/library/package-root.js";

const { default: bundles }: { default: BuildOptions[] } = await import(
  new URL("../../rolldown.config.js", import.meta.url).href
);
const built = await build(bundles.map((bundle) => ({ ...bundle, write: false, logLevel: "silent" as const })));
const modules = built.flatMap(({ output }) => output.flatMap((file) => (file.type === "chunk" ? file.moduleIds : [])));
const folders = new Set(modules.flatMap((id) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? []));

/** The Apache licence names no holder, so another package's copy serves for one that comes without its text. */
const APACHE = new URL("LICENSE", import.meta.resolve("typescript/package.json"));

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const own = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (own === undefined && license !== "Apache-2.0") throw new Error(`${name} is bundled, and has no licence file.`);
  const terms = readFileSync(own === undefined ? APACHE : join(folder, own), "utf8");
  return `## ${name} ${version} (${license})\n\n${terms.trim()}\n`;
}

const notices = [...new Set([...folders].map(noticeOf))].sort();
const text = ["# Licences of the bundled packages\n", ...notices].join("\n");
writeFileSync(join(PACKAGE_ROOT, "dist", "THIRD-PARTY-LICENSES.md"), text);
