/** Small protocols with holes, written as engineers write them: with ghosts, bounds and messages. */
import { loadSketch } from "../../src/sketch/load.js";
import { loadModules } from "../../src/tla/semantics/modules.js";
import { parseConfig } from "../../src/tla/syntax/config/parse.js";

const moduleOf = (body) => `---- MODULE Spec ----\nEXTENDS Naturals, Sequences, FiniteSets\n${body}\n====\n`;

/** A cache that takes versioned values from a network that reorders them. */
export function cache({ guard = "MayApply", update = "m.ver", declare = "MayApply", below = "", notes = {} } = {}) {
  const spec = moduleOf(`CONSTANTS Cache, MaxVer ${notes.MaxVer ?? ""}
${declare && `CONSTANTS ${declare}`}
VARIABLES latest, ${notes.latest ?? ""}
          have, net,
          applied ${notes.applied ?? ""}
Init == latest = 0 /\\ have = [c \\in Cache |-> 0] /\\ net = {} /\\ applied = [c \\in Cache |-> <<>>]
Publish == /\\ latest < MaxVer /\\ latest' = latest + 1
           /\\ net' = net \\cup {[to |-> c, ver |-> latest + 1] : c \\in Cache} /\\ UNCHANGED <<have, applied>>
Apply(c, m) == /\\ m.to = c /\\ ${guard}
               /\\ have' = [have EXCEPT ![c] = ${update}]
               /\\ applied' = [applied EXCEPT ![c] = Append(@, m.ver)]
               /\\ net' = net \\ {m} /\\ UNCHANGED latest
Lose(m) == net' = net \\ {m} /\\ UNCHANGED <<latest, have, applied>>
Next == Publish \\/ \\E m \\in net : Lose(m) \\/ \\E c \\in Cache : Apply(c, m)
Rising == \\A c \\in Cache : \\A i, j \\in DOMAIN applied[c] : i < j => applied[c][i] < applied[c][j]
${below}`);
  return {
    spec,
    config: "INIT Init NEXT Next CONSTANTS Cache = {c1, c2} MaxVer = 3 INVARIANT Rising CHECK_DEADLOCK FALSE",
  };
}

/** Nodes vote once, and a candidate wins when it has enough votes. */
export function ballot(guard = "HasWon") {
  const spec = moduleOf(`CONSTANTS Node, HasWon
VARIABLES voted, votes, winners
Init == voted = [n \\in Node |-> FALSE] /\\ votes = [n \\in Node |-> {}] /\\ winners = {}
Vote(n, c) == /\\ ~voted[n] /\\ voted' = [voted EXCEPT ![n] = TRUE]
              /\\ votes' = [votes EXCEPT ![c] = @ \\cup {n}] /\\ UNCHANGED winners
Win(c) == ${guard} /\\ winners' = winners \\cup {c} /\\ UNCHANGED <<voted, votes>>
Next == \\E n \\in Node : Win(n) \\/ \\E c \\in Node : Vote(n, c)
OneWinner == Cardinality(winners) <= 1`);
  return { spec, config: "INIT Init NEXT Next CONSTANTS Node = {a, b, c} INVARIANT OneWinner CHECK_DEADLOCK FALSE" };
}

/** Two processes with flags in shared memory. No process can enter safely by its own state alone. */
export const FLAGS = {
  spec: moduleOf(`CONSTANTS Proc, MayEnter
VARIABLE pc
Init == pc = [p \\in Proc |-> "idle"]
Ask(p) == pc[p] = "idle" /\\ pc' = [pc EXCEPT ![p] = "wait"]
Enter(p) == pc[p] = "wait" /\\ MayEnter /\\ pc' = [pc EXCEPT ![p] = "in"]
Leave(p) == pc[p] = "in" /\\ pc' = [pc EXCEPT ![p] = "idle"]
Next == \\E p \\in Proc : Ask(p) \\/ Enter(p) \\/ Leave(p)
Exclusion == \\A p, q \\in Proc : pc[p] = "in" /\\ pc[q] = "in" => p = q`),
  config: "INIT Init NEXT Next CONSTANTS Proc = {p1, p2} INVARIANT Exclusion CHECK_DEADLOCK FALSE",
};

export const inputsOf = ({ spec, config }) => ({ spec: { text: spec }, config: { text: config } });

export function sketchOf({ spec, config }, roles = {}) {
  const modules = loadModules({ file: "Spec.tla", text: spec });
  return loadSketch({ modules, config: parseConfig({ file: "Spec.cfg", text: config }), roles });
}
