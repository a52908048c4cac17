/** Small protocols to prove, each as the body of a module and a cfg. */
import { pose } from "../../src/prove/problem.js";
import { proveModel } from "../../src/prove/prove.js";
import { modelOf } from "../models.js";

export const cfgWith = (constants) => `INIT Init NEXT Next INVARIANT Safe CHECK_DEADLOCK FALSE CONSTANTS ${constants}`;
export const withModules = (body) => `EXTENDS Integers, FiniteSets, Sequences\n${body}`;

export const TOKEN = [
  withModules(`CONSTANT Node
VARIABLES holder, sent
Init == \\E n \\in Node : holder = {n} /\\ sent = {}
Pass(a, b) ==
  /\\ a \\in holder
  /\\ holder' = holder \\ {a}
  /\\ sent' = sent \\cup {b}
Take(b) ==
  /\\ b \\in sent
  /\\ sent' = sent \\ {b}
  /\\ holder' = holder \\cup {b}
Next == \\E a, b \\in Node : Pass(a, b) \\/ Take(b)
Safe == Cardinality(holder) <= 1`),
  cfgWith("Node = {n1, n2, n3}"),
];

export const election = (quorum, declared = "") =>
  withModules(`CONSTANT Node${declared}
VARIABLES votes, voted, leaders
Init == votes = [n \\in Node |-> {}] /\\ voted = {} /\\ leaders = {}
Vote(a, b) ==
  /\\ a \\notin voted
  /\\ voted' = voted \\cup {a}
  /\\ votes' = [votes EXCEPT ![b] = @ \\cup {a}]
  /\\ UNCHANGED leaders
Win(n) ==
  /\\ ${quorum}
  /\\ leaders' = leaders \\cup {n}
  /\\ UNCHANGED <<votes, voted>>
Next == \\E a, b \\in Node : Vote(a, b) \\/ Win(a)
Safe == \\A a, b \\in leaders : a = b`);

export const MAJORITY = [election("2 * Cardinality(votes[n]) > Cardinality(Node)"), cfgWith("Node = {n1, n2, n3}")];

export const TICKETS = [
  withModules(`CONSTANTS Node, Max
VARIABLES pc, ticket, drawn, served
Init == pc = [n \\in Node |-> "idle"] /\\ ticket = [n \\in Node |-> 0] /\\ drawn = 0 /\\ served = 0
Draw(n) ==
  /\\ pc[n] = "idle" /\\ drawn < Max
  /\\ ticket' = [ticket EXCEPT ![n] = drawn] /\\ drawn' = drawn + 1
  /\\ pc' = [pc EXCEPT ![n] = "waiting"] /\\ UNCHANGED served
Enter(n) ==
  /\\ pc[n] = "waiting"
  /\\ ticket[n] <= served
  /\\ pc' = [pc EXCEPT ![n] = "in"] /\\ UNCHANGED <<ticket, drawn, served>>
Leave(n) ==
  /\\ pc[n] = "in"
  /\\ served' = served + 1 /\\ pc' = [pc EXCEPT ![n] = "idle"] /\\ UNCHANGED <<ticket, drawn>>
Next == \\E n \\in Node : Draw(n) \\/ Enter(n) \\/ Leave(n)
Safe == \\A a, b \\in Node : pc[a] = "in" /\\ pc[b] = "in" => a = b`),
  `${cfgWith("Node = {n1, n2} Max = 3")}`,
];

export const QUEUE = [
  withModules(`CONSTANT Node
VARIABLES queue, pc
Init == queue = <<>> /\\ pc = [n \\in Node |-> "idle"]
Ask(n) == pc[n] = "idle" /\\ queue' = Append(queue, n) /\\ pc' = [pc EXCEPT ![n] = "waiting"]
Enter(n) ==
  /\\ pc[n] = "waiting"
  /\\ Head(queue) = n
  /\\ pc' = [pc EXCEPT ![n] = "in"] /\\ UNCHANGED queue
Leave(n) ==
  /\\ pc[n] = "in"
  /\\ queue' = Tail(queue) /\\ pc' = [pc EXCEPT ![n] = "idle"]
Next == \\E n \\in Node : Ask(n) \\/ Enter(n) \\/ Leave(n)
Safe == \\A a, b \\in Node : pc[a] = "in" /\\ pc[b] = "in" => a = b`),
  cfgWith("Node = {n1, n2}"),
];

export const posed = (body, cfg) => pose(modelOf(body, cfg));
export const outcomeOf = (body, cfg) => proveModel(modelOf(body, cfg), { poll() {}, checking() {} });
