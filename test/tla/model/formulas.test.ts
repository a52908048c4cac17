import { expect, test } from "vitest";
import { ALL_ROLES, CLAIM_ROLES, describeFormula, formulasOf } from "../../../src/tla/model/formulas.js";
import { expressionIn, modelOf } from "../../models.js";

const model = modelOf(
  `EXTENDS Naturals, TLC
CONSTANT S
VARIABLE x
ASSUME Some == S # {}
Next == x' = 1 - x
Spec == x = 0 /\\ [][Next]_x /\\ WF_x(Next)
Small == x < 2
Moves == x' # x
Prop == x = 0 /\\ [][Moves]_x /\\ []<>(x = 1)
Seen == [x |-> x]
Perms == Permutations(S)
Done == TRUE`,
  `CONSTANT S = {a, b} SPECIFICATION Spec INVARIANT Small PROPERTY Prop CONSTRAINT Small ACTION_CONSTRAINT Moves
VIEW Seen ALIAS Seen SYMMETRY Perms POSTCONDITION Done`,
);

test("a model that uses every keyword of the cfg has a formula in each role", () => {
  const formulas = formulasOf(model, ALL_ROLES, [expressionIn(model, "x = 1")]);
  expect(formulas.map(({ role }) => role)).toEqual(ALL_ROLES);
});

test("the conjuncts of a property bear its name", () => {
  expect(formulasOf(model, CLAIM_ROLES).map(describeFormula)).toEqual([
    "the invariant Small",
    ...Array(3).fill("the property Prop"),
  ]);
});
