import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { totalsOf } from "../../../src/report/bench.js";
import { unifiedDiff } from "../../../src/report/diff.js";
import { html } from "../../../src/report/html/markup.js";
import { patchView } from "../../../src/report/html/patch.js";
import { EVIDENCE, pageOf, textOf, traceOf } from "./results.js";

const diffOf = (before, after) => unifiedDiff([{ file: "A.tla", text: before }], [{ file: "A.tla", text: after }]);
const benchOf = (problems) => ({ status: "solved", problems, totals: totalsOf(problems), diagnostics: [] });

/** A result of each kind, with `name` wherever a spec's text can stand, and what its page must say. */
function cases(name) {
  const detail = { code: "c", message: name, file: name, hint: name, excerpt: { text: name, length: 2 } };
  const step = (n) => ({ label: name, arguments: { n }, changes: { x: JSON.stringify(n) } });
  const trace = traceOf([{ changes: { x: "0" } }, step(name), step("b")]);
  const violation = { kind: "invariant", name, detail };
  const failure = { config: name, violation, trace, candidate: { [name]: name } };
  const diff = diffOf("x\n", `${name}\n`);
  const ok = { ...EVIDENCE, status: "ok", distinctStates: 3, warnings: [detail], written: [name] };
  const violated = { ...ok, status: "violated", violation, trace };
  const stats = { ...EVIDENCE.stats, holes: 1, size: 2, generated: 30, modelChecked: 4, postponed: 1 };
  const search = { ...EVIDENCE, stats, counterexamples: [failure] };
  const solved = { ...search, status: "solved", holes: { Hole: name }, least: true, diff };
  const solution = { ...solved, size: 3, warnings: [detail] };
  const valueless = { config: name, diagnostic: detail, trace };
  const guards = [
    { hole: "A", status: "needed", without: valueless },
    { hole: "B", status: "not-needed" },
    { hole: "C", status: "unknown" },
  ];
  const derived = { holes: [name], holesFile: name };
  const explained = { failures: [valueless], core: { minimal: false }, reach: [name], derived };
  const limit = { ...ok, status: "limit", limit: { kind: "timeout", message: "Time is up.", detail } };
  const claim = { kind: "invariant", name };
  const targets = [{ name, kind: "set" }];
  const attacker = { channels: [name], faults: ["drop", "replay", "reorder"], limit: 2, targets };
  const matrix = [
    { ...claim, fault: "replay" },
    { ...claim, fault: "drop", limit: 1, trace },
  ];
  const undecided = [{ ...claim, fault: "reorder", limit: 1, cause: detail }];
  const claims = [
    { ...claim, holds: false, trace },
    { kind: "deadlock", holds: true },
  ];
  const edits = [{ file: name, action: "Vote", before: "", after: name }];
  const before = { actions: [name], idleActions: [] };
  const repair = { ...EVIDENCE, edits, diff, diffFolder: name, after: { ...before, distinctStates: 7 } };
  const suspects = [{ file: name, line: 1, action: name, text: name, suspicion: 0.5 }];
  return [
    ["check", ok, /No violation\..*no proof for other constants.*Spec\.cfg Max = 2 Safe the embedded checker 1,234/],
    ["check", violated, /Invariant .* is violated\. .*It has 2 steps\./],
    ["check", { ...violated, claims }, /violated in 2 steps no deadlock holds/],
    ["check", { ...ok, witnesses: [{ predicate: name, trace }] }, /is reached in 2 steps/],
    ["check", limit, /Stopped\. Time is up\. .*No verdict after 3 distinct states/],
    ["synth", { ...limit, stats, answer: solved }, /Stopped\..*The answer that came first Solved\./],
    ["check", { status: "error", cause: "input", diagnostics: [detail], trace }, /Bad input\..*up to the error/],
    ["faults", violated, /The spec fails with no attacker\./],
    ["faults", { ...ok, attacker }, /No attack\. drop, replay and reorder .* with limit 2\./],
    ["faults", { ...violated, attacker, matrix, undecided }, /broken at 1 holds up to 2 no verdict/],
    ["synth", solved, /Solved\..*Completion Hole.*What was verified.*drove the search/],
    ["synth", { ...solved, least: false }, /not known to be the smallest/],
    ["synth", { ...solved, guards }, /Without A , on .*B is not needed.*Whether C is needed/],
    [
      "synth",
      { ...solved, solutions: [solution, solution], allSolutions: true },
      /Solution 2 \(size 3\).*No other completion/,
    ],
    ["synth", { ...solved, least: false, passedOver: { ...solved, idleActions: [name] } }, /would do nothing/],
    [
      "synth",
      { ...search, status: "unrealizable", ...explained },
      /and reach .*derived for.*Fewer may do.* 2\. On .*An expression/,
    ],
    ["synth", { ...search, status: "unrealizable", regardless: failure }, /Unrealizable\. whatever fills the holes/],
    [
      "repair",
      { ...search, status: "repaired", ...repair, original: failure },
      /Vote: add the guard.*How the spec failed/,
    ],
    ["repair", { ...search, status: "repaired", ...repair, before, solutions: [repair, repair] }, /7 after.*Repair 2/],
    ["repair", { ...search, status: "not-found", suspects, originalFailure: valueless }, /most suspect places/],
    [
      "repair",
      { ...search, status: "not-found", reason: "before-any-step" },
      /No repair found\. The spec fails before/,
    ],
    ["repair", { ...search, status: "already-correct" }, /Already correct\./],
    ["grammar", { ...EVIDENCE, status: "ok", holesFile: name }, /holes\.json/],
    ["bench", benchOf([{ name, status: "solved", seconds: 0 }]), /1 of 1 problem answered\./],
    ["tlc status", { status: "ok", facts: { Jar: name } }, /TLC is installed\..*Jar/],
  ];
}

