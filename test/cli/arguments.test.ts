import { expect, test } from "vitest";
import { folderOf, INIT_NEXT, moduleOf, RING, SKETCH_FILES } from "../library/specs.js";
import { scythe } from "./scythe.js";

const FILES = {
  ...SKETCH_FILES,
  "Ring.tla": moduleOf("EXTENDS Base", "Ring").replace("EXTENDS Naturals, Sequences, TLC\n", ""),
  "Ring.cfg": INIT_NEXT,
  "a/Other.tla": "",
  "b/Base.tla": moduleOf(RING, "Base"),
};

test.each([
  ["check --lib b Ring.tla", 0, "No violation."],
  ["check --lib=a b Ring.tla --reach x=2", 0, "x=2 is reached"],
  ["check --reach x=1 x=2 Ring.tla --lib a b", 0, "x=2 is reached"],
  ["check Ring.tla --lib a b --reach x=1 x=2", 0, "x=2 is reached"],
  ["synth --lib a Spec.tla", 0, "Solved."],
  ["check Ring --lib b", 0, "on Ring.cfg"],
  ["check --lib b Ring", 2, "name the spec with its .tla"],
  ["check Ring.tla --lib c", 2, "There is no folder c."],
  ["check --distributed Ring.tla --lib c", 2, "There is no folder c."],
  ["check Ring.tla --lib b --trace a", 2, "it is a folder"],
  ["check Ring.tla -config Ring.cfg", 2, "two dashes"],
  ["check Ring.tla -deadlock", 2, "--no-deadlock"],
  ["check Ring.tla --json=yes", 2, "--json takes no value."],
  ["mend Ring.tla --timeout 1", 2, "There is no command mend."],
  ["help tlc status", 0, "Examples:"],
  ["chekc Ring.tla", 2, "Did you mean check?"],
  ["tlc stat", 2, "Did you mean status?"],
  ["check Ring.tla --timout 1", 2, "Did you mean --timeout?"],
  ["faults Ring.tla --fault drop --fault replay rorder", 2, "Did you mean reorder?"],
  ["faults Ring.tla --fault drop,replay", 2, "Put spaces between faults"],
  ["Ring.tla", 2, "Run scythe check Ring.tla"],
  ["check Spec.tla", 2, "MayGrow is a hole of holes.json"],
])("scythe %s exits %i and says %j", async (line, status, text) => {
  const { exitCode, stdout, stderr } = await scythe(folderOf(FILES), line.split(" "));
  expect(stdout + stderr).toContain(text);
  expect(exitCode).toBe(status);
});
