/** Specs, and the commands on them whose reports `report-pages.ts` opens. */
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../src/library/package-root.js";

/** Text that would be markup, or would turn the line around, if a page let it. */
export const MARKUP = "</script></template><img src=x onerror='document.title=1'>&amp;";

const moduleOf = (name: string, body: string) =>
  `---- MODULE ${name} ----\nEXTENDS Naturals, Sequences\n${body}\n====\n`;

const LOCK = String.raw`CONSTANT Node
VARIABLES pc, holders, waiting
vars == <<pc, holders, waiting>>
Init == pc = [n \in Node |-> "idle"] /\ holders = {} /\ waiting = <<>>
Ask(n) == /\ pc[n] = "idle"
          /\ pc' = [pc EXCEPT ![n] = "asking"]
          /\ waiting' = Append(waiting, n)
          /\ UNCHANGED holders
Enter(n) == /\ waiting # <<>>
            /\ Head(waiting) = n
            /\ pc' = [pc EXCEPT ![n] = "inside"]
            /\ holders' = holders \cup {n}
            /\ waiting' = Tail(waiting)
Leave(n) == /\ n \in holders
            /\ pc' = [pc EXCEPT ![n] = "idle"]
            /\ holders' = holders \ {n}
            /\ UNCHANGED waiting
Next == \E n \in Node : Ask(n) \/ Enter(n) \/ Leave(n)
Spec == Init /\ [][Next]_vars /\ WF_vars(Next)
Exclusive == \A m, n \in holders : m = n
Held == holders # {}
Bounded == Len(waiting) <= 3
Served == \A n \in Node : pc[n] = "inside" ~> pc[n] = "idle"`;

const WIRE = String.raw`VARIABLES wire, sent, got
vars == <<wire, sent, got>>
Send == sent < 3 /\ sent' = sent + 1 /\ wire' = Append(wire, sent + 1) /\ UNCHANGED got
Receive == wire # <<>> /\ got' = Head(wire) /\ wire' = Tail(wire) /\ UNCHANGED sent
Spec == wire = <<>> /\ sent = 0 /\ got = 0 /\ [][Send \/ Receive]_vars /\ WF_vars(Send) /\ WF_vars(Receive)
NotInvented == got <= sent
InOrder == [][got' >= got]_vars
Delivered == <>(got = 3)
Whole == sent = 2 /\ got = 0 => Len(wire) = 2`;

const LONG = String.raw`VARIABLES x, turns
Init == x = 0 /\ turns = [p \in 1..4 |-> 0]
Turn(p) == p = (x % 4) + 1 /\ x' = x + 1 /\ turns' = [turns EXCEPT ![p] = @ + 1]
Next == \E p \in 1..4 : Turn(p)
Small == x < 5000`;

const QUOTED = String.raw`VARIABLE x
Init == x = "${MARKUP}"
Next == x' = "\"${"\u202e"}"
Same == x = "${MARKUP}"`;

const RELAY = String.raw`CONSTANTS a, b
VARIABLES state, inbox, noted
Init == state = [n \in {a, b} |-> "idle"] /\ inbox = [n \in {a, b} |-> {}] /\ noted = FALSE
Put(from, to) == state[from] = "idle" /\ state' = [state EXCEPT ![from] = "sent"] /\ inbox' = [inbox EXCEPT ![to] = {from}] /\ UNCHANGED noted
Get(from, to) == from \in inbox[to] /\ state' = [state EXCEPT ![to] = "got"] /\ UNCHANGED <<inbox, noted>>
Note(n) == state[n] = "got" /\ noted' = TRUE /\ UNCHANGED <<state, inbox>>
Next == Put(a, b) \/ Get(a, b) \/ Note(b)
Quiet == ~noted`;

const NODES = "SPECIFICATION Spec CONSTANT Node = {n1, n2, n3}";

