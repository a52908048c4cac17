---- MODULE Partition ----
(***************************************************************************)
(* One partition of a Kafka-style log. Followers pull from the leader, who *)
(* learns their positions from their fetches. Slow followers are dropped   *)
(* from the in-sync set and may come back. Consumers see the log up to the *)
(* high watermark. Any in-sync replica may be made leader; the others then *)
(* cut their logs back to its length. A log is modelled by its length.     *)
(***************************************************************************)
EXTENDS Naturals
CONSTANTS Watermark, CaughtUp
CONSTANTS Broker, MaxRecords, MaxEpoch
VARIABLES leader, epoch, isr, logEnd, fetched, hwm
vars == <<leader, epoch, isr, logEnd, fetched, hwm>>
SetMin(S) == CHOOSE x \in S : \A y \in S : x <= y
SetMax(S) == CHOOSE x \in S : \A y \in S : x >= y

Init == /\ leader \in Broker /\ epoch = 0 /\ isr = Broker /\ hwm = 0
        /\ logEnd = [b \in Broker |-> 0]
        /\ fetched = [b \in Broker |-> 0]

Produce ==
  /\ logEnd[leader] < MaxRecords
  /\ logEnd' = [logEnd EXCEPT ![leader] = @ + 1]
  /\ fetched' = [fetched EXCEPT ![leader] = logEnd[leader] + 1]
  /\ UNCHANGED <<leader, epoch, isr, hwm>>

Replicate(f) ==
  /\ logEnd[f] < logEnd[leader]
  /\ logEnd' = [logEnd EXCEPT ![f] = @ + 1]
  /\ UNCHANGED <<leader, epoch, isr, fetched, hwm>>

FetchArrives(f) ==
  /\ fetched[f] < logEnd[f]
  /\ fetched' = [fetched EXCEPT ![f] = logEnd[f]]
  /\ UNCHANGED <<leader, epoch, isr, logEnd, hwm>>

AdvanceWatermark ==
  /\ LET mark == Watermark IN mark > hwm /\ hwm' = mark
  /\ UNCHANGED <<leader, epoch, isr, logEnd, fetched>>

Shrink(f) ==
  /\ f \in isr \ {leader}
  /\ fetched[f] < logEnd[leader]
  /\ isr' = isr \ {f}
  /\ UNCHANGED <<leader, epoch, logEnd, fetched, hwm>>

Expand(f) ==
  /\ f \notin isr
  /\ CaughtUp
  /\ isr' = isr \cup {f}
  /\ UNCHANGED <<leader, epoch, logEnd, fetched, hwm>>

Failover(n) ==
  /\ epoch < MaxEpoch /\ n \in isr \ {leader}
  /\ leader' = n /\ epoch' = epoch + 1
  /\ isr' = isr \ {leader}
  /\ logEnd' = [b \in Broker |-> SetMin({logEnd[b], logEnd[n]})]
  /\ fetched' = [b \in Broker |-> IF b = n THEN logEnd[n] ELSE 0]
  /\ UNCHANGED hwm

Next == \/ Produce \/ AdvanceWatermark
        \/ \E b \in Broker : Replicate(b) \/ FetchArrives(b) \/ Shrink(b) \/ Expand(b) \/ Failover(b)
Spec == /\ Init /\ [][Next]_vars /\ WF_vars(AdvanceWatermark)
        /\ \A b \in Broker : WF_vars(Expand(b))
        /\ WF_vars(\E b \in Broker : FetchArrives(b)) /\ WF_vars(\E b \in Broker : Replicate(b))

VisibleIsNeverLost == hwm <= logEnd[leader]
Heals == <>[](isr = Broker /\ hwm = logEnd[leader])
====
