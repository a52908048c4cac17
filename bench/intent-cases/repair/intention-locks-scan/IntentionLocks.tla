---- MODULE IntentionLocks ----
\* Locking at two granularities. A transaction locks the whole table (S, X), or announces on the
\* table (IS, IX) that it will lock single rows. Locks are held until the transaction ends.
EXTENDS FiniteSets
CONSTANTS Txns, Rows
VARIABLES tableLock, rowLock, hasRead, hasWritten
vars == <<tableLock, rowLock, hasRead, hasWritten>>

Init == /\ tableLock = [t \in Txns |-> "none"]
        /\ rowLock = [t \in Txns |-> [r \in Rows |-> "none"]]
        /\ hasRead = [t \in Txns |-> {}]
        /\ hasWritten = [t \in Txns |-> {}]

LockTable(t, mode) ==
  /\ tableLock[t] = "none"
  /\ \A u \in Txns \ {t} :
       CASE mode = "IS" -> tableLock[u] # "X"
         [] mode = "IX" -> tableLock[u] \notin {"S", "X"}
         [] mode = "S"  -> tableLock[u] # "X"
         [] mode = "X"  -> tableLock[u] = "none"
  /\ tableLock' = [tableLock EXCEPT ![t] = mode]
  /\ UNCHANGED <<rowLock, hasRead, hasWritten>>

ShareRow(t, r) ==
  /\ tableLock[t] \in {"IS", "IX"} /\ rowLock[t][r] = "none"
  /\ \A u \in Txns \ {t} : rowLock[u][r] # "X"
  /\ rowLock' = [rowLock EXCEPT ![t][r] = "S"]
  /\ UNCHANGED <<tableLock, hasRead, hasWritten>>

OwnRow(t, r) ==
  /\ tableLock[t] = "IX" /\ rowLock[t][r] # "X"
  /\ \A u \in Txns \ {t} : rowLock[u][r] = "none"
  /\ rowLock' = [rowLock EXCEPT ![t][r] = "X"]
  /\ UNCHANGED <<tableLock, hasRead, hasWritten>>

Read(t, r) ==
  /\ tableLock[t] \in {"S", "X"} \/ rowLock[t][r] # "none"
  /\ hasRead' = [hasRead EXCEPT ![t] = @ \cup {r}]
  /\ UNCHANGED <<tableLock, rowLock, hasWritten>>

Write(t, r) ==
  /\ tableLock[t] = "X" \/ rowLock[t][r] = "X"
  /\ hasWritten' = [hasWritten EXCEPT ![t] = @ \cup {r}]
  /\ UNCHANGED <<tableLock, rowLock, hasRead>>

End(t) ==
  /\ tableLock[t] # "none"
  /\ tableLock' = [tableLock EXCEPT ![t] = "none"]
  /\ rowLock' = [rowLock EXCEPT ![t] = [r \in Rows |-> "none"]]
  /\ hasRead' = [hasRead EXCEPT ![t] = {}]
  /\ hasWritten' = [hasWritten EXCEPT ![t] = {}]

Next == \E t \in Txns : \/ \E mode \in {"IS", "IX", "S", "X"} : LockTable(t, mode)
                        \/ \E r \in Rows : ShareRow(t, r) \/ OwnRow(t, r) \/ Read(t, r) \/ Write(t, r)
                        \/ End(t)
Spec == Init /\ [][Next]_vars

Isolated == \A t, u \in Txns : t # u => hasWritten[t] \cap (hasRead[u] \cup hasWritten[u]) = {}
====
