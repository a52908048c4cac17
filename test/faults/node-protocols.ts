/**
 * Protocols for node faults. `own` is the same protocol with fault actions written into it, as a user would: it has the
 * constants `Fault`, `Limit` and `Lost`, and its specification is `Faulty`.
 */
const moduleOf = (body) => `---- MODULE Spec ----\nEXTENDS Naturals, Sequences, FiniteSets\n${body}\n====\n`;

/** `Up(p)` and `Hears(p, q)` are TRUE in the plain protocol. */
function protocol({ variables, constants, body, processes, restart, next, fairness = "TRUE", claims, config }) {
  const head = `CONSTANTS ${constants}\nVARIABLES ${variables}\nvars == <<${variables}>>`;
  const plain = (text) => text.replace(/ \/\\ (Up|Hears)\([^()]*\)/g, "").replace(/Own\((\w+(\(\w\))?)\)/g, "$1");
  const spec = `${head}\nCrashed == {}\nMinority == {}\n${plain(`${body}\nNext == ${next}\nSpec == Init /\\ [][Next]_vars /\\ ${fairness}`)}\n${claims}`;
  const own = `${head}
CONSTANTS Fault, Limit, Lost
VARIABLES Crashed, Minority, used
faults == <<Crashed, Minority, used>>
Up(p) == p \\notin Crashed
Hears(p, q) == (p \\in Minority) <=> (q \\in Minority)
Own(A) == A /\\ UNCHANGED faults
${body}
Reset(name, now, start) == IF name \\in Lost THEN start ELSE now
All == ${processes}
Fail == /\\ used < Limit /\\ used' = used + 1
        /\\ \\/ Fault = "crash" /\\ \\E p \\in All \\ Crashed : Crashed' = Crashed \\cup {p} /\\ UNCHANGED <<vars, Minority>>
           \\/ Fault = "restart" /\\ UNCHANGED <<Crashed, Minority>> /\\ (${restart})
           \\/ /\\ Fault = "partition" /\\ Minority = {} /\\ UNCHANGED <<vars, Crashed>>
              /\\ Minority' \\in {s \\in SUBSET All : s # {} /\\ 2 * Cardinality(s) <= Cardinality(All)}
Mend == Minority # {} /\\ Minority' = {} /\\ UNCHANGED <<vars, Crashed, used>>
Next == ${next}
Faulty == Init /\\ Crashed = {} /\\ Minority = {} /\\ used = 0 /\\ [][Own(Next) \\/ Fail \\/ Mend]_<<vars, faults>> /\\ ${fairness}
${claims}`;
  return { spec: moduleOf(spec), own: moduleOf(own), config: `${config}\nCHECK_DEADLOCK FALSE\n` };
}