test.each(cases("Name"))("the page of %s says what was found (%#)", (command, result, text) => {
  const shown = textOf(pageOf(result, command));
  expect(shown).toMatch(text);
  expect(shown).not.toMatch(/undefined|NaN|Infinity|\[object|false/);
});

test("text from a spec stays text, wherever it stands", () => {
  const name = '</script><img src=x>" onclick="y &lt; \u202e\u001b';
  for (const [command, result] of cases(name)) {
    const page = pageOf(result, command, [name]);
    for (const raw of ["<img", '" onclick', "&lt;", "\u202e", "\u001b"]) expect(page).not.toContain(raw);
    expect(page.match(/<\/script>/g)).toHaveLength(1);
  }
});

test("the policy allows the page's own style and script, and nothing else", () => {
  const page = pageOf({ status: "ok", facts: {} });
  const [style, script] = [/<style>(.*)<\/style>/s, /<script[^>]*>(.*)<\/script>/s].map((pattern) =>
    createHash("sha256").update(pattern.exec(page)[1]).digest("base64"),
  );
  expect(page).toContain(`default-src 'none'; style-src 'sha256-${style}'; script-src 'sha256-${script}';`);
  expect(page).not.toContain("\r");
});

test.each([
  ["a\nx < 1\n", "a\nx < 2\n", "1 1 a 2 - x < *1* 2 + x < *2*"],
  ["\uFEFFa\r\nx < 1", "\uFEFFa\r\nx < 2", "1 1 a 2 - x < *1* 2 + x < *2*"],
  ["a\n", "a\n---- b\n", "1 1 a 2 + ---- b"],
])("the diff of %j and %j", (before, after, rows) => {
  const { source } = html`${patchView(diffOf(before, after))}`;
  expect(textOf(source.replace(/<\/?mark>/g, "*"))).toBe(` A.tla ${rows} `);
});

test("times are plotted by their logarithms, and a run without an answer is hollow", () => {
  const published = { solved: false, generated: 1, modelChecked: 1, seconds: 1000 };
  const rows = [0.1, 10].map((seconds) => ({ name: "p", status: "solved", seconds, published }));
  const dots = [...pageOf(benchOf(rows), "bench").matchAll(/<circle class="(.*?)" cx="(.*?)"/g)];
  expect(dots.map(([, kind, x]) => `${kind} ${x}`)).toEqual([
    "paper open 100.00%",
    "ours 0.00%",
    "paper open 100.00%",
    "ours 50.00%",
  ]);
});
