import picocolors from "picocolors";
import { expect, test } from "vitest";
import { formatDiagnostic } from "../../src/report/diagnostics.js";
import { formatJson } from "../../src/report/text.js";
import { diagnostic } from "../../src/tla/diagnostic.js";

function drawn(text, message = "Wrong.", hint = undefined) {
  const start = text.indexOf("bad");
  const span = { source: { file: "A.tla", text }, start, end: start + 3 };
  return formatDiagnostic(diagnostic("code", message, span, hint), "error", picocolors.createColors(false));
}

test("a diagnostic has its place, excerpt and hint", () => {
  expect(drawn("one\r\nx == bad + 1\r\n", "Wrong.", "Mend it.").split("\n")).toEqual([
    "A.tla:2:6: error: Wrong.",
    "  2 | x == bad + 1",
    "    |      ^^^",
    "  hint: Mend it.",
  ]);
});

test.each([
  ["a\tbad", 8],
  ["∧ bad", 2],
  ['"漢字" bad', 7],
  ["\u001b bad", 7],
  [`${"a".repeat(500)} bad ${"z".repeat(500)}`, 103],
])("carets stand under the fault (%#)", (text, offset) => {
  const [, line, carets] = drawn(text).split("\n");
  expect(carets).toBe(`    | ${" ".repeat(offset)}^^^`);
  expect(line.length).toBeLessThan(220);
});

test("control characters reach neither text nor JSON raw", () => {
  const text = "\u001b[2J\u009b\u0007\u202e bad";
  expect(drawn(text, text, text)).toMatch(/^[ -~\n]*$/);
  expect(formatJson({ text })).toMatch(/^[ -~\n]*$/);
  expect(JSON.parse(formatJson({ text }))).toEqual({ text });
});