/** The coordinator has plain variables, one of which is a function of the nodes. Its messages name no sender. */
export const TWO_PHASE = protocol({
  constants: "RM",
  variables: "rm, tm, yes, msgs",
  body: `Init == rm = [r \\in RM |-> "working"] /\\ tm = "init" /\\ yes = [r \\in RM |-> FALSE] /\\ msgs = {}
Prepare(r) == rm[r] = "working" /\\ Up(r) /\\ rm' = [rm EXCEPT ![r] = "prepared"] /\\ msgs' = msgs \\cup {[type |-> "yes", rm |-> r]} /\\ UNCHANGED <<tm, yes>>
TMNote(r) == tm = "init" /\\ Up("TM") /\\ Hears("TM", r) /\\ [type |-> "yes", rm |-> r] \\in msgs /\\ yes' = [yes EXCEPT ![r] = TRUE] /\\ UNCHANGED <<rm, tm, msgs>>
TMCommit == tm = "init" /\\ Up("TM") /\\ (\\A r \\in RM : yes[r]) /\\ tm' = "done" /\\ msgs' = msgs \\cup {[type |-> "committed"]} /\\ UNCHANGED <<rm, yes>>
TMAbort == tm = "init" /\\ Up("TM") /\\ tm' = "done" /\\ msgs' = msgs \\cup {[type |-> "aborted"]} /\\ UNCHANGED <<rm, yes>>
Learn(r) == \\E m \\in msgs : m.type # "yes" /\\ Up(r) /\\ Hears(r, "TM") /\\ rm' = [rm EXCEPT ![r] = m.type] /\\ UNCHANGED <<tm, yes, msgs>>`,
  next: "TMCommit \\/ TMAbort \\/ \\E r \\in RM : Prepare(r) \\/ TMNote(r) \\/ Learn(r)",
  fairness: "WF_vars(Own(Next))",
  processes: 'RM \\cup {"TM"}',
  restart: `(\\E p \\in RM : rm' = Reset("rm", rm, [rm EXCEPT ![p] = "working"]) /\\ UNCHANGED <<tm, yes, msgs>>) \\/ (tm' = Reset("tm", tm, "init") /\\ yes' = Reset("yes", yes, [r \\in RM |-> FALSE]) /\\ UNCHANGED <<rm, msgs>>)`,
  claims: `Agree == \\A a, b \\in RM : ~(rm[a] = "committed" /\\ rm[b] = "aborted")
Decides == \\A r \\in RM : <>(r \\in Crashed \\/ rm[r] \\in {"committed", "aborted"})`,
  config: "CONSTANT RM = {r1, r2}\nINVARIANT Agree\nPROPERTY Decides",
});

/** Each node waits for a majority, which it counts in the set of messages. */
export const MAJORITY = protocol({
  constants: "Node",
  variables: "phase, msgs",
  body: `Init == phase = [n \\in Node |-> "new"] /\\ msgs = {}
Greet(n) == phase[n] = "new" /\\ Up(n) /\\ phase' = [phase EXCEPT ![n] = "waiting"] /\\ msgs' = msgs \\cup {[from |-> n]}
Heard(n) == {m \\in msgs : TRUE /\\ Hears(n, m.from)}
Finish(n) == phase[n] = "waiting" /\\ Up(n) /\\ 2 * Cardinality(Heard(n)) > Cardinality(Node) /\\ phase' = [phase EXCEPT ![n] = "done"] /\\ UNCHANGED msgs`,
  next: "\\E n \\in Node : Greet(n) \\/ Finish(n)",
  fairness: "\\A n \\in Node : WF_vars(Own(Greet(n))) /\\ WF_vars(Own(Finish(n)))",
  processes: "Node",
  restart: `\\E p \\in Node : phase' = Reset("phase", phase, [phase EXCEPT ![p] = "new"]) /\\ UNCHANGED msgs`,
  claims: `Majority == \\A n \\in Node : <>(phase[n] = "done" \\/ n \\in Crashed \\cup Minority)
Everyone == \\A n \\in Node : <>(phase[n] = "done" \\/ n \\in Crashed)`,
  config: "CONSTANT Node = {a, b, c}\nPROPERTY Majority Everyone",
});

/** A queue for each pair of nodes, which are numbers. Each action chooses its node itself. */
export const RING = protocol({
  constants: "N",
  variables: "has, link",
  body: `Node == 1..N
Init == has = [n \\in Node |-> n = 1] /\\ link = [n \\in Node |-> [k \\in Node |-> <<>>]]
Pass == \\E n \\in Node : has[n] /\\ Up(n) /\\ has' = [has EXCEPT ![n] = FALSE] /\\ link' = [link EXCEPT ![n][(n % N) + 1] = Append(@, "token")]
Take == N > 1 /\\ \\E n, k \\in Node : link[k][n] # <<>> /\\ Up(n) /\\ Hears(n, k) /\\ has' = [has EXCEPT ![n] = TRUE] /\\ link' = [link EXCEPT ![k][n] = Tail(@)]`,
  next: "Pass \\/ Take",
  fairness: "WF_vars(Own(Pass)) /\\ WF_vars(Own(Take))",
  processes: "Node",
  restart: `\\E p \\in Node : has' = Reset("has", has, [has EXCEPT ![p] = (p = 1)]) /\\ UNCHANGED link`,
  claims: "Mutex == Cardinality({n \\in Node : has[n]}) <= 1\nReturns == []<>(has[1] \\/ 1 \\in Crashed)",
  config: "CONSTANT N = 3\nINVARIANT Mutex\nPROPERTY Returns",
});

