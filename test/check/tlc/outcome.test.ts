import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { dynamicsOf } from "../../../src/check/dynamics/dynamics.js";
import { outcomeOf } from "../../../src/check/tlc/outcome.js";
import { parseState } from "../../../src/check/tlc/states.js";
import { MessageReader, Transcript } from "../../../src/check/tlc/transcript.js";
import { formatValue } from "../../../src/tla/values/inspect.js";
import { COUNTER, modelOf, SMALL_SPECS, summaryOf } from "../small-specs.js";

function read(output, model, forSynthesis = false) {
  const [reader, transcript] = [new MessageReader(), new Transcript()];
  for (const message of output.split(/\r?\n/).flatMap((line) => reader.read(line) ?? [])) transcript.add(message);
  dynamicsOf(model).fill([]);
  const outcome = outcomeOf(transcript, model, forSynthesis);
  return outcome && summaryOf({ ...outcome, distinctStates: transcript.distinctStates }, model);
}

describe.each(["2.16", "2.20"])("the recorded output of TLC %s", (version) => {
  const sections = readFileSync(new URL(`transcripts/${version}.txt`, import.meta.url), "utf8").split(/^### /m);
  for (const { name, body, cfg, expected } of SMALL_SPECS.filter((spec) => !spec.severalRuns)) {
    it(name, () => {
      const output = sections.find((section) => section.startsWith(name));
      expect(read(output, modelOf(body, cfg))).toMatchObject(expected);
    });
  }
});

describe("output that TLC seldom gives", () => {
  const say = (code, kind, text = "") => `@!@!@STARTMSG ${code}:${kind} @!@!@\n${text}\n@!@!@ENDMSG ${code} @!@!@\n`;
  const states = (...xs) => xs.map((x, i) => say(2217, 4, `${i + 1}: <Action>\nx = ${x}\n`)).join("");
  const counts = (left) =>
    say(2199, 0, `9 states generated, 1,004 distinct states found, ${left} states left on queue.`);
  const [success, finished] = [say(2193, 0), say(2186, 0)];
  const model = () =>
    modelOf(
      `${COUNTER}\nSpec == Init /\\ [][Wrap]_x /\\ WF_x(Wrap)\nReturns == []<>(x = 0)\nSmall == x < 9`,
      "SPECIFICATION Spec PROPERTY Returns INVARIANT Small",
    );

  it("reads a count with separators", () => {
    expect(read(success + counts(0) + finished, model())).toMatchObject({ status: "ok", distinctStates: 1004 });
  });

  it.each([
    ["states are left on the queue", success + counts(2) + finished, /did not finish/],
    [
      "an error came before the success",
      say(1000, 1, "No space left") + success + counts(0) + finished,
      /No space left/,
    ],
    ["the JVM died", say(2189, 0), /did not finish/],
    ["the JVM died within a trace", say(2114, 1) + states(0, 1), /did not finish/],
    ["SANY rejects the spec", `Unknown operator: Foo\n${say(3002, 1)}${finished}`, /Unknown operator: Foo/],
    ["memory ran out", say(1001, 1) + finished, /out of memory/],
    ["a state is garbled", say(2114, 1) + states("<<") + finished, /Cannot read a state/],
  ])("gives no verdict if %s", (_, output, message) => {
    expect(() => read(output, model())).toThrow(message);
  });

  it.each([
    ["a step is not one of the spec", say(2114, 1) + states(0, 3)],
    ["the first state is not initial", say(2110, 1) + states(9)],
    ["a lasso is not fair", say(2116, 1) + states(0, 1) + say(2218, 4, "3: Stuttering")],
    ["the invariant holds in the last state and after it", say(2110, 1, "Invariant Small is violated.") + states(0, 1)],
    ["the last state has a step", say(2114, 1) + states(0)],
    ["no Assert fails", say(2132, 1) + states(0)],
  ])("takes no counterexample on trust if %s", (_, output) => {
    expect(read(output + finished, model())).toBeUndefined();
  });

  it.each([
    ["inside the loop", [0, 0, 1, 2, 2, 3], 3],
    ["as the step back", [0, 1, 2, 3, 1], 2],
  ])("drops a stuttering step %s", (_, xs, back) => {
    const output = say(2116, 1) + states(...xs) + say(2122, 4, `${back}: Back to state`) + finished;
    expect(read(output, model())).toMatchObject({ name: "Returns", states: ["0", "1", "2", "3"], loop: "back to 1" });
  });

  it("passes on an error that only TLC meets, but draws no constraint from it", () => {
    const output = say(2111, 1, "Evaluating invariant Small failed.") + states(0, 1) + finished;
    expect(read(output, model())).toMatchObject({ status: "error", states: ["0", "1"] });
    expect(read(output, model(), true)).toBeUndefined();
  });
});

describe("a state", () => {
  it.each([
    ["-2147483648", "-2147483648"],
    ["SUBSET (1..1)", "{{}, {1}}"],
    ["({1} \\X {2, 3})", "{<<1, 2>>, <<1, 3>>}"],
    ["[{1} -> {2}]", "{<<2>>}"],
    ["[a: {1}]", "{[a |-> 1]}"],
    ["(2 :> 4 @@\n  1 :> 3)", "<<3, 4>>"],
  ])("may hold %s", (text, value) => {
    expect(parseState(`x = ${text}`, [{ name: "x" }]).map(formatValue)).toEqual([value]);
  });
});
