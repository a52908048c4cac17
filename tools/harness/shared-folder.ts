/** Reads the shared folder of other people's models, which is no part of the project. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export interface CorpusModel {
  readonly name: string;
  readonly spec: string;
  readonly config: string;
  /** TLC's, in the form of `verdictOf`. */
  readonly verdict: string;
  /** 0 for a model that is violated. */
  readonly distinctStates: number;
}

export function corpusModels(shared: string, folder = "corpus"): CorpusModel[] {
  const corpus = join(shared, folder);
  const rows: { spec: string; config: string; result: string; distinctStates?: number }[] = JSON.parse(
    readFileSync(join(corpus, "models.json"), "utf8"),
  );
  return rows.map(({ spec, config, result, distinctStates = 0 }) => ({
    name: config.replace(/^models\/|\.cfg$/g, ""),
    spec: join(corpus, spec),
    config: join(corpus, config),
    verdict: result === "ok" ? `ok ${distinctStates}` : result,
    distinctStates,
  }));
}

export function filesUnder(folder: string, extension: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names
    .filter((name) => name.endsWith(extension))
    .map((name) => join(folder, name))
    .sort();
}

/** The module to check in a folder of one model: the one that has a cfg of its name. */
export function rootModuleIn(folder: string): { spec: string; config: string } {
  const configs = filesUnder(folder, ".cfg");
  const spec = filesUnder(folder, ".tla").find((file) => configs.includes(file.replace(/tla$/, "cfg")));
  if (spec === undefined) throw new Error(`${folder} has no module with a cfg of its name.`);
  return { spec, config: spec.replace(/tla$/, "cfg") };
}
