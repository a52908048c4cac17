import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { check } from "../../src/index.js";
import { checkText, modelOf, summary, valueIn } from "../models.js";

const LIBRARY = readFileSync("modules/Attacker.tla", "utf8");
const modules = { Attacker: LIBRARY.slice(LIBRARY.indexOf("\n"), LIBRARY.lastIndexOf("\n====")) };

describe("terms", () => {
  const terms = modelOf(
    `EXTENDS Attacker
k == Private("k")  m == Fresh("m", 1)  n == Fresh("n", 1)  x == Fresh("x", 1)  y == Fresh("y", 2)
Spelled(d) == Enc(k, Fresh(d, 1))`,
    "CONSTANT Expand <- Spelled",
    { modules },
  );

  test.each([
    ["{}", 'Tuple(<<Nil, Public("a"), Number(1), Pk(Nil), PublicKey("Bob"), SecretKey(Mallory)>>)', true],
    ["{}", 'SecretKey("Bob")', false],
    ["{}", "Pk(x)", false],
    ["{Tuple(<<n, Tuple(<<m>>)>>)}", "m", true],
    ["{Hash(<<m>>), Kdf(m, m, m), Mac(Nil, m), Sign(Nil, m), Pk(m), Dh(Pk(Nil), m)}", "m", false],
    ["{k, m}", "Hash(<<Kdf(k, m, Nil), Mac(k, m), Sign(k, m), Enc(k, m), PEnc(Pk(k), m), Aead(k, m, m, m)>>)", true],
    ["{m, Pk(k), Sign(k, n)}", "Sign(k, m)", false],
    ["{Sign(k, n)}", "Tuple(<<Sign(k, n), Nil>>)", true],
    ["{Enc(k, m)}", "m", false],
    ["{Enc(Hash(<<k>>), m), Enc(n, k), Enc(Nil, n)}", "m", true],
    ["{Enc(k, n), Enc(n, k)}", "k", false],
    ["{PEnc(Pk(x), m), Pk(x)}", "m", false],
    ["{PEnc(Pk(x), m), x}", "m", true],
    ["{PEnc(Nil, m)}", "m", false],
    ["{Aead(k, n, m, x), k, n, x}", "m", true],
    ["{Aead(k, n, m, x), n, x}", "m", false],
    ["{Aead(k, n, m, x), k, x}", "m", false],
    ["{Aead(k, n, m, x), k, n}", "m", false],
    ["{Pk(x), Pk(y)}", "Dh(Pk(x), y)", false],
    ["{Pk(x), y}", "Dh(Pk(y), x)", true],
    ["{y}", "Dh(Pk(x), y)", false],
    ["{Pk(x)}", "Dh(Pk(x), x)", false],
    ["{Pk(x)}", "Dh(Pk(Nil), x)", true],
    ['{InFull(Tuple(<<Short("m"), k>>))}', "m", true],
  ])("from %s, %s can be built: %s", (known, term, expected) => {
    expect(valueIn(terms, `CanBuild(OpenAll(${known}), ${term})`)).toBe(expected ? "TRUE" : "FALSE");
  });

  test.each([
    "Equivalent(Dh(Pk(x), y), {k, Dh(Pk(y), x)})",
    "~Equivalent(Dh(Pk(x), y), {Dh(Pk(x), k)})",
    'Equivalent(Hash(<<Short("m")>>), {Hash(<<Enc(k, m)>>)})',
    "IsFresh(Kdf(k, Dh(Pk(k), y), Nil))",
    'IsFresh(Short("m"))',
    '~IsFresh(Sign(SecretKey("Bob"), Tuple(<<k, Nil>>)))',
  ])("%s", (formula) => {
    expect(valueIn(terms, formula)).toBe("TRUE");
  });
});

describe("sessions", () => {
  /** Alice signs an order, and each of Bob's runs accepts one. */
  const orders = (guard = "TRUE", more = "") => `EXTENDS Attacker
Bobs == {"b1", "b2"}
Order(n) == [n |-> n, signature |-> Sign(SecretKey("Alice"), n)]
Init == Start(Scenario({"a"}, "Bob") @@ Scenario({"m"}, Mallory) @@ Scenario(Bobs, "Alice"), {})
Write(a) == phase = 0 /\\ At(a, "start") /\\ ReceiveNothing /\\ Send(a, Order(Fresh("n", a))) /\\ Goto(a, "done", <<>>)
Read(b, n) == phase = 0 /\\ At(b, "start") /\\ ${guard} /\\ Receive(b, Order(n)) /\\ SendNothing /\\ Goto(b, "done", [n |-> n])
Next == Write("a") \\/ (\\E b \\in Bobs, n \\in Nonces("n", {"a"}) : Read(b, n)) ${more}
Once == \\A b \\in Bobs : At(b, "done") => Authentic(b, "signature", {"a"}, Bobs)
Sent == \\A b \\in Bobs : At(b, "done") => Authentic(b, "signature", {"a"}, {b})
KeySecret == Confidential(SecretKey("Alice"))
Claimants == Honest({"a", "m"}) = {"a"}`;
  const LATE = '\\/ (phase = 0 /\\ NextPhase({SecretKey("Alice")}))';
  const EARLY = '\\/ Leak({SecretKey("Alice")})';

  test.each([
    ["a replay breaks injective authentication", orders(), "Once", "invariant Once"],
    ["but not the weaker kind", orders(), "Sent Claimants", "ok 5"],
    ["a passive attacker replays nothing", orders(), "Once CONSTANT Active = FALSE", "ok 4"],
    ["a leak lets the attacker forge", orders("TRUE", EARLY), "Sent", "invariant Sent"],
    ["but not a guarded value", orders('Guarded("n", n, {"a"})', EARLY), "Sent", "ok 10"],
    ["nor for an earlier phase", orders("TRUE", LATE), "Sent", "ok 10"],
    ["in which it is known all the same", orders("TRUE", LATE), "KeySecret", "invariant KeySecret"],
    ["Short without Expand is no pass", orders('AttackerHas(Short("k"))'), "Sent", "assert"],
    ["a misspelt name is no pass", orders().replace('"signature", {"a"}, Bobs', '"sig", {"a"}, Bobs'), "Once", "error"],
    ["a name that is sent twice is not lost", orders().replace('Goto(a, "done"', 'Goto(a, "start"'), "Sent", "assert"],
  ])("%s", async (_, body, invariants, expected) => {
    const cfg = `INIT Init NEXT Next CHECK_DEADLOCK FALSE INVARIANTS ${invariants}`;
    expect(summary(await checkText(body, cfg, { modules }))).toBe(expected);
  });
});

test("the manual's handshake has the verdicts that the manual shows", async () => {
  const manual = readFileSync("docs/guide/attacker.md", "utf8");
  const spec = { text: manual.match(/```tla\n([^`]*)```/)[1], file: "Handshake.tla" };
  const { claims, witnesses } = await check({ spec, all: true, reach: ["HonestRunsFinish"] });
  const shown = [...manual.matchAll(/^invariant (\w+) +(\w+)/gm)];
  expect(claims).toMatchObject(shown.map(([, name, verdict]) => ({ name, holds: verdict === "holds" })));
  expect(witnesses[0].trace.states).toHaveLength(4);
});
