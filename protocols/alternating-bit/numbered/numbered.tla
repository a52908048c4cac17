------------------------------ MODULE Numbered ------------------------------
(***************************************************************************)
(* The alternating bit protocol with a number in place of the bit, and a   *)
(* receiver that has not caught up with that: it takes every message for   *)
(* new unless it repeats the last. That survives drops. The replay of an   *)
(* older message fools it, which `scythe repair` can mend.                 *)
(***************************************************************************)
EXTENDS Naturals, Sequences

CONSTANTS Items, Capacity

VARIABLES data,        \* from the sender: the numbers of items
          acks,        \* from the receiver: the same
          current,     \* the item that the sender is sending
          last,        \* the item that the receiver took last, or 0
          delivered    \* the items that the receiver has passed on

vars == <<data, acks, current, last, delivered>>

Init ==
    /\ data = <<>>
    /\ acks = <<>>
    /\ current = 1
    /\ last = 0
    /\ delivered = <<>>

Send ==
    /\ current <= Items
    /\ Len(data) < Capacity
    /\ data' = Append(data, current)
    /\ UNCHANGED <<acks, current, last, delivered>>

ReceiveAck ==
    /\ acks # <<>>
    /\ acks' = Tail(acks)
    /\ current' = IF Head(acks) = current THEN current + 1 ELSE current
    /\ UNCHANGED <<data, last, delivered>>

Receive ==
    /\ data # <<>>
    /\ Len(acks) < Capacity
    /\ data' = Tail(data)
    /\ acks' = Append(acks, Head(data))
    /\ IF Head(data) # last
       THEN last' = Head(data) /\ delivered' = Append(delivered, Head(data))
       ELSE UNCHANGED <<last, delivered>>
    /\ UNCHANGED current

Next == Send \/ ReceiveAck \/ Receive

\* Strong where an action needs room in a channel, which replays can fill again and again.
Spec == Init /\ [][Next]_vars /\ SF_vars(Send) /\ WF_vars(ReceiveAck) /\ SF_vars(Receive)

-----------------------------------------------------------------------------
OnceAndInOrder == \A i \in DOMAIN delivered : delivered[i] = i

AllDelivered == <>(Len(delivered) = Items /\ current > Items)
=============================================================================
