/** Tiny specs that the tests of the library and of the commands share. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export const moduleOf = (body, name = "Spec") =>
  `---- MODULE ${name} ----\nEXTENDS Naturals, Sequences, TLC\n${body}\n====\n`;

/** Three states in a ring. */
export const RING = `VARIABLE x
Init == x = 0
Step(by) == x' = (x + by) % 3
Next == \\E by \\in {1} : Step(by)
Spec == Init /\\ [][Next]_x
Fair == Spec /\\ WF_x(Next)
Small == /\\ x >= 0
         /\\ x < 2
Settles == <>[](x = 0)
Moves == <>(x = 1)`;

export const ENDLESS_STATES = "VARIABLE x\nInit == x = 0\nNext == x' = x + 1";

/** It prints, and then evaluates one expression for ever. */
export const ENDLESS_EVALUATION = `VARIABLE x
Init == x = 0
Next == /\\ PrintT("begun")
        /\\ x' = IF \\E a, b, c, d \\in 1..2000 : a + b + c + d + x = 0 THEN 1 ELSE 0`;

export const INIT_NEXT = "INIT Init NEXT Next\n";

/** `x < Max` is the least guard that keeps `Bounded` and avoids a deadlock. */
export const COUNTER = `CONSTANTS Max, MayGrow
VARIABLE x
Init == x = 0
Grow == /\\ MayGrow \\* kept
        /\\ x' = x + 1
Reset == x = Max /\\ x' = 0
Next == Grow \\/ Reset
Bounded == x <= Max`;

export const counterConfig = (max) => `${INIT_NEXT}CONSTANT Max = ${max}\nINVARIANT Bounded\n`;
export const guardsOf = (...guards) => JSON.stringify({ holes: { MayGrow: { grammar: { G: guards } } } });

export const SKETCH_FILES = {
  "Spec.tla": moduleOf(COUNTER),
  "Spec.cfg": counterConfig(2),
  "holes.json": guardsOf("TRUE", "x > Max", "x < Max"),
};

/** A temporary folder with these files, for the current test. */
export function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), "scythe-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}
