import { describe, expect, test } from "vitest";
import { judgeClaims } from "../../src/check/claims.js";
import { EmbeddedVerifier } from "../../src/check/embedded.js";
import { narrowed } from "../../src/check/narrow.js";
import { asWritten } from "../../src/check/verifier.js";
import { parseConfig } from "../../src/tla/syntax/config/parse.js";
import { checkText, expressionIn, modelOf } from "../models.js";
import { randomSpec } from "./random/generator.js";

const judge = (model, options) => judgeClaims(new EmbeddedVerifier(model), asWritten(model), options);
const brief = ({ status, trace }) => (status === "violated" && !trace.loop ? trace.steps.length - 1 : status);
const tableOf = ({ rulings }) => Object.fromEntries(rulings.map((it) => [it.name ?? it.kind, brief(it)]));

const COUNTER = `EXTENDS Integers, TLC, TLCExt
VARIABLE x
Init == x = 0
Up == x' = x + 1
Next == x < 4 /\\ Up
Spec == Init /\\ [][Next]_x /\\ WF_x(Next)
Natural == x >= 0
Below1 == x < 1
Below2 == x < 2
Below3 == x < 3
Divides == 6 \\div (3 - x) > 0
Always3 == [](x < 3)
Odd == x = 1
Falls == [][x' < x]_x
Ends == <>(x = 4)
Returns == []<>(x = 0)
Checked == Next /\\ Assert(x < 2, "too large")
Broken == Next /\\ Divides
Few == TLCSet(1, TLCGetOrDefault(1, 0) + 1) /\\ TLCGet(1) <= 5`;
const ENDLESS = "INIT Init NEXT Up CHECK_DEADLOCK FALSE";

describe.each([
  ["by one search after another", Infinity, 0],
  ["with the invariants watched together", 0, 8],
])("%s", (_, patience, from) => {
  test.each([
    [
      "every kind of claim gets its verdict and a shortest trace",
      "SPECIFICATION Spec INVARIANTS Below3 Natural Below1 Below1 PROPERTIES Always3 Odd Falls Ends Returns",
      {
        Below3: 3,
        Natural: "ok",
        Below1: 1,
        Always3: 3,
        Odd: 0,
        Falls: 1,
        Ends: "ok",
        Returns: "violated",
        deadlock: 4,
      },
    ],
    [
      "an endless search ends once every claim is violated",
      `${ENDLESS} INVARIANTS Below3 Below1 Below2`,
      { Below3: 3, Below1: 1, Below2: 2 },
    ],
    [
      "invariants are checked outside the CONSTRAINT",
      `${ENDLESS} CONSTRAINT Below2 INVARIANTS Below1 Below2 Below3`,
      { Below1: 1, Below2: 2, Below3: "ok" },
    ],
    [
      "an invariant without a value costs the others nothing",
      "SPECIFICATION Spec INVARIANTS Below1 Divides Natural Below3",
      { Below1: 1, Divides: "unknown", Natural: "ok", Below3: 3, deadlock: 4 },
    ],
    [
      "a search does not see the registers of the one before",
      "SPECIFICATION Spec INVARIANTS Few Below2 Below3",
      { Few: "ok", Below2: 2, Below3: 3, deadlock: 4 },
    ],
    [
      "a failed Assert leaves open what was not violated before it",
      "INIT Init NEXT Checked INVARIANTS Below2 Below1 Below3",
      { Below1: 1, Below2: 2, Below3: "unknown", deadlock: "unknown" },
    ],
    [
      "so does an action without a value",
      "INIT Init NEXT Broken INVARIANTS Natural Below1 Below3",
      { Natural: "unknown", Below1: 1, Below3: 3, deadlock: "unknown" },
    ],
  ])("%s", async (_, cfg, expected) => {
    expect(tableOf(await judge(modelOf(COUNTER, cfg), { patience }))).toEqual(expected);
  });

  test("a predicate to reach is sought past the violations, and one without a value harms no verdict", async () => {
    const model = modelOf(COUNTER, "SPECIFICATION Spec INVARIANTS Below1 Below2 Natural");
    const seek = (...texts) => judge(model, { patience, reach: texts.map((text) => expressionIn(model, text)) });
    expect((await seek("x = 3", "x = 9")).reached).toMatchObject([{ steps: { length: 4 } }, false]);
    const failing = await seek("~Divides");
    expect(failing.reached).toEqual([undefined]);
    expect(tableOf(failing)).toEqual({ Below1: 1, Below2: 2, Natural: "ok", deadlock: 4 });
  });

  test("each claim of a random spec gets the verdict that it gets alone, with and without SYMMETRY", async () => {
    const extra = "\nLow == x < 2\nApart == x # y \\/ x = 0\nSome == \\E p \\in DOMAIN f : ~f[p]";
    for (let seed = from; seed < from + 8; seed++) {
      const spec = randomSpec(seed);
      const body = spec.body + extra;
      const symmetry = seed % 2 ? "SYMMETRY Perms" : "";
      const bare = spec.cfg.replace(/^(INVARIANT|PROPERTY|CHECK_DEADLOCK).*$/gm, "") + symmetry;
      const all = `${spec.cfg} ${symmetry} INVARIANTS Low Apart Some`;
      const { rulings } = await judge(modelOf(body, all), { patience });
      expect(rulings.length).toBeGreaterThan(3);
      for (const ruling of rulings) {
        const only = ruling.name ? `${ruling.kind.toUpperCase()} ${ruling.name} CHECK_DEADLOCK FALSE` : "";
        expect(brief(ruling), `${seed} ${only}`).toBe(brief(await checkText(body, `${bare} ${only}`)));
      }
    }
  });
});

test("a narrowed model's cfg asks for the same as the model", () => {
  const cfg = "SPECIFICATION Spec CHECK_DEADLOCK TRUE INVARIANTS Below1 Natural PROPERTY Ends";
  const { spec } = narrowed(modelOf(COUNTER, cfg), [{ kind: "invariant", name: "Natural" }]);
  const asked = { invariants: [{ name: "Natural" }], properties: [], checkDeadlock: false };
  expect([spec.config, parseConfig(spec.config.source)]).toMatchObject([asked, asked]);
});

test.each([
  ["in one state", () => 3],
  ["each in a state of its own", (i) => i + 1],
])("many invariants that fail %s take few searches", async (_, limitOf) => {
  const limits = Array.from({ length: 250 }, (_, i) => limitOf(i));
  const body = `${COUNTER}\n${limits.map((limit, i) => `I${i} == x < ${limit}`).join("\n")}`;
  const model = modelOf(body, `${ENDLESS} INVARIANTS ${limits.map((_, i) => `I${i}`).join(" ")}`);
  let searches = 1;
  const { rulings } = await judge(model, { onPartial: () => searches++ });
  expect(rulings.map(brief)).toEqual(limits);
  expect(searches).toBeLessThanOrEqual(2);
});
