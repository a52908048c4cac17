import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scythe } from "./cli/scythe.js";
import { folderOf } from "./library/specs.js";

const readme = readFileSync("README.md", "utf8");
const block = (language) => readme.match(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``))[1];

test("the first command gives the answer that is shown", async () => {
  const [, args] = block("sh").trim().split("node dist/cli.js ");
  const { stdout } = await scythe(".", args.split(" "));
  for (const part of block("text").split("...\n")) expect(stdout).toContain(part);
});

test.each([
  ["a derived grammar", {}],
  ["its holes.json", { "holes.json": block("json") }],
])("with %s, the example sketch is solved as the text says, and then checks", async (_, holes) => {
  const folder = folderOf({ "Vote.tla": block("tla"), "Vote.cfg": block("cfg"), ...holes });
  const [, answer] = readme.match(/answers `(.*?)`/);
  expect((await scythe(folder, ["synth", "Vote.tla", "--write"])).stdout).toContain(answer);
  expect((await scythe(folder, ["check", "Vote.tla"])).exitCode).toBe(0);
});
