----------------------------- MODULE LockServer -----------------------------
(***************************************************************************)
(* A server lends one lock to its clients. The lock goes round: from the   *)
(* server into a grant, to the client, into a release, and back. A client  *)
(* has at most one message of each kind under way, so each is a flag.      *)
(***************************************************************************)
CONSTANT Client

VARIABLES free,      \* whether the lock is with the server
          request,   \* request[n]: n has asked for the lock
          grant,     \* grant[n]: the lock is on its way to n
          holding,   \* holding[n]: n has the lock
          release    \* release[n]: the lock is on its way back from n

vars == <<free, request, grant, holding, release>>

Nobody == [n \in Client |-> FALSE]

Init ==
    /\ free = TRUE
    /\ request = Nobody
    /\ grant = Nobody
    /\ holding = Nobody
    /\ release = Nobody

\* A client may ask at any time, even while it has the lock.
Ask(n) ==
    /\ request' = [request EXCEPT ![n] = TRUE]
    /\ UNCHANGED <<free, grant, holding, release>>

\* The server answers a request.
Lend(n) ==
    /\ free
    /\ request[n]
    /\ free' = FALSE
    /\ request' = [request EXCEPT ![n] = FALSE]
    /\ grant' = [grant EXCEPT ![n] = TRUE]
    /\ UNCHANGED <<holding, release>>

Enter(n) ==
    /\ grant[n]
    /\ grant' = [grant EXCEPT ![n] = FALSE]
    /\ holding' = [holding EXCEPT ![n] = TRUE]
    /\ UNCHANGED <<free, request, release>>

Leave(n) ==
    /\ holding[n]
    /\ holding' = [holding EXCEPT ![n] = FALSE]
    /\ release' = [release EXCEPT ![n] = TRUE]
    /\ UNCHANGED <<free, request, grant>>

\* The server gets the lock back.
Reclaim(n) ==
    /\ release[n]
    /\ release' = [release EXCEPT ![n] = FALSE]
    /\ free' = TRUE
    /\ UNCHANGED <<request, grant, holding>>

StepFor(n) == Ask(n) \/ Lend(n) \/ Enter(n) \/ Leave(n) \/ Reclaim(n)

Next == \E n \in Client : StepFor(n)

\* The lock is free only now and then, so weak fairness would starve a client.
Spec == Init /\ [][Next]_vars /\ \A n \in Client : SF_vars(StepFor(n))

-----------------------------------------------------------------------------
TypeOK ==
    /\ free \in BOOLEAN
    /\ request \in [Client -> BOOLEAN]
    /\ grant \in [Client -> BOOLEAN]
    /\ holding \in [Client -> BOOLEAN]
    /\ release \in [Client -> BOOLEAN]

MutualExclusion == \A m, n \in Client : m # n => ~(holding[m] /\ holding[n])

RequestsAreServed == \A n \in Client : request[n] ~> holding[n]

\* Rules out a protocol in which nobody asks, or a request is never cleared.
RequestsComeAndGo == \A n \in Client : []<>request[n] /\ []<>(~request[n])
=============================================================================
