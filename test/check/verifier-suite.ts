import { expect, it } from "vitest";
import { asWritten } from "../../src/check/verifier.js";
import { resolveExpression } from "../../src/tla/semantics/expressions.js";
import { parseExpression } from "../../src/tla/syntax/parse/parse.js";
import { COUNTER, modelOf, SMALL_SPECS, summaryOf } from "./small-specs.js";

/** What every verifier must do. `make` gives one for a model. */
export function verifierSuite(make) {
  for (const { name, body, cfg, expected } of SMALL_SPECS) {
    it(name, async () => {
      const model = modelOf(body, cfg);
      expect(summaryOf(await make(model).verify(asWritten(model), {}), model)).toMatchObject(expected);
    });
  }

  it("finds a witness for each predicate that a state satisfies", async () => {
    const model = modelOf(COUNTER, "INIT Init NEXT Wrap CHECK_DEADLOCK TRUE");
    const reach = ["x # 0 /\\ x # 1", "x = 7"].map((text) =>
      resolveExpression(parseExpression({ source: { file: "", text }, start: 0, end: text.length }), model.spec.scope),
    );
    const { witnesses } = await make(model).verify(asWritten(model), { reach });
    expect(witnesses.map((trace) => trace?.steps.length)).toEqual([3, undefined]);
  });

  it("puts off a candidate whose states never end, with a path into them", async () => {
    const model = modelOf("VARIABLE x\nInit == x = 0\nNext == x' = x + 1", "INIT Init NEXT Next");
    const { status, trace } = await make(model).verify(asWritten(model), { effort: 0.05 });
    expect(status).toBe("undecided");
    expect(trace.steps.length).toBeGreaterThan(1);
  });
}
