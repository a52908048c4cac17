/** One input of each kind of failure, with TLC's exit status and the line that names it. */
const spec = (more = "") => `---- MODULE M ----
EXTENDS Naturals, Sequences, TLC
VARIABLES x, seen
Init == x = 0 /\\ seen = {}
Inc(k) == x < 2 /\\ x' = x + k /\\ seen' = seen \\cup {x}
Next == \\E k \\in {1} : Inc(k)
Round == Next \\/ (x = 2 /\\ x' = 0 /\\ seen' = {})
Spec == Init /\\ [][Round]_<<x, seen>> /\\ WF_x(Round)
${more}
====
`;

export const FAILURES = {
  none: [spec(), "SPECIFICATION Spec", 0, "4 states generated, 3 distinct states found, 0 states left on queue."],
  assumption: [
    spec("ASSUME 1 = 2"),
    "SPECIFICATION Spec",
    10,
    "Error: Assumption line 9, col 8 to line 9, col 12 of module M is false.",
  ],
  deadlock: [spec(), "INIT Init NEXT Next", 11, "Error: Deadlock reached."],
  invariant: [
    spec("P == x < 2"),
    "SPECIFICATION Spec INVARIANT P",
    12,
    "State 3: <Inc(1) line 5, col 11 to line 5, col 54 of module M>",
  ],
  initial: [
    spec("P == x > 0"),
    "SPECIFICATION Spec INVARIANT P",
    12,
    "Error: Invariant P is violated by the initial state:",
  ],
  action: [spec("P == [][x' > x]_x"), "SPECIFICATION Spec PROPERTY P", 13, "Error: Action property P is violated."],
  liveness: [
    spec("P == <>[](x = 1)"),
    "SPECIFICATION Spec PROPERTY P",
    13,
    "Error: Temporal properties were violated.",
  ],
  assert: [
    spec('A == Assert(x < 1, "no") /\\ Next'),
    "INIT Init NEXT A",
    14,
    "Error: The behavior up to this point is:",
  ],
  evaluation: [
    spec("A == x' = <<1>>[x + 1] /\\ UNCHANGED seen"),
    "INIT Init NEXT A",
    75,
    "Error: The behavior up to this point is:",
  ],
  incomplete: [spec("A == x' = x"), "INIT Init NEXT A", 75, "Error: The behavior up to this point is:"],
  "invariant without a value": [spec("P == <<TRUE>>[x + 1]"), "SPECIFICATION Spec INVARIANT P", 76, "/\\ seen = {0}"],
  syntax: [spec("P == ("), "SPECIFICATION Spec", 150, "Error: Parsing or semantic analysis failed."],
  name: [spec("P == y"), "SPECIFICATION Spec", 150, "Error: Parsing or semantic analysis failed."],
  "name in the cfg": [spec(), "INIT Start NEXT Next", 151, "Starting"],
  constant: [spec("CONSTANT N"), "SPECIFICATION Spec", 151, "Starting"],
};