/** A bag of messages, whose receiver is one of their fields. A server that says no changes nothing of its own. */
export const LOCK = protocol({
  constants: "Client, Server",
  variables: "state, owner, net",
  body: `Init == state = [c \\in Client |-> "idle"] /\\ owner = [s \\in Server |-> {}] /\\ net = <<>>
With(bag, m) == [k \\in DOMAIN bag \\cup {m} |-> IF k = m THEN 1 ELSE bag[k]]
Without(bag, m) == [k \\in DOMAIN bag \\ {m} |-> bag[k]]
Ask(c, s) == state[c] = "idle" /\\ Up(c) /\\ state' = [state EXCEPT ![c] = "waiting"] /\\ net' = With(net, [type |-> "ask", src |-> c, dst |-> s]) /\\ UNCHANGED owner
Reply(m, type) == net' = With(Without(net, m), [type |-> type, src |-> m.dst, dst |-> m.src])
Grant == \\E m \\in DOMAIN net : m.type = "ask" /\\ Up(m.dst) /\\ Hears(m.dst, m.src) /\\ owner[m.dst] = {} /\\ owner' = [owner EXCEPT ![m.dst] = {m.src}] /\\ Reply(m, "yes") /\\ UNCHANGED state
Deny == \\E m \\in DOMAIN net : m.type = "ask" /\\ Up(m.dst) /\\ Hears(m.dst, m.src) /\\ owner[m.dst] # {} /\\ Reply(m, "no") /\\ UNCHANGED <<state, owner>>
Note(m) == m.type # "ask" /\\ Up(m.dst) /\\ Hears(m.dst, m.src) /\\ state' = [state EXCEPT ![m.dst] = m.type] /\\ net' = Without(net, m) /\\ UNCHANGED owner`,
  next: "Grant \\/ Deny \\/ (\\E c \\in Client, s \\in Server : Ask(c, s)) \\/ \\E m \\in DOMAIN net : Note(m)",
  fairness: "WF_vars(Own(Next))",
  processes: "Client \\cup Server",
  restart: `(\\E p \\in Client : state' = Reset("state", state, [state EXCEPT ![p] = "idle"]) /\\ UNCHANGED <<owner, net>>) \\/ (\\E p \\in Server : owner' = Reset("owner", owner, [owner EXCEPT ![p] = {}]) /\\ UNCHANGED <<state, net>>)`,
  claims: `Mutex == Cardinality({c \\in Client : state[c] = "yes"}) <= 1
Answered == \\A c \\in Client : <>(c \\in Crashed \\/ state[c] \\in {"yes", "no"})`,
  config: "CONSTANTS Client = {c1, c2} Server = {s}\nINVARIANT Mutex\nPROPERTY Answered",
});

