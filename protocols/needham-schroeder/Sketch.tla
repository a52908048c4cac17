------------------------------- MODULE Sketch -------------------------------
(***************************************************************************)
(* Needham-Schroeder with message 2 left open: the three fields that Bob   *)
(* puts in it, and what Alice checks before she sends back the second.     *)
(***************************************************************************)
EXTENDS NeedhamSchroeder

CONSTANTS Carried, Checked

AnyField == AnyNonce \cup {Public(party) : party \in {"Alice", "Bob", Mallory}}

Answer(b, peer, na) ==
  /\ At(b, "start")
  /\ Receive(b, [message1 |-> Message1(peer, "Bob", na)])
  /\ Send(b, [message2 |-> For(peer, Carried)])
  /\ Goto(b, "waiting", [peer |-> peer])

Check(a, first, second, third) ==
  /\ At(a, "waiting")
  /\ Checked
  /\ Receive(a, [message2 |-> For("Alice", <<first, second, third>>)])
  /\ Send(a, [message3 |-> Message3(Peer(a), second)])
  /\ Goto(a, "done", <<>>)

SketchNext ==
  \/ \E a \in Alices : Initiate(a)
  \/ \E b \in Bobs, peer \in {"Alice", Mallory}, na \in AnyNonce : Answer(b, peer, na)
  \/ \E a \in Alices, first, second, third \in AnyField : Check(a, first, second, third)
  \/ \E b \in Bobs : Accept(b)
=============================================================================
