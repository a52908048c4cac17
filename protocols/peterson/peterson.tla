------------------------------ MODULE Peterson ------------------------------
(***************************************************************************)
(* Peterson's mutual exclusion for two processes that share memory. Each   *)
(* announces that it wants to enter, then lets the other go first. If both *)
(* want to enter, the one that deferred last waits.                        *)
(***************************************************************************)
EXTENDS FiniteSets

CONSTANT Process
ASSUME Cardinality(Process) = 2

VARIABLES line,      \* line[p]: where p is in its program
          wants,     \* wants[p]: p is trying to enter, or is inside
          favoured   \* who goes first when both want to

vars == <<line, wants, favoured>>

Init ==
    /\ line = [p \in Process |-> "idle"]
    /\ wants = [p \in Process |-> FALSE]
    /\ favoured \in Process

Start(p) ==
    /\ line[p] = "idle"
    /\ line' = [line EXCEPT ![p] = "announce"]
    /\ UNCHANGED <<wants, favoured>>

Announce(p) ==
    /\ line[p] = "announce"
    /\ line' = [line EXCEPT ![p] = "defer"]
    /\ wants' = [wants EXCEPT ![p] = TRUE]
    /\ UNCHANGED favoured

Defer(p, rival) ==
    /\ rival # p
    /\ line[p] = "defer"
    /\ line' = [line EXCEPT ![p] = "wait"]
    /\ favoured' = rival
    /\ UNCHANGED wants

Enter(p, rival) ==
    /\ rival # p
    /\ line[p] = "wait"
    /\ wants[rival] => favoured = p
    /\ line' = [line EXCEPT ![p] = "critical"]
    /\ UNCHANGED <<wants, favoured>>

Leave(p) ==
    /\ line[p] = "critical"
    /\ line' = [line EXCEPT ![p] = "withdraw"]
    /\ UNCHANGED <<wants, favoured>>

Withdraw(p) ==
    /\ line[p] = "withdraw"
    /\ line' = [line EXCEPT ![p] = "idle"]
    /\ wants' = [wants EXCEPT ![p] = FALSE]
    /\ UNCHANGED favoured

Alone(p) == Start(p) \/ Announce(p) \/ Leave(p) \/ Withdraw(p)

Against(p, rival) == Defer(p, rival) \/ Enter(p, rival)

Next ==
    \/ \E p \in Process : Alone(p)
    \/ \E p, rival \in Process : Against(p, rival)

Fairness ==
    /\ \A p \in Process : SF_vars(Alone(p))
    /\ \A p, rival \in Process : SF_vars(Against(p, rival))

Spec == Init /\ [][Next]_vars /\ Fairness

-----------------------------------------------------------------------------
TypeOK ==
    /\ line \in [Process -> {"idle", "announce", "defer", "wait", "critical", "withdraw"}]
    /\ wants \in [Process -> BOOLEAN]
    /\ favoured \in Process

Inside(p) == line[p] = "critical"

MutualExclusion == \A p, q \in Process : Inside(p) /\ Inside(q) => p = q

NoStarvation == \A p \in Process : []<>Inside(p)
=============================================================================
