import { expect, test } from "vitest";
import { scythe } from "./cli/scythe.js";
import { folderOf } from "./library/specs.js";
import { block, readme } from "./readme.js";

test.each([
  ["a derived grammar", {}],
  ["its holes.json", { "holes.json": block("json") }],
])("with %s, the example sketch is solved as the text says, and then checks", async (_, holes) => {
  const folder = folderOf({ "Vote.tla": block("tla"), "Vote.cfg": block("cfg"), ...holes });
  const [, answer] = readme.match(/answers `(.*?)`/);
  expect((await scythe(folder, ["synth", "Vote.tla", "--write"])).stdout).toContain(answer);
  expect((await scythe(folder, ["check", "Vote.tla"])).exitCode).toBe(0);
});
