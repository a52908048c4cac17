---- MODULE WaitDie ----
\* Strict two-phase locking with timestamps to prevent deadlock. A transaction that finds
\* a row locked either blocks or rolls back; it keeps its timestamp when it starts over.
EXTENDS Naturals, FiniteSets
CONSTANTS Txn, Row, Nobody
VARIABLES state, born, owner, blockedOn, clock
vars == <<state, born, owner, blockedOn, clock>>

Init == /\ state = [t \in Txn |-> "new"]
        /\ born = [t \in Txn |-> 0]
        /\ owner = [r \in Row |-> Nobody]
        /\ blockedOn = [t \in Txn |-> Nobody]
        /\ clock = 0

Begin(t) ==
  /\ state[t] = "new"
  /\ clock' = clock + 1
  /\ born' = [born EXCEPT ![t] = clock + 1]
  /\ state' = [state EXCEPT ![t] = "active"]
  /\ UNCHANGED <<owner, blockedOn>>

Running(t) == state[t] = "active" /\ blockedOn[t] = Nobody

End(t, outcome) ==
  /\ state' = [state EXCEPT ![t] = outcome]
  /\ owner' = [r \in Row |-> IF owner[r] = t THEN Nobody ELSE owner[r]]
  /\ blockedOn' = [u \in Txn |-> IF blockedOn[u] = t THEN Nobody ELSE blockedOn[u]]
  /\ UNCHANGED <<born, clock>>

Lock(t, r) ==
  /\ Running(t) /\ owner[r] = Nobody
  /\ owner' = [owner EXCEPT ![r] = t]
  /\ UNCHANGED <<state, born, blockedOn, clock>>

Conflict(t, r) ==
  /\ Running(t) /\ owner[r] \notin {Nobody, t}
  /\ IF born[t] < born[owner[r]]
       THEN /\ blockedOn' = [blockedOn EXCEPT ![t] = owner[r]]
            /\ UNCHANGED <<state, born, owner, clock>>
       ELSE End(t, "rolledBack")

Retry(t) ==
  /\ state[t] = "rolledBack"
  /\ state' = [state EXCEPT ![t] = "active"]
  /\ UNCHANGED <<born, owner, blockedOn, clock>>

Commit(t) == Running(t) /\ End(t, "committed")

Next == \E t \in Txn : Begin(t) \/ Retry(t) \/ Commit(t) \/ \E r \in Row : Lock(t, r) \/ Conflict(t, r)
Spec == Init /\ [][Next]_vars

NoWaitCycle == \A S \in SUBSET Txn : S # {} => \E t \in S : blockedOn[t] \notin S
Unfinished == {t \in Txn : state[t] \in {"active", "rolledBack"}}
Eldest(t) == t \in Unfinished /\ \A u \in Unfinished : born[t] <= born[u]
EldestSurvives == [][\A t \in Txn : Eldest(t) /\ state[t] = "active" => state'[t] # "rolledBack"]_vars
====
