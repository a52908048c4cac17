---- MODULE TimestampOrdering ----
\* Basic timestamp ordering. A transaction is its timestamp; one that comes too late is aborted.
\* Rolling back its earlier writes is the business of another layer.
EXTENDS Naturals, FiniteSets
CONSTANTS NumTxns, Key, MaxOps
Txn == 1..NumTxns
VARIABLES item, aborted, accesses, precedes
vars == <<item, aborted, accesses, precedes>>
Greater(a, b) == IF a > b THEN a ELSE b

Init == /\ item = [k \in Key |-> [rts |-> 0, wts |-> 0]]
        /\ aborted = {}
        /\ accesses = {}
        /\ precedes = {}

Rivals(t, k, kind) == {a.txn : a \in {b \in accesses : b.key = k /\ b.txn # t /\ "w" \in {b.kind, kind}}}

Log(t, k, kind) ==
  /\ accesses' = accesses \cup {[txn |-> t, key |-> k, kind |-> kind]}
  /\ precedes' = precedes \cup {<<u, t>> : u \in Rivals(t, k, kind)}
  /\ UNCHANGED aborted

Abort(t) == aborted' = aborted \cup {t} /\ UNCHANGED <<item, accesses, precedes>>

Read(t, k) ==
  IF t >= item[k].wts
    THEN /\ item' = [item EXCEPT ![k].rts = Greater(item[k].rts, t)]
         /\ Log(t, k, "r")
    ELSE Abort(t)

Write(t, k) ==
  IF t >= item[k].rts /\ t >= item[k].wts
    THEN /\ item' = [item EXCEPT ![k].wts = t]
         /\ Log(t, k, "w")
    ELSE Abort(t)

Next == \E t \in Txn \ aborted, k \in Key : Read(t, k) \/ Write(t, k)
Spec == Init /\ [][Next]_vars

FewOps == Cardinality(accesses) <= MaxOps
SerialInStampOrder == \A e \in precedes : e[1] < e[2]
AbortsHaveACause == \A t \in aborted : \E a \in accesses : a.txn > t
====
