---- MODULE Epochs ----
\* Epoch-based reclamation. A thread pins itself before it touches the shared structure.
\* An unlinked object waits in limbo, labelled with the epoch of its removal.
EXTENDS Naturals
CONSTANTS Thread, NumObjects, MaxEpoch
VARIABLES global, pinned, seen, root, holding, limbo, freed
vars == <<global, pinned, seen, root, holding, limbo, freed>>

Init == /\ global = 0 /\ root = 1 /\ limbo = {} /\ freed = {}
        /\ pinned = [t \in Thread |-> FALSE]
        /\ seen = [t \in Thread |-> 0]
        /\ holding = [t \in Thread |-> {}]

Pin(t) ==
  /\ ~pinned[t]
  /\ pinned' = [pinned EXCEPT ![t] = TRUE]
  /\ seen' = [seen EXCEPT ![t] = global]
  /\ UNCHANGED <<global, root, holding, limbo, freed>>

Deref(t) ==
  /\ pinned[t]
  /\ holding' = [holding EXCEPT ![t] = @ \cup {root}]
  /\ UNCHANGED <<global, pinned, seen, root, limbo, freed>>

Replace(t) ==
  /\ pinned[t] /\ root \in holding[t] /\ root < NumObjects
  /\ root' = root + 1
  /\ limbo' = limbo \cup {[obj |-> root, epoch |-> global]}
  /\ UNCHANGED <<global, pinned, seen, holding, freed>>

Unpin(t) ==
  /\ pinned[t]
  /\ pinned' = [pinned EXCEPT ![t] = FALSE]
  /\ seen' = [seen EXCEPT ![t] = 0]
  /\ holding' = [holding EXCEPT ![t] = {}]
  /\ UNCHANGED <<global, root, limbo, freed>>

Advance ==
  /\ \A t \in Thread : pinned[t] => seen[t] = global
  /\ global' = global + 1
  /\ UNCHANGED <<pinned, seen, root, holding, limbo, freed>>

Collect(g) ==
  /\ global >= g.epoch + 2
  /\ limbo' = limbo \ {g}
  /\ freed' = freed \cup {g.obj}
  /\ UNCHANGED <<global, pinned, seen, root, holding>>

Next == \/ \E t \in Thread : Pin(t) \/ Deref(t) \/ Replace(t) \/ Unpin(t)
        \/ \E g \in limbo : Collect(g)
        \/ Advance
Spec == Init /\ [][Next]_vars

EpochBound == global <= MaxEpoch
NoDanglingReference == \A t \in Thread : holding[t] \cap freed = {}
====
