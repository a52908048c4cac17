------------------------------ MODULE Consensus ------------------------------
(***************************************************************************)
(* Agreement on a value by a single election. Any node may canvass for     *)
(* votes, each node votes once, and a node with the votes of a quorum      *)
(* chooses the value. Quorums intersect, so at most one node wins. There   *)
(* is no second round, so a split vote chooses nothing.                    *)
(***************************************************************************)
EXTENDS TLC

CONSTANTS Node, Value, Quorum
ASSUME \A a, b \in Quorum : a \cap b # {}

VARIABLES asked,      \* every request ever sent, as <<candidate, voter>>
          requests,   \* those not yet answered or dismissed
          spent,      \* spent[n]: n has cast its vote
          ballots,    \* the votes cast, as <<voter, candidate>>
          backers,    \* backers[n]: the voters whose ballots n has counted
          elected,    \* elected[n]: n has won
          chosen      \* chosen[n]: the values that n has chosen, at most one

vars == <<asked, requests, spent, ballots, backers, elected, chosen>>

Init ==
    /\ asked = {}
    /\ requests = {}
    /\ spent = [n \in Node |-> FALSE]
    /\ ballots = {}
    /\ backers = [n \in Node |-> {}]
    /\ elected = [n \in Node |-> FALSE]
    /\ chosen = [n \in Node |-> {}]

\* n asks each voter once, and has one request open at a time.
Canvass(n, voter) ==
    /\ <<n, voter>> \notin asked
    /\ \A request \in requests : request[1] # n
    /\ asked' = asked \cup {<<n, voter>>}
    /\ requests' = requests \cup {<<n, voter>>}
    /\ UNCHANGED <<spent, ballots, backers, elected, chosen>>

Vote(n, candidate) ==
    /\ <<candidate, n>> \in requests
    /\ ~spent[n]
    /\ requests' = requests \ {<<candidate, n>>}
    /\ spent' = [spent EXCEPT ![n] = TRUE]
    /\ ballots' = ballots \cup {<<n, candidate>>}
    /\ UNCHANGED <<asked, backers, elected, chosen>>

\* Having voted, n throws away any request from the candidate.
Dismiss(n, candidate) ==
    /\ spent[n]
    /\ requests' = requests \ {<<candidate, n>>}
    /\ UNCHANGED <<asked, spent, ballots, backers, elected, chosen>>

Count(n, voter) ==
    /\ <<voter, n>> \in ballots
    /\ backers' = [backers EXCEPT ![n] = backers[n] \cup {voter}]
    /\ UNCHANGED <<asked, requests, spent, ballots, elected, chosen>>

Win(n, quorum) ==
    /\ quorum \subseteq backers[n]
    /\ elected' = [elected EXCEPT ![n] = TRUE]
    /\ UNCHANGED <<asked, requests, spent, ballots, backers, chosen>>

Choose(n, v) ==
    /\ elected[n]
    /\ chosen[n] = {}
    /\ chosen' = [chosen EXCEPT ![n] = chosen[n] \cup {v}]
    /\ UNCHANGED <<asked, requests, spent, ballots, backers, elected>>

Campaign == \E n, voter \in Node : Canvass(n, voter)

Election ==
    \/ \E n, candidate \in Node : Vote(n, candidate) \/ Dismiss(n, candidate)
    \/ \E n, voter \in Node : Count(n, voter)
    \/ \E n \in Node, quorum \in Quorum : Win(n, quorum)
    \/ \E n \in Node, v \in Value : Choose(n, v)

Next == Election \/ Campaign

Spec == Init /\ [][Next]_vars /\ SF_vars(Election) /\ WF_vars(Campaign)

-----------------------------------------------------------------------------
TypeOK ==
    /\ asked \cup requests \cup ballots \subseteq Node \X Node
    /\ spent \in [Node -> BOOLEAN]
    /\ backers \in [Node -> SUBSET Node]
    /\ elected \in [Node -> BOOLEAN]
    /\ chosen \in [Node -> SUBSET Value]

Agreement == \A m, n \in Node : \A v \in chosen[m], w \in chosen[n] : v = w

BackersWereAsked == \A n \in Node : \A voter \in backers[n] : <<n, voter>> \in asked

\* Every vote has been counted, and nobody's backers are a quorum.
Hung ==
    /\ \A voter \in Node : \E n \in Node : voter \in backers[n]
    /\ \A n \in Node : backers[n] \notin Quorum

ChoosesUnlessHung == <>(Hung \/ \E n \in Node : chosen[n] # {})

EveryoneVotes == <>(\A n \in Node : spent[n])

RequestsDrain == []<>(requests = {})

Symmetry == Permutations(Node) \cup Permutations(Value)
=============================================================================
