/** Lists the packages whose code is bundled into dist/, so that users can audit them, and copies their licences. */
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

function packageIn(folder: string) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return { name, version, license, terms: termsIn(folder, license) };
}

function termsIn(folder: string, license: string): string {
  const own = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (own !== undefined) return readFileSync(join(folder, own), "utf8");
  if (license === "Apache-2.0") return readFileSync(APACHE, "utf8");
  const inReadme = /^Copyright[\s\S]*/m.exec(readFileSync(join(folder, "README.md"), "utf8"));
  if (inReadme === null) throw new Error(`${folder} is bundled, and has no licence text.`);
  return inReadme[0];
}

const byId = new Map([...folders].map(packageIn).map((it) => [`${it.name}@${it.version}`, it]));
const packages = [...byId].sort(([a], [b]) => (a < b ? -1 : 1));

const notices = packages.map(([, it]) => `## ${it.name} ${it.version} (${it.license})\n\n${it.terms.trim()}\n`);
const text = ["# Licences of the bundled packages\n", ...notices].join("\n");
writeFileSync(join(PACKAGE_ROOT, "dist", "THIRD-PARTY-LICENSES.md"), text);

// CycloneDX is the bill of materials that scanners of known vulnerabilities read.
const components = packages.map(([id, { name, version, license }]) => ({
  type: "library",
  name,
  version,
  purl: `pkg:npm/${id.replace(/^@/, "%40")}`,
  licenses: [{ expression: license }],
}));
const bill = { bomFormat: "CycloneDX", specVersion: "1.5", version: 1, components };
writeFileSync(join(PACKAGE_ROOT, "dist", "bundled.cdx.json"), `${JSON.stringify(bill, undefined, 2)}\n`);
