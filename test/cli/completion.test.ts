import { expect, test } from "vitest";
import { scythe } from "./scythe.js";

test.each([
  ["bash", "/bin/zsh", "complete -o bashdefault"],
  ["zsh", "/bin/bash", "#compdef scythe"],
])("the script for %s does not depend on the shell that asks", async (shell, SHELL, text) => {
  expect((await scythe(".", ["completion", shell], { SHELL })).stdout).toContain(text);
});

test.each([
  ["", /^repair$/m],
  ["check ", /^$/],
  ["check Spec.tla --re", /^--report$/m],
  ["faults Spec.tla --fault re", /^replay\nreorder\nrestart$/],
])("after %j it offers %s", async (line, offers) => {
  const { stdout } = await scythe(".", ["--get-yargs-completions", "scythe", ...line.split(" ")], { SHELL: "bash" });
  expect(stdout).toMatch(offers);
});
