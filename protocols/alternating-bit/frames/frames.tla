------------------------------- MODULE Frames -------------------------------
(***************************************************************************)
(* The alternating bit protocol as in "Automated Channel Fault Analysis    *)
(* with Tofu". A frame is only its bit, and the one property is that the   *)
(* two ends come to hold the same frame.                                   *)
(***************************************************************************)
EXTENDS Naturals, Sequences

CONSTANT Capacity

VARIABLES AtoB, BtoA,        \* frames from the sender A, and acknowledgements from B
          atA, atB,          \* where each is in its program
          bitA, bitB,
          frameA, frameB     \* the frame that each holds

sender   == <<atA, bitA, frameA>>
receiver == <<atB, bitB, frameB>>
vars     == <<AtoB, BtoA, sender, receiver>>

NoFrame == 2

Init ==
    /\ AtoB = <<>> /\ atA = "prepare" /\ bitA = 0 /\ frameA = NoFrame
    /\ BtoA = <<>> /\ atB = "idle"    /\ bitB = 0 /\ frameB = NoFrame

Prepare ==
    /\ atA = "prepare"
    /\ atA' = "send"
    /\ frameA' = bitA
    /\ UNCHANGED <<AtoB, BtoA, bitA, receiver>>

\* There is no timer: A may repeat its frame whenever there is room.
Send ==
    /\ atA \in {"send", "wait"}
    /\ Len(AtoB) < Capacity
    /\ atA' = "wait"
    /\ AtoB' = Append(AtoB, frameA)
    /\ UNCHANGED <<BtoA, bitA, frameA, receiver>>

ReceiveAck ==
    /\ atA = "wait"
    /\ BtoA # <<>>
    /\ BtoA' = Tail(BtoA)
    /\ IF Head(BtoA) = bitA
       THEN atA' = "prepare" /\ bitA' = 1 - bitA
       ELSE UNCHANGED <<atA, bitA>>
    /\ UNCHANGED <<AtoB, frameA, receiver>>

Receive ==
    /\ atB = "idle"
    /\ AtoB # <<>>
    /\ atB' = "ack"
    /\ AtoB' = Tail(AtoB)
    /\ frameB' = Head(AtoB)
    /\ bitB' = IF Head(AtoB) = bitB THEN 1 - bitB ELSE bitB
    /\ UNCHANGED <<BtoA, sender>>

Acknowledge ==
    /\ atB = "ack"
    /\ Len(BtoA) < Capacity
    /\ atB' = "idle"
    /\ BtoA' = Append(BtoA, frameB)
    /\ UNCHANGED <<AtoB, sender, bitB, frameB>>

Next == Prepare \/ Send \/ ReceiveAck \/ Receive \/ Acknowledge

Spec == Init /\ [][Next]_vars /\ WF_vars(Next)

-----------------------------------------------------------------------------
FramesAgree == frameA # frameB ~> frameA = frameB
=============================================================================
