-------------------------- MODULE NeedhamSchroeder --------------------------
(***************************************************************************)
(* The public-key protocol of Needham and Schroeder (1978), with Lowe's    *)
(* attack and fix (1995).                                                  *)
(*                                                                         *)
(*   1. Alice -> Bob    {na, Alice}    for Bob                             *)
(*   2. Bob -> Alice    {na, nb}       for Alice; Lowe adds Bob's name     *)
(*   3. Alice -> Bob    {nb}           for Bob                             *)
(***************************************************************************)
EXTENDS Attacker

CONSTANTS
  ToBob,     \* Alice's runs with Bob
  ToMallory, \* Alice's runs with Mallory
  Bobs,      \* Bob's runs, which answer Alice or Mallory
  Fixed      \* whether message 2 names its sender

Alices == ToBob \cup ToMallory

Na(a) == Fresh("na", a)
Nb(b) == Fresh("nb", b)
AnyNonce == Nonces("na", Alices) \cup Nonces("nb", Bobs)

For(party, fields) == PEnc(PublicKey(party), Tuple(fields))

Message1(from, to, na)     == For(to, <<na, Public(from)>>)
Message2(from, to, na, nb) == For(to, IF Fixed THEN <<na, nb, Public(from)>> ELSE <<na, nb>>)
Message3(to, nb)           == For(to, <<nb>>)

Init == Start(Scenario(ToBob, "Bob") @@ Scenario(ToMallory, Mallory) @@ Scenario(Bobs, "anyone"), {})

Initiate(a) ==
  /\ At(a, "start")
  /\ ReceiveNothing
  /\ Send(a, [message1 |-> Message1("Alice", Peer(a), Na(a))])
  /\ Goto(a, "waiting", <<>>)

Respond(b, peer, na) ==
  /\ At(b, "start")
  /\ Receive(b, [message1 |-> Message1(peer, "Bob", na)])
  /\ Send(b, [message2 |-> Message2("Bob", peer, na, Nb(b))])
  /\ Goto(b, "waiting", [peer |-> peer])

Confirm(a, nb) ==
  /\ At(a, "waiting")
  /\ Receive(a, [message2 |-> Message2(Peer(a), "Alice", Na(a), nb)])
  /\ Send(a, [message3 |-> Message3(Peer(a), nb)])
  /\ Goto(a, "done", <<>>)

Accept(b) ==
  /\ At(b, "waiting")
  /\ Receive(b, [message3 |-> Message3("Bob", Nb(b))])
  /\ SendNothing
  /\ Goto(b, "done", <<>>)

Next ==
  \/ \E a \in Alices : Initiate(a)
  \/ \E b \in Bobs, peer \in {"Alice", Mallory}, na \in AnyNonce : Respond(b, peer, na)
  \/ \E a \in Alices, nb \in AnyNonce : Confirm(a, nb)
  \/ \E b \in Bobs : Accept(b)

Spec == Init /\ [][Next]_attackerVars

-----------------------------------------------------------------------------
NaSecret == \A a \in Honest(Alices) : Confidential(Na(a))
NbSecret == \A b \in Honest(Bobs) : Confidential(Nb(b))

BobAuthentic   == \A a \in Honest(Alices) : At(a, "done") => Authentic(a, "message2", Bobs, Alices)
AliceAuthentic == \A b \in Honest(Bobs) : At(b, "done") => Authentic(b, "message3", ToBob, Bobs)

\* For --reach.
HonestRunsFinish == \E a \in Honest(Alices), b \in Honest(Bobs) : At(a, "done") /\ At(b, "done")
=============================================================================
