---- MODULE Snapshot ----
(* Branches of a bank wire coins to each other over FIFO channels, while an *)
(* audit takes a Chandy-Lamport snapshot. Any branch may start the audit.   *)
EXTENDS Naturals, Sequences
CONSTANTS Branch, Opening, MaxWires
VARIABLES balance, chan, recorded, savedBalance, markerFrom, savedChan, wires
vars == <<balance, chan, recorded, savedBalance, markerFrom, savedChan, wires>>
Link == {l \in Branch \X Branch : l[1] # l[2]}
Marker == [type |-> "marker"]

RECURSIVE Sum(_, _)
Sum(f, S) == IF S = {} THEN 0 ELSE LET x == CHOOSE y \in S : TRUE IN f[x] + Sum(f, S \ {x})

Init == /\ balance = [b \in Branch |-> Opening]
        /\ chan = [l \in Link |-> <<>>]
        /\ recorded = [b \in Branch |-> FALSE]
        /\ savedBalance = [b \in Branch |-> 0]
        /\ markerFrom = [b \in Branch |-> {}]
        /\ savedChan = [l \in Link |-> 0]
        /\ wires = 0

Wire(src, dst) ==
  /\ wires < MaxWires
  /\ wires' = wires + 1
  /\ \E a \in 1..balance[src] :
       /\ balance' = [balance EXCEPT ![src] = @ - a]
       /\ chan' = [chan EXCEPT ![<<src, dst>>] = Append(@, [type |-> "wire", amount |-> a])]
  /\ UNCHANGED <<recorded, savedBalance, markerFrom, savedChan>>

Record(b, queues) ==
  /\ recorded' = [recorded EXCEPT ![b] = TRUE]
  /\ savedBalance' = [savedBalance EXCEPT ![b] = balance[b]]
  /\ chan' = [l \in Link |-> IF l[1] = b THEN Append(queues[l], Marker) ELSE queues[l]]

StartAudit(b) ==
  /\ \A c \in Branch : ~recorded[c]
  /\ Record(b, chan)
  /\ UNCHANGED <<balance, markerFrom, savedChan, wires>>

OnMarker(src, dst) ==
  /\ chan[<<src, dst>>] # <<>> /\ Head(chan[<<src, dst>>]).type = "marker"
  /\ markerFrom' = [markerFrom EXCEPT ![dst] = @ \cup {src}]
  /\ LET rest == [chan EXCEPT ![<<src, dst>>] = Tail(@)]
     IN IF recorded[dst] THEN chan' = rest /\ UNCHANGED <<recorded, savedBalance>>
                         ELSE Record(dst, rest)
  /\ UNCHANGED <<balance, savedChan, wires>>

OnWire(src, dst) ==
  /\ chan[<<src, dst>>] # <<>>
  /\ LET m == Head(chan[<<src, dst>>]) IN
       /\ m.type = "wire"
       /\ balance' = [balance EXCEPT ![dst] = @ + m.amount]
       /\ IF recorded[dst] /\ src \notin markerFrom[dst]
            THEN savedChan' = [savedChan EXCEPT ![<<src, dst>>] = @ + m.amount]
            ELSE UNCHANGED savedChan
  /\ chan' = [chan EXCEPT ![<<src, dst>>] = Tail(@)]
  /\ UNCHANGED <<recorded, savedBalance, markerFrom, wires>>

Next == \/ \E b \in Branch : StartAudit(b)
        \/ \E s \in Branch : \E d \in Branch \ {s} : Wire(s, d) \/ OnMarker(s, d) \/ OnWire(s, d)
Spec == Init /\ [][Next]_vars

AuditDone == \A b \in Branch : markerFrom[b] = Branch \ {b}
BooksBalance == AuditDone => Sum(savedBalance, Branch) + Sum(savedChan, Link) = Sum([b \in Branch |-> Opening], Branch)
====
