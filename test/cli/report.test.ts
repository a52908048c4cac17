import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf, INIT_NEXT, moduleOf, RING, SKETCH_FILES } from "../library/specs.js";
import { scythe } from "./scythe.js";

const FILES = {
  ...SKETCH_FILES,
  "Ring.tla": "---- MODULE Ring ----\nEXTENDS Base\n====\n",
  "Base.tla": moduleOf(RING, "Base"),
  "Ring.cfg": `${INIT_NEXT}INVARIANT Small`,
  "old.html": "<footer>Made by Scythe 0.1.0",
};

test.each([
  ["check Ring.tla", 1, "Invariant Small is violated."],
  ["synth Spec.tla", 0, "Solved."],
  ["check Missing.tla", 2, "Bad input."],
  ["bench nowhere", 2, "Bad input."],
  ["tlc status --tlc-jar none.jar", 4, "An outside tool failed."],
])("scythe %s exits %i, and its page says %j", async (line, exitCode, headline) => {
  const folder = folderOf(FILES);
  const result = await scythe(folder, [...line.split(" "), "--report", "old.html"]);
  expect(result).toMatchObject({ exitCode, stderr: expect.stringContaining("Wrote old.html") });
  expect(readFileSync(join(folder, "old.html"), "utf8")).toContain(`<h1>${headline}</h1>`);
});

test("JSON lists the report, whose folder is made", async () => {
  const folder = folderOf(FILES);
  const { stdout, stderr } = await scythe(folder, ["check", "Ring.tla", "--json", "--report", "new/page.html"]);
  expect([JSON.parse(stdout).written, stderr]).toEqual([["new/page.html"], ""]);
  expect(existsSync(join(folder, "new", "page.html"))).toBe(true);
});

test.each([
  ["Ring.tla", "overwrite an input"],
  ["link.html", "file that is no report"],
  ["Ring.cfg/page.html", "is not a folder"],
  ["t.html --trace t.html", "no other option names"],
])("--report %s is refused before the run", async (line, reason) => {
  const folder = folderOf(FILES);
  symlinkSync("Base.tla", join(folder, "link.html"));
  const result = await scythe(folder, ["check", "Ring.tla", "--report", ...line.split(" ")]);
  expect(result).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringContaining(reason) });
});
