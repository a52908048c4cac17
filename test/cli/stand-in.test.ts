import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { readArguments } from "../../src/cli/stand-in/arguments.js";
import { folderOf } from "../library/specs.js";
import { FAILURES } from "./stand-in-failures.js";

async function run(name, ...args) {
  const cwd = folderOf({ "M.tla": FAILURES[name][0], "M.cfg": FAILURES[name][1] });
  return {
    cwd,
    ...(await execa(process.execPath, [resolve("dist/scythe-tlc.js"), ...args, "M"], { cwd, reject: false })),
  };
}

test("a script's words run as they are, and end with TLC's lines", async () => {
  const { exitCode, stdout } = await run(
    "none",
    ..."-XX:+UseParallelGC -cp tla2tools.jar tlc2.TLC -workers auto -metadir m -cleanup -config M.cfg".split(" "),
  );
  expect(exitCode).toBe(0);
  expect(stdout).toContain(
    `No error has been found.\n${FAILURES.none[3]}\nThe depth of the complete state graph search is 3.`,
  );
});

test("-tool numbers the messages of a lasso, and the dumps are written", async () => {
  const { exitCode, stdout, cwd } = await run(
    "liveness",
    "-tool",
    "-dumpTrace",
    "json",
    "t.json",
    "-dump",
    "dot,actionlabels",
    "g",
  );
  expect(exitCode).toBe(13);
  expect([...stdout.matchAll(/STARTMSG (\d+:[14])/g)].map(([, code]) => code).join()).toBe(
    "2116:1,2264:1,2217:4,2217:4,2217:4,2122:4",
  );
  expect(stdout).toContain("/\\ x = 2\n/\\ seen = {0, 1}\n");
  expect(JSON.parse(readFileSync(join(cwd, "t.json"), "utf8")).state[2]).toEqual([3, { x: 2, seen: [0, 1] }]);
  expect(readFileSync(join(cwd, "g.dot"), "utf8")).toContain('2 -> 3 [label="Inc(1)"];');
});

test("-simulate finds a violation, and -deadlock allows one", async () => {
  expect((await run("invariant", "-simulate", "num=3", "-seed", "-5558000696929368675")).exitCode).toBe(12);
  expect((await run("deadlock", "-deadlock")).exitCode).toBe(0);
});

test.each(["-dfid 5", "-recover x", "-dump states.txt", "-dumpTrace tla t.tla", "-simulate file=x"])(
  "%s is refused by name",
  (words) => {
    expect(() => readArguments([...words.split(" "), "M"])).toThrow(words.split(" ")[0]);
  },
);
