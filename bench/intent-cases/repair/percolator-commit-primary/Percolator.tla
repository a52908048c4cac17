---- MODULE Percolator ----
(***************************************************************************)
(* Percolator's client-driven transactions. Each one writes every key, and *)
(* chooses one as its primary. A step touches a single row. Anybody who    *)
(* meets a lock may take its owner for dead and clean up after it.         *)
(***************************************************************************)
EXTENDS Naturals
CONSTANTS Client, Key, NoLock
VARIABLES oracle, txn, lock, writes, rollbacks
vars == <<oracle, txn, lock, writes, rollbacks>>

Init == /\ oracle = 0
        /\ txn \in [Client -> [stage : {"new"}, startTs : {0}, commitTs : {0}, primary : Key, locked : {{}}]]
        /\ lock = [k \in Key |-> NoLock]
        /\ writes = [k \in Key |-> {}]
        /\ rollbacks = [k \in Key |-> {}]

LockOf(c) == [startTs |-> txn[c].startTs, primary |-> txn[c].primary]

Begin(c) ==
  /\ txn[c].stage = "new"
  /\ oracle' = oracle + 1
  /\ txn' = [txn EXCEPT ![c].stage = "prewrite", ![c].startTs = oracle + 1]
  /\ UNCHANGED <<lock, writes, rollbacks>>

Prewrite(c, k) ==
  /\ txn[c].stage = "prewrite" /\ k \notin txn[c].locked
  /\ k = txn[c].primary \/ txn[c].primary \in txn[c].locked
  /\ lock[k] = NoLock
  /\ \A w \in writes[k] : w.commitTs < txn[c].startTs
  /\ lock' = [lock EXCEPT ![k] = LockOf(c)]
  /\ txn' = [txn EXCEPT ![c].locked = @ \cup {k}]
  /\ UNCHANGED <<oracle, writes, rollbacks>>

GetCommitTs(c) ==
  /\ txn[c].stage = "prewrite" /\ txn[c].locked = Key
  /\ oracle' = oracle + 1
  /\ txn' = [txn EXCEPT ![c].stage = "commit", ![c].commitTs = oracle + 1]
  /\ UNCHANGED <<lock, writes, rollbacks>>

CommitPrimary(c) ==
  LET p == txn[c].primary IN
  /\ txn[c].stage = "commit"
  /\ writes' = [writes EXCEPT ![p] = @ \cup {[startTs |-> txn[c].startTs, commitTs |-> txn[c].commitTs]}]
  /\ lock' = [lock EXCEPT ![p] = NoLock]
  /\ txn' = [txn EXCEPT ![c].stage = "committed"]
  /\ UNCHANGED <<oracle, rollbacks>>

Abort(c) ==
  /\ txn[c].stage \in {"prewrite", "commit"}
  /\ txn' = [txn EXCEPT ![c].stage = "aborted"]
  /\ UNCHANGED <<oracle, lock, writes, rollbacks>>

RollForward(k) ==
  /\ lock[k] # NoLock
  /\ \E w \in writes[lock[k].primary] :
       /\ w.startTs = lock[k].startTs
       /\ writes' = [writes EXCEPT ![k] = @ \cup {w}]
  /\ lock' = [lock EXCEPT ![k] = NoLock]
  /\ UNCHANGED <<oracle, txn, rollbacks>>

RollBack(k) ==
  /\ lock[k] # NoLock
  /\ lock[k].primary = k \/ lock[k].startTs \in rollbacks[lock[k].primary]
  /\ rollbacks' = [rollbacks EXCEPT ![k] = @ \cup {lock[k].startTs}]
  /\ lock' = [lock EXCEPT ![k] = NoLock]
  /\ UNCHANGED <<oracle, txn, writes>>

Next == \/ \E c \in Client : Begin(c) \/ GetCommitTs(c) \/ CommitPrimary(c) \/ Abort(c) \/ \E k \in Key : Prewrite(c, k)
        \/ \E k \in Key : RollForward(k) \/ RollBack(k)
Spec == Init /\ [][Next]_vars

AllOrNothing ==
  \A c \in Client : txn[c].stage = "committed" =>
    \A k \in Key : lock[k] = LockOf(c) \/ \E w \in writes[k] : w.startTs = txn[c].startTs
OneOutcome == \A j, k \in Key : \A w \in writes[j] : w.startTs \notin rollbacks[k]
NoOverlap == \A k \in Key : \A v, w \in writes[k] : v = w \/ v.commitTs < w.startTs \/ w.commitTs < v.startTs
====
