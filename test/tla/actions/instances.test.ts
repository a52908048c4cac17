import { expect, test } from "vitest";
import { ActionNode } from "../../../src/tla/actions/action-tree.js";
import { instancesOf } from "../../../src/tla/actions/instances.js";
import { whole } from "../../../src/tla/model/closure.js";
import { modelOf } from "../../models.js";

function identitiesOf(definitions) {
  const model = modelOf(`EXTENDS Integers\nVARIABLE x\nInit == x = 0\n${definitions}`, "INIT Init NEXT Next");
  return instancesOf(new ActionNode(whole(model.behaviours.next), model.evaluator)).map(({ identity }) => identity);
}

test.each([
  ["Set(1, 2) \\/ Set(1, 1 + 1)", 1],
  ["Set(1, 2) \\/ Set(2, 1)", 2],
  ["Set(x, 1) \\/ Set(x + 1, 1)", 2],
  ["\\E i, j \\in 1..2 : LET n == x + i IN Set(n, n)", 2],
  ["\\E i, j \\in 1..2 : LET n == x + i IN Set(n, n + j)", 4],
])("%s has %i instances", (next, count) => {
  expect(identitiesOf(`Set(a, b) == x' = a - b\nNext == ${next}`)).toHaveLength(count);
});

test("the identity of an instance grows in step with a chain of LET definitions", () => {
  const links = Array.from({ length: 30 }, (_, i) => `a${i + 2} == IF x > 0 THEN a${i + 1} ELSE a${i}`);
  const [identity] = identitiesOf(`Next == LET a0 == x a1 == x ${links.join("\n")} IN x' = a31`);
  expect(identity.length).toBeLessThan(1000);
});
