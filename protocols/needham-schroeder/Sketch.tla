------------------------------- MODULE Sketch -------------------------------
(***************************************************************************)
(* Needham-Schroeder with two holes in message 2: what Bob puts in it      *)
(* beside the nonces, and what Alice checks before she answers. With Nil   *)
(* and TRUE it is the original protocol.                                   *)
(***************************************************************************)
EXTENDS NeedhamSchroeder

CONSTANTS Carried, Checked

AnyField == AnyNonce \cup {Public(party) : party \in {"Alice", "Bob", Mallory}}

Answer(b, peer, na) ==
  /\ At(b, "start")
  /\ Receive(b, [message1 |-> Message1(peer, "Bob", na)])
  /\ Send(b, [message2 |-> For(peer, <<na, Nb(b), Carried>>)])
  /\ Goto(b, "waiting", [peer |-> peer])

Check(a, nb, field) ==
  /\ At(a, "waiting")
  /\ Checked
  /\ Receive(a, [message2 |-> For("Alice", <<Na(a), nb, field>>)])
  /\ Send(a, [message3 |-> Message3(Peer(a), nb)])
  /\ Goto(a, "done", <<>>)

SketchNext ==
  \/ \E a \in Alices : Initiate(a)
  \/ \E b \in Bobs, peer \in {"Alice", Mallory}, na \in AnyNonce : Answer(b, peer, na)
  \/ \E a \in Alices, nb \in AnyNonce, field \in AnyField : Check(a, nb, field)
  \/ \E b \in Bobs : Accept(b)
=============================================================================
