import { describe, expect, test } from "vitest";
import { modelOf, verify } from "../models.js";

const CFG = "INIT Init NEXT Next CHECK_DEADLOCK FALSE";

async function coverageOf(body, cfg = CFG, options = {}) {
  return (await verify(modelOf(`EXTENDS Naturals, TLC\n${body}`, cfg, options), { coverage: "graph", effort: 1 }))
    .coverage;
}

function usesIn({ actions }) {
  return Object.fromEntries(
    actions.map(({ name, taken, changes }) => [name, changes ? "changes" : taken ? "taken" : "never"]),
  );
}

describe("actions", () => {
  const ACTIONS = `VARIABLE x
Init == x = 0
Grow(k) == x < 3 /\\ x' = x + 1
Keep(k) == x' = x * 1
Dead(k) == x > 5 /\\ x' = k`;

  test.each([
    "Grow(0) \\/ Keep(0) \\/ Dead(0)",
    "\\E k \\in 0..x : Grow(k) \\/ Keep(k) \\/ Dead(k)",
    "x < 9 /\\ \\E k \\in 0..x : k = x /\\ (Grow(k) \\/ Keep(k) \\/ Dead(k))",
    "IF x < 2 THEN Grow(0) ELSE LET k == x IN Keep(k) \\/ Dead(k)",
    "CASE x = 0 -> Grow(0) [] x = 7 -> Dead(0) [] OTHER -> Keep(0)",
  ])("are told apart in %s", async (next) => {
    const uses = usesIn(await coverageOf(`${ACTIONS}\nNext == ${next}`));
    expect(uses).toMatchObject({ Grow: "changes", Keep: "taken", Dead: "never" });
  });

  test("one that is enabled only where its caller is not is never taken", async () => {
    expect(usesIn(await coverageOf(`${ACTIONS}\nNext == Keep(0) \\/ (x = 1 /\\ Grow(0))`)).Grow).toBe("never");
  });

  test("those that only the set checker comes to are seen", async () => {
    const body = `VARIABLES a, b, c, phase
Init == a = 0 /\\ b = 0 /\\ c = 0 /\\ phase = 0
A == a' = (a + 1) % 12 /\\ UNCHANGED <<b, c, phase>>
B == b' = (b + 1) % 12 /\\ UNCHANGED <<a, c, phase>>
Tick == phase < 900 /\\ phase' = phase + 1 /\\ UNCHANGED <<a, b, c>>
Late == phase = 900 /\\ a = 3 /\\ c' = 1 /\\ UNCHANGED <<a, b, phase>>
Idle == phase = 900 /\\ a = 3 /\\ a' = 3 /\\ UNCHANGED <<b, c, phase>>
Dead == phase = 900 /\\ a = 12 /\\ c' = 2 /\\ UNCHANGED <<a, b, phase>>
Next == A \\/ B \\/ Tick \\/ Late \\/ Idle \\/ Dead`;
    const model = modelOf(`EXTENDS Naturals\n${body}`, CFG);
    const verdict = await verify(model, { coverage: "actions", effort: 1, reach: [model.behaviours.init] });
    expect(verdict.warnings.map(({ code }) => code)).toContain("trace-not-shortest");
    expect(usesIn(verdict.coverage)).toMatchObject({ Late: "changes", Idle: "taken", Dead: "never" });
  });
});

describe("the fingerprint", () => {
  const JOIN = "\\E n \\in Node : s' = s \\cup {n}";
  const fingerprint = async (next, { init = "s = {}", cfg = "", plain = false } = {}) => {
    const body = `CONSTANTS Node, a\nVARIABLE s\nInit == ${init}\nNext == ${next}\nPerms == Permutations(Node)`;
    return (await coverageOf(body, `${CFG} CONSTANTS Node = {a, b, c} a = a ${cfg}`, { plain })).fingerprint;
  };

  test.each([
    ["without stuttering steps", "\\E n \\in Node \\ s : s' = s \\cup {n}", {}],
    ["in another order, with a node named", `s' = s \\cup {a} \\/ ${JOIN}`, {}],
    ["under SYMMETRY", JOIN, { cfg: "SYMMETRY Perms" }],
    ["in a plain search", JOIN, { plain: true }],
  ])("is the same %s", async (_, next, options) => {
    expect(await fingerprint(next, options)).toBe(await fingerprint(JOIN));
  });

  test("differs with a step, a direction or an initial state", async () => {
    const all = [
      await fingerprint(JOIN),
      await fingerprint(`s' = {} \\/ ${JOIN}`),
      await fingerprint("\\E n \\in Node : s' = s \\ {n}", { init: "s = Node" }),
      await fingerprint(JOIN, { init: "s \\in {{}, Node}" }),
    ];
    expect(new Set(all).size).toBe(all.length);
  });
});
