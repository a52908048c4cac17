--------------------------- MODULE AlternatingBit ---------------------------
(***************************************************************************)
(* Carries the items 1..Items over a link that may lose messages. The      *)
(* sender repeats an item, with a bit, until that bit is acknowledged. The *)
(* receiver delivers an item only if it has the bit that it expects.       *)
(*                                                                         *)
(* The channels here are perfect. `scythe faults` makes them lossy.        *)
(***************************************************************************)
EXTENDS Naturals, Sequences

CONSTANTS Items, Capacity

VARIABLES data,          \* from the sender: records of an item and a bit
          acks,          \* from the receiver: bits
          current,       \* the item that the sender is sending
          senderBit,     \* the bit that it gives that item
          receiverBit,   \* the bit that the receiver expects
          delivered      \* the items that the receiver has passed on

vars == <<data, acks, current, senderBit, receiverBit, delivered>>

Init ==
    /\ data = <<>>
    /\ acks = <<>>
    /\ current = 1
    /\ senderBit = 0
    /\ receiverBit = 0
    /\ delivered = <<>>

Send ==
    /\ current <= Items
    /\ Len(data) < Capacity
    /\ data' = Append(data, [item |-> current, bit |-> senderBit])
    /\ UNCHANGED <<acks, current, senderBit, receiverBit, delivered>>

Advance(ack) ==
    /\ current' = current + 1
    /\ senderBit' = 1 - senderBit

ReceiveAck ==
    /\ acks # <<>>
    /\ acks' = Tail(acks)
    /\ IF Head(acks) = senderBit /\ current <= Items
       THEN Advance(Head(acks))
       ELSE UNCHANGED <<current, senderBit>>
    /\ UNCHANGED <<data, receiverBit, delivered>>

Deliver(m) ==
    /\ delivered' = Append(delivered, m.item)
    /\ receiverBit' = 1 - receiverBit

\* A repeat is acknowledged too, since the first acknowledgement may have been lost.
Receive ==
    /\ data # <<>>
    /\ Len(acks) < Capacity
    /\ data' = Tail(data)
    /\ LET m == Head(data)
       IN /\ acks' = Append(acks, m.bit)
          /\ IF m.bit = receiverBit
             THEN Deliver(m)
             ELSE UNCHANGED <<receiverBit, delivered>>
    /\ UNCHANGED <<current, senderBit>>

Next == Send \/ ReceiveAck \/ Receive

Spec == Init /\ [][Next]_vars /\ WF_vars(Send) /\ WF_vars(ReceiveAck) /\ WF_vars(Receive)

-----------------------------------------------------------------------------
OnceAndInOrder == \A i \in DOMAIN delivered : delivered[i] = i

AllDelivered == <>(Len(delivered) = Items /\ current > Items)
=============================================================================