export const SAMPLE_FILES = {
  "Lock.tla": moduleOf("Lock", LOCK),
  "Lock.cfg": `${NODES} INVARIANT Exclusive`,
  "Live.cfg": `${NODES} PROPERTY Served`,
  "All.cfg": `${NODES} INVARIANTS Exclusive Bounded PROPERTY Served`,
  "Start.cfg": `${NODES} INVARIANT Held`,
  "Safe.cfg": `${NODES} INVARIANT Bounded`,
  "guard.json": JSON.stringify({ holes: { MayEnter: { at: { action: "Enter" } } } }),
  "enter.json": JSON.stringify({
    holes: {
      MayEnter: { at: { action: "Enter" }, grammar: { B: ["holders = {}", "Len(waiting) = 1", "B /\\ B", "~B"] } },
    },
  }),
  "Wire.tla": moduleOf("Wire", WIRE),
  "Wire.cfg": "SPECIFICATION Spec INVARIANT NotInvented PROPERTIES InOrder Delivered CHECK_DEADLOCK FALSE",
  "Relay.tla": moduleOf("Relay", RELAY),
  "Relay.cfg": "INIT Init NEXT Next CONSTANTS a = a b = b INVARIANT Quiet",
  "Nothing.cfg": "SPECIFICATION Spec CHECK_DEADLOCK FALSE",
  "Dropped.cfg": "SPECIFICATION Spec INVARIANT Whole CHECK_DEADLOCK FALSE",
  "Long.tla": moduleOf("Long", LONG),
  "Long.cfg": "INIT Init NEXT Next INVARIANT Small",
  "Endless.cfg": "INIT Init NEXT Next",
  "Quoted.tla": moduleOf("Quoted", QUOTED),
  "Quoted.cfg": "INIT Init NEXT Next INVARIANT Same",
  "Failing.tla": moduleOf("Failing", "VARIABLE s\nInit == s = <<1, 2>>\nNext == s' = Tail(s)"),
  "Failing.cfg": "INIT Init NEXT Next",
};

const sketch = (holes: string) => {
  const folder = join(PACKAGE_ROOT, "protocols", "lock-server");
  return ["synth", join(folder, "lock-server.tla"), "--holes", join(folder, `${holes}.holes.json`)];
};
const words = (line: string) => line.split(" ");

/** Each page's command, and how its headline starts. */
export const SAMPLES: Record<string, readonly [args: string[], headline: string]> = {
  invariant: [words("check Lock.tla"), "Invariant Exclusive is violated."],
  lasso: [words("check Lock.tla --config Live.cfg"), "Property Served is violated."],
  all: [words("check Lock.tla --config All.cfg --all"), "Invariant Exclusive is violated."],
  witness: [words("check Lock.tla --config Safe.cfg --reach holders=Node"), "No violation."],
  long: [words("check Long.tla"), "Invariant Small is violated."],
  quoted: [words("check Quoted.tla"), "Invariant Same is violated."],
  error: [words("check Failing.tla"), "Bad input."],
  limit: [words("check Long.tla --config Endless.cfg --timeout 0.5"), "Stopped."],
  solved: [sketch("599"), "Solved."],
  explained: [words("synth Lock.tla --holes enter.json --explain --solutions 2"), "Solved."],
  unrealizable: [[...sketch("unrealizable-no-free"), "--explain"], "Unrealizable."],
  grammar: [words("grammar Lock.tla --holes guard.json"), "Every hole has a grammar."],
  repair: [words("repair Lock.tla --solutions 2"), "Repair 1 with 1 edit."],
  unrepaired: [words("repair Lock.tla --config Start.cfg"), "No repair found."],
  attack: [words("faults Wire.tla --channel wire --fault replay --limit 1"), "Attack found."],
  dropped: [words("faults Wire.tla --config Dropped.cfg --channel wire --fault drop"), "Attack found."],
  lanes: [words("check Relay.tla"), "Invariant Quiet is violated."],
  nothing: [words("check Wire.tla --config Nothing.cfg"), "No violation."],
  disk: [
    ["faults", join(PACKAGE_ROOT, "protocols", "election", "election.tla"), "--fault", "restart"],
    "Must be on disk.",
  ],
  matrix: [words("faults Wire.tla --channel wire --limit 2"), "Attack found."],
  bench: [words("bench --filter peterson"), "5 of 5"],
};
