---- MODULE election ----
\* A leader election with terms and majorities, in the manner of Raft. No term may have two leaders.
EXTENDS Naturals, FiniteSets

CONSTANTS Server, MaxTerm, Nobody

VARIABLES
    term,     \* the latest term that each server has seen
    votedFor, \* whom it has voted for in that term
    role,
    votes,    \* the servers that have voted for a candidate
    msgs,
    elected   \* history: each term with its leaders

vars == <<term, votedFor, role, votes, msgs, elected>>

Init ==
    /\ term = [s \in Server |-> 0]
    /\ votedFor = [s \in Server |-> Nobody]
    /\ role = [s \in Server |-> "follower"]
    /\ votes = [s \in Server |-> {}]
    /\ msgs = {}
    /\ elected = {}

Stand(s) ==
    /\ role[s] # "leader"
    /\ term[s] < MaxTerm
    /\ term' = [term EXCEPT ![s] = @ + 1]
    /\ votedFor' = [votedFor EXCEPT ![s] = s]
    /\ role' = [role EXCEPT ![s] = "candidate"]
    /\ votes' = [votes EXCEPT ![s] = {s}]
    /\ msgs' = msgs \cup {[type |-> "ask", term |-> term[s] + 1, from |-> s]}
    /\ UNCHANGED elected

CatchUp(s, m) ==
    /\ m.type = "ask"
    /\ m.term > term[s]
    /\ term' = [term EXCEPT ![s] = m.term]
    /\ votedFor' = [votedFor EXCEPT ![s] = Nobody]
    /\ role' = [role EXCEPT ![s] = "follower"]
    /\ votes' = [votes EXCEPT ![s] = {}]
    /\ UNCHANGED <<msgs, elected>>

Vote(s, m) ==
    /\ m.type = "ask"
    /\ m.term = term[s]
    /\ votedFor[s] = Nobody
    /\ votedFor' = [votedFor EXCEPT ![s] = m.from]
    /\ msgs' = msgs \cup {[type |-> "vote", term |-> m.term, from |-> s, to |-> m.from]}
    /\ UNCHANGED <<term, role, votes, elected>>

Count(s, m) ==
    /\ m.type = "vote"
    /\ m.to = s
    /\ m.term = term[s]
    /\ role[s] = "candidate"
    /\ votes' = [votes EXCEPT ![s] = @ \cup {m.from}]
    /\ UNCHANGED <<term, votedFor, role, msgs, elected>>

Lead(s) ==
    /\ role[s] = "candidate"
    /\ 2 * Cardinality(votes[s]) > Cardinality(Server)
    /\ role' = [role EXCEPT ![s] = "leader"]
    /\ elected' = elected \cup {<<term[s], s>>}
    /\ UNCHANGED <<term, votedFor, votes, msgs>>

Next == \E s \in Server : Stand(s) \/ Lead(s) \/ \E m \in msgs : CatchUp(s, m) \/ Vote(s, m) \/ Count(s, m)

Spec == Init /\ [][Next]_vars

OneLeaderPerTerm == \A a, b \in elected : a[1] = b[1] => a[2] = b[2]
====
