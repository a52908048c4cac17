import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scythe } from "./cli/scythe.js";
import { folderOf } from "./library/specs.js";

/** A block that names a file after its language is that file, or a diff of it. A `console` block is run. */
const blocksIn = (page) => [
  ...readFileSync(`docs/guide/${page}.md`, "utf8").matchAll(/^```(\w+) ?(.*)\n([\s\S]*?)^```/gm),
];

/** Each hunk, with an empty line between two, must be in the text. */
function patched(text, diff) {
  return diff.split("\n\n").reduce((result, hunk) => {
    const side = (other) => hunk.replace(new RegExp(`^\\${other}.*\n?`, "gm"), "").replace(/^./gm, "");
    const [before, after] = [side("+").trimEnd(), side("-").trimEnd()];
    expect(result).toContain(before);
    return result.replace(before, () => after);
  }, text);
}

/** A line of `...` stands for one or more lines. */
function patternOf(shown) {
  const escaped = shown.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`^${escaped.replace(/^(\\\.){3}\n/gm, "(?:.*\n)+?")}$`);
}

test.each(["tutorial", "pluscal"])("the commands of the page %s print what it shows", async (page) => {
  const blocks = blocksIn(page);
  const folder = folderOf({});
  expect(blocks.filter(([, language]) => language === "console")).not.toEqual([]);
  for (const [, language, name, body] of blocks) {
    if (language !== "console") {
      const file = join(folder, name);
      writeFileSync(file, language === "diff" ? patched(readFileSync(file, "utf8"), body) : body);
      continue;
    }
    for (const run of body.split(/^\$ scythe /m).slice(1)) {
      const [line] = run.split("\n", 1);
      const { stdout, stderr } = await scythe(folder, line.split(" "));
      expect(stderr, line).not.toContain("error");
      expect(`${stdout}\n`, line).toMatch(patternOf(run.slice(line.length + 1)));
    }
  }
});
