import { describe, expect, test } from "vitest";
import { meaningOf } from "../../../src/tla/pluscal/meaning.js";
import { regionOf, sourceToRead, translated } from "../../../src/tla/pluscal/translated.js";

const moduleOf = (algorithm) =>
  `---- MODULE M ----\nEXTENDS Naturals, Sequences, TLC\n(* --algorithm M ${algorithm} *)\n====\n`;
const textOf = (text, options = []) => translated({ file: "M.tla", text }, options).text;
const meaning = (algorithm, options) => meaningOf(regionOf(textOf(moduleOf(algorithm), options)).body);
const STEP = "{ variable x = 0; { a: x := x + 1 } }";

function refusal(algorithm) {
  try {
    textOf(moduleOf(algorithm));
  } catch (error) {
    return error.diagnostic;
  }
}

test("a step is an action that tests and sets pc, and reads what it has assigned", () => {
  expect(meaning("{ variables x = 0, y = 0; { a: x := 1; y := x; b: skip } }").split("\n")).toContain(
    `a() pc = "a" /\\ pc' = "b" /\\ x' = 1 /\\ y' = x'`,
  );
});

test("the two syntaxes have one translation", () => {
  const p = `variable x = 0;
macro up(v) begin v := v + 1; end macro;
procedure Twice(n) begin t: x := 2 * n; return; end procedure;
fair process w \\in 1..2 variable k = 0; begin
  a: while k < 2 do either up(k); or with j \\in 1..2 do await j > k; k := j; end with; end either; end while;
  b: if x = 0 then call Twice(k); elsif x = 1 then goto a; end if;
end process; end algorithm`;
  const c = `{ variable x = 0;
macro up(v) { v := v + 1 }
procedure Twice(n) { t: x := 2 * n; return }
fair process (w \\in 1..2) variable k = 0; {
  a: while (k < 2) { either up(k) or with (j \\in 1..2) { await j > k; k := j } };
  b: if (x = 0) call Twice(k) else if (x = 1) goto a } }`;
  expect(meaning(p)).toContain("WF_vars(Twice(self))");
  expect(meaning(c)).toEqual(meaning(p));
});

test("an algorithm without labels gets them where the rules need them", () => {
  expect(meaning("{ variable x = 0; { x := 1; x := 2; while (x > 0) x := x - 1 } }")).toMatch(
    /Lbl_1\(\).*Lbl_2\(\).*Lbl_3\(\)/s,
  );
});

test("the checksum is the one that the official translator gives", () => {
  expect(textOf(moduleOf(STEP))).toContain('chksum(pcal) = "5b4d1c55"');
});

test.each([
  ["{ process (p = 1) { skip } }", /first statement/],
  ["{ variable x; { a: x := 1; x := 2 } }", /x is assigned twice/],
  ["{ variable x; { a: x := 1; while (TRUE) skip } }", /`while` needs a label/],
  ["{ variable x; { a: with (y = 1) { b: x := y } } }", /can hold no label/],
  ["{ { a: goto nowhere } }", /no label nowhere/],
  ["{ { a: y := 1 } }", /y is no variable/],
  ["variable x; begin a: if x then skip; end algorithm", /Expected `if`/],
])("%s is refused at its line", (algorithm, message) => {
  expect(refusal(algorithm)).toMatchObject({ code: "pluscal", line: 3, message: expect.stringMatching(message) });
});

test("a file with CRLF, a BOM and tabs has the same translation, and keeps its line ends", () => {
  const text = textOf(`\uFEFF${moduleOf(STEP.replace("{ a", "\n\t{ a"))}`.replaceAll("\n", "\r\n"));
  expect(text).not.toMatch(/[^\r]\n/);
  expect(meaningOf(regionOf(text).body)).toEqual(meaning(STEP));
  expect(sourceToRead({ file: "M.tla", text }).warnings).toEqual([]);
});

describe("a saved translation", () => {
  const saved = textOf(moduleOf(STEP));
  const read = (text, options) => {
    const { source, warnings } = sourceToRead({ file: "M.tla", text }, options);
    return [/x' = x \+ (\d)/.exec(source.text)[1], ...warnings.map(({ code }) => code)];
  };

  test("gives way to an algorithm that has changed", () => {
    expect(read(saved)).toEqual(["1"]);
    expect(read(saved.replace("x := x + 1", "x := x + 5"))).toEqual(["5", "stale-translation"]);
  });

  test("is used if it was edited, or has no checksums", () => {
    expect(read(saved.replace("x' = x + 1", "x' = x + 7"))).toEqual(["7", "edited-translation"]);
    expect(read(saved.replace(/ \(chksum.*/, "").replace("x := x + 1", "x := x + 5"))).toEqual([
      "1",
      "edited-translation",
    ]);
  });

  test("does not hide an error in the algorithm", () => {
    expect(() => read(saved.replace("x := x + 1", "x := "))).toThrow(/Expected/);
  });

  test("keeps the fairness of an option, and says so", () => {
    const fair = textOf(moduleOf(STEP), ["-wf"]);
    expect(read(fair)).toEqual(["1", "edited-translation"]);
    expect(read(fair, ["-wf"])).toEqual(["1"]);
  });
});

test("prose that has the word is no algorithm", () => {
  const source = { file: "M.tla", text: "---- MODULE M ----\n\\* The --algorithm option is gone.\n====" };
  expect(sourceToRead(source).source).toBe(source);
});
