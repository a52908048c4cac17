import { expect, test } from "vitest";
import { scythe } from "./cli/scythe.js";
import { block } from "./readme.js";

test("the first command gives the answer that is shown", async () => {
  const [, args] = block("sh").trim().split("node dist/cli.js ");
  const { stdout } = await scythe(".", args.split(" "));
  for (const part of block("text").split("...\n")) expect(stdout).toContain(part);
});
