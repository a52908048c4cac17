import { expect, test } from "vitest";
import { scythe } from "./scythe.js";

const run = (args) => scythe("protocols/alternating-bit", ["faults", "alternating-bit.tla", ...args.split(" ")]);

test("an attack is printed with the attacker's steps marked", async () => {
  const { exitCode, stdout } = await run("--channel data --fault replay");
  expect(exitCode).toBe(1);
  expect(stdout).toContain("Attack found: replay on data (capacity 2), with limit 1.");
  expect(stdout).toMatch(/: Copy_data {2}\[attacker]\n.* is copied from data\.\n.*\n.*: Receive\n/);
});

test("no attack says what was covered", async () => {
  const { exitCode, stdout } = await run("--channel data acks --fault drop --limit 2");
  expect(exitCode).toBe(0);
  expect(stdout).toContain("No attack: drop on data and acks, with limit 2.");
});

test("without a fault there is a matrix", async () => {
  const { stdout } = await run("--channel acks --limit 1");
  expect(stdout).toMatch(/drop +replay +reorder\nOnceAndInOrder +- +- +-\nAllDelivered +- +1 +1\n/);
});
