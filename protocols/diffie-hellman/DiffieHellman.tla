---------------------------- MODULE DiffieHellman ----------------------------
(***************************************************************************)
(* A Diffie-Hellman exchange, and one message under the shared key. In     *)
(* brackets is what the signed protocol adds.                              *)
(*                                                                         *)
(*   1. Alice -> Bob    gx                                                 *)
(*   2. Bob -> Alice    gy       [Bob signs gx, gy and Alice's name]       *)
(*   3. Alice -> Bob    c        [Alice signs gx, gy and Bob's name]       *)
(*                                                                         *)
(* c is the secret m, sealed under the shared key.                         *)
(***************************************************************************)
EXTENDS Attacker

CONSTANTS
  Alices, Bobs, \* the runs of each role
  Signed,       \* whether messages 2 and 3 are signed
  Leaking       \* what the attacker is given, and when

ASSUME Leaking \in {"nothing", "signing keys in phase 0", "signing keys in phase 1", "x in phase 1"}

X(a) == Fresh("x", a)
Y(b) == Fresh("y", b)
M(a) == Fresh("m", a)
AnyShare == Shares("x", Alices) \cup Shares("y", Bobs)

Signature(signer, gx, gy, peer) ==
  IF Signed THEN Sign(SecretKey(signer), Tuple(<<gx, gy, Public(peer)>>)) ELSE Nil

Message2(gx, gy) == [gy |-> gy, bobSigns |-> Signature("Bob", gx, gy, "Alice")]

Message3(gx, gy, shared, m) ==
  [c          |-> Aead(Kdf(Nil, shared, Public("key")), Number(0), m, Nil),
   aliceSigns |-> Signature("Alice", gx, gy, "Bob")]

SigningKeys == {SecretKey("Alice"), SecretKey("Bob")}

Init ==
  Start(Scenario(Alices, "Bob") @@ Scenario(Bobs, "Alice"),
        IF Leaking = "signing keys in phase 0" THEN SigningKeys ELSE {})

Offer(a) ==
  /\ phase = 0 /\ At(a, "start")
  /\ ReceiveNothing
  /\ Send(a, [gx |-> Pk(X(a))])
  /\ Goto(a, "waiting", <<>>)

Answer(b, gx) ==
  /\ phase = 0 /\ At(b, "start")
  /\ Receive(b, [gx |-> gx])
  /\ Send(b, Message2(gx, Pk(Y(b))))
  /\ Goto(b, "waiting", <<>>)

Write(a, gy) ==
  /\ phase = 0 /\ At(a, "waiting")
  /\ Receive(a, Message2(Pk(X(a)), gy))
  /\ Send(a, Message3(Pk(X(a)), gy, Dh(gy, X(a)), M(a)))
  /\ Goto(a, "done", <<>>)

Read(b, m) ==
  /\ phase = 0 /\ At(b, "waiting")
  /\ LET gx == received[b].gx IN Receive(b, Message3(gx, Pk(Y(b)), Dh(gx, Y(b)), m))
  /\ SendNothing
  /\ Goto(b, "done", <<>>)

LeakLater ==
  /\ phase = 0
  /\ NextPhase(CASE Leaking = "signing keys in phase 1" -> SigningKeys
                 [] Leaking = "x in phase 1" -> {X(a) : a \in Alices}
                 [] OTHER -> {})

Next ==
  \/ \E a \in Alices : Offer(a)
  \/ \E b \in Bobs, gx \in AnyShare : Answer(b, gx)
  \/ \E a \in Alices, gy \in AnyShare : Write(a, gy)
  \/ \E b \in Bobs, m \in Nonces("m", Alices) : Read(b, m)
  \/ LeakLater

Spec == Init /\ [][Next]_attackerVars

-----------------------------------------------------------------------------
MSecret    == \A a \in Alices : Confidential(M(a))
CAuthentic == \A b \in Bobs : At(b, "done") => Authentic(b, "c", Alices, Bobs)

\* For --reach.
HonestRunsFinish == \E a \in Alices, b \in Bobs : At(a, "done") /\ At(b, "done") /\ received[b].c = sent[a].c
=============================================================================
