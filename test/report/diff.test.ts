import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { diffFolder, unifiedDiff } from "../../src/report/diff.js";
import { folderOf } from "../library/specs.js";

test.each([
  ["line feeds", "a\nb\nc\n"],
  ["CRLF", "a\r\nb\r\nc\r\n"],
  ["a BOM", "\uFEFFa\nb\nc\n"],
  ["tabs and no final line end", "a\n\tb"],
])("git applies the diff of a file with %s that is outside the working folder", async (_, text) => {
  const folder = folderOf({ "specs/Root.tla": "root\n", "my lib/Spec.tla": text });
  const root = { file: join(folder, "specs", "Root.tla"), text: "root\n" };
  const file = join(folder, "my lib", "Spec.tla");
  const [before, after] = [text, text.replace("b", "B")].map((own) => [root, { file, text: own }]);
  expect(diffFolder(before, after)).toBe(folder);
  await execa("git", ["apply"], { cwd: folder, input: unifiedDiff(before, after) });
  expect(readFileSync(file, "utf8")).toBe(after[1].text);
});

test("a diff names a file under the working folder from there", () => {
  const [before, after] = ["a\n", "b\n"].map((text) => [{ file: join("specs", "Spec.tla"), text }]);
  expect(diffFolder(before, after)).toBeUndefined();
  expect(unifiedDiff(before, after)).toBe("--- a/specs/Spec.tla\n+++ b/specs/Spec.tla\n@@ -1,1 +1,1 @@\n-a\n+b\n");
});
