---------------------------- MODULE KeyTransport ----------------------------
(***************************************************************************)
(* What Diffie-Hellman improves on: a key under Bob's public key has no    *)
(* forward secrecy.                                                        *)
(*                                                                         *)
(*   1. Alice -> Bob    k for Bob, and the secret m sealed under k         *)
(***************************************************************************)
EXTENDS Attacker

CONSTANTS
  Alices, Bobs, \* the runs of each role
  KeyLeaks      \* whether Bob's secret key leaks in phase 1

Message(k, m) == [wrapped |-> PEnc(PublicKey("Bob"), k), c |-> Enc(k, m)]

Init == Start(Scenario(Alices, "Bob") @@ Scenario(Bobs, "anyone"), {})

Write(a) ==
  /\ phase = 0 /\ At(a, "start")
  /\ ReceiveNothing
  /\ Send(a, Message(Fresh("k", a), Fresh("m", a)))
  /\ Goto(a, "done", <<>>)

Read(b, k, m) ==
  /\ phase = 0 /\ At(b, "start")
  /\ Receive(b, Message(k, m))
  /\ SendNothing
  /\ Goto(b, "done", [m |-> m])

LeakLater ==
  /\ phase = 0
  /\ NextPhase(IF KeyLeaks THEN {SecretKey("Bob")} ELSE {})

Next ==
  \/ \E a \in Alices : Write(a)
  \/ \E b \in Bobs, k \in Nonces("k", Alices), m \in Nonces("m", Alices) : Read(b, k, m)
  \/ LeakLater

Spec == Init /\ [][Next]_attackerVars

-----------------------------------------------------------------------------
MSecret == \A a \in Alices : Confidential(Fresh("m", a))

\* For --reach.
HonestRunsFinish == \E a \in Alices, b \in Bobs : At(b, "done") /\ memory[b].m = Fresh("m", a)
=============================================================================
