import { expect, test } from "vitest";
import { synthesize } from "../../src/index.js";
import { moduleOf } from "./specs.js";

/** In the sketch it picks "red". With "blue" written into the hole above it, it picks "blue". */
const FIRST = '(CHOOSE s \\in {"red", "blue"} : TRUE)';
const holeOf = (...productions) => ({ text: JSON.stringify({ holes: { H: { grammar: { E: productions } } } }) });

test.each([
  ["passes only in the sketch's order", `x # ${FIRST}`, ['"blue"'], { status: "unrealizable" }],
  ["passes in both orders", `x # "green" /\\ ${FIRST} # "green"`, ['"blue"'], { status: "solved" }],
  ["passes only in its own order", `${FIRST} = "blue"`, ['"green"', '"blue"'], { holes: { H: '"blue"' } }],
  ["is one of endlessly many", `${FIRST} = "green"`, ['"blue"', "IF TRUE THEN E ELSE E"], { status: "limit" }],
])("a completion that changes what a CHOOSE picks, and %s", async (_, invariant, productions, result) => {
  const body = `CONSTANT H\nVARIABLE x\nInit == x = "none"\nNext == x' = H\nInv == ${invariant}`;
  const config = { text: "INIT Init NEXT Next INVARIANT Inv" };
  expect(await synthesize({ spec: { text: moduleOf(body) }, config, holes: holeOf(...productions) })).toMatchObject(
    result,
  );
});

test("a completion that is found by its text may not pass vacuously either", async () => {
  const body = `CONSTANT H\nVARIABLES x, n\nInit == x = 0 /\\ n = 0\nNext == x' = H /\\ n' = n + 1\nLow == x < 2\nInv == n < 2 /\\ ${FIRST} = "blue"`;
  const config = { text: "INIT Init NEXT Next CONSTRAINT Low INVARIANT Inv" };
  const holes = holeOf('IF "blue" = "red" THEN 0 ELSE 5');
  expect((await synthesize({ spec: { text: moduleOf(body) }, config, holes })).status).toBe("unrealizable");
});

test("an extra check goes by the order of model values in its own cfg", async () => {
  const body = "CONSTANTS H, S, Boss\nVARIABLE x\nInit == x = Boss\nNext == x' = H\nInv == x = Boss";
  const configOf = (set) => ({ text: `INIT Init NEXT Next INVARIANT Inv CONSTANTS S = ${set} Boss = p` });
  const holes = holeOf("CHOOSE s \\in S : TRUE");
  const statusWith = async (set) =>
    (
      await synthesize({
        spec: { text: moduleOf(body) },
        config: configOf("{p, q}"),
        holes,
        extraChecks: [configOf(set)],
      })
    ).status;
  expect([await statusWith("{p, q, r}"), await statusWith("{r, q, p}")]).toEqual(["solved", "unrealizable"]);
});

test.each([
  [{ Atom: ["x = 2"], Guard: ["Atom", "~Atom"] }, { holes: { H: "x # 2" } }],
  [{ Atom: ["x = 2"], Guard: ["~Atom"], Other: ["Atom"] }, { diagnostics: [{ code: "bad-grammar" }] }],
  [{ Guard: ["x # 2"], Unused: ["FALSE"] }, { holes: { H: "x # 2" } }],
])("the start of %j does not depend on the order of its keys", async (grammar, result) => {
  const body = "CONSTANT H\nVARIABLE x\nInit == x = 0\nNext == (H /\\ x' = x + 1) \\/ (x = 2 /\\ x' = 0)\nInv == x < 3";
  const holes = { text: JSON.stringify({ holes: { H: { grammar } } }) };
  const config = { text: "INIT Init NEXT Next INVARIANT Inv" };
  expect(await synthesize({ spec: { text: moduleOf(body) }, config, holes })).toMatchObject(result);
});