/** Two processes with plain variables, and no set of nodes. The sender starts with either value. */
export const PIPE = protocol({
  constants: "Max",
  variables: "sent, mode, got, wire",
  body: `Init == sent = 0 /\\ mode \\in {1, 2} /\\ got = 0 /\\ wire = <<>>
SenderPut == sent < Max /\\ Up("Sender") /\\ sent' = sent + 1 /\\ wire' = Append(wire, sent + 1) /\\ UNCHANGED <<got, mode>>
SenderFlip == sent = 1 /\\ Up("Sender") /\\ mode' = 3 /\\ UNCHANGED <<sent, got, wire>>
ReceiverGet == wire # <<>> /\\ Up("Receiver") /\\ Hears("Receiver", "Sender") /\\ got' = (IF Head(wire) = got + 1 THEN got + 1 ELSE got) /\\ wire' = Tail(wire) /\\ UNCHANGED <<sent, mode>>
ReceiverEnd == got = Max /\\ Up("Receiver") /\\ got' = Max + 1 /\\ UNCHANGED <<sent, mode, wire>>`,
  next: "SenderPut \\/ SenderFlip \\/ ReceiverGet \\/ ReceiverEnd",
  fairness: "WF_vars(Own(SenderPut)) /\\ WF_vars(Own(ReceiverGet))",
  processes: '{"Sender", "Receiver"}',
  restart: `(sent' = Reset("sent", sent, 0) /\\ UNCHANGED <<mode, got, wire>>) \\/ (got' = Reset("got", got, 0) /\\ UNCHANGED <<sent, mode, wire>>)`,
  claims: "NotAhead == got <= sent + 1\nArrives == <>(got >= Max \\/ Crashed # {})",
  config: "CONSTANT Max = 2\nINVARIANT NotAhead\nPROPERTY Arrives",
});

/** What `synth` and `repair` answer differently under node faults. */
export const SEARCHES = {
  sketch: {
    spec: moduleOf(`CONSTANTS Node, Value, MayVote
VARIABLES voted, ballot
Init == voted = [n \\in Node |-> FALSE] /\\ ballot = [n \\in Node |-> {}]
Vote(n, v) == MayVote /\\ voted' = [voted EXCEPT ![n] = TRUE] /\\ ballot' = [ballot EXCEPT ![n] = @ \\cup {v}]
Next == \\E n \\in Node, v \\in Value : Vote(n, v)
Spec == Init /\\ [][Next]_<<voted, ballot>> /\\ WF_<<voted, ballot>>(Next)
Once == \\A n \\in Node : Cardinality(ballot[n]) <= 1
Votes == <>(\\A n \\in Node : ballot[n] # {})`),
    config: "CONSTANTS Node = {a, b} Value = {x, y}\nINVARIANT Once\nPROPERTY Votes\nCHECK_DEADLOCK FALSE\n",
    holes: JSON.stringify({ holes: { MayVote: { grammar: { G: ["~voted[n]", "ballot[n] = {}"] } } } }),
  },
  waiting: {
    spec: moduleOf(`CONSTANT Node
VARIABLES done, heard, msgs
vars == <<done, heard, msgs>>
Crashed == {}
Init == done = [n \\in Node |-> FALSE] /\\ heard = [n \\in Node |-> {}] /\\ msgs = {}
Greet(n) == ~done[n] /\\ msgs' = msgs \\cup {[from |-> n]} /\\ UNCHANGED <<done, heard>>
Hear(n, m) == ~done[n] /\\ heard' = [heard EXCEPT ![n] = @ \\cup {m.from}] /\\ UNCHANGED <<done, msgs>>
Finish(n) == Cardinality(heard[n]) >= 3 /\\ [from |-> n] \\in msgs /\\ done' = [done EXCEPT ![n] = TRUE] /\\ UNCHANGED <<heard, msgs>>
Next == \\E n \\in Node : Greet(n) \\/ Finish(n) \\/ \\E m \\in msgs : Hear(n, m)
Spec == Init /\\ [][Next]_vars /\\ WF_vars(Next)
Overlap == \\A a, b \\in Node : done[a] /\\ done[b] => heard[a] \\cap heard[b] # {}
Ends == \\A n \\in Node : <>(done[n] \\/ n \\in Crashed)`),
    config: "CONSTANT Node = {a, b, c}\nINVARIANT Overlap\nPROPERTY Ends\nCHECK_DEADLOCK FALSE\n",
  },
};

export const inputs = ({ spec, config }) => ({
  spec: { text: spec },
  config: { text: `SPECIFICATION Spec\n${config}` },
});
