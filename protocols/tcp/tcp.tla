-------------------------------- MODULE Tcp --------------------------------
(***************************************************************************)
(* How two TCP peers open and close connections, for ever. There are no    *)
(* sequence numbers and no retransmissions. The steps are fine: a peer     *)
(* receives, sends each reply and shows its new state in steps of their    *)
(* own, so the state that the properties read lags behind.                 *)
(*                                                                         *)
(* The model and its six properties follow "Automated Channel Fault        *)
(* Analysis with Tofu".                                                    *)
(***************************************************************************)
EXTENDS Naturals, Sequences

CONSTANT Capacity

VARIABLES AtoB, BtoA,   \* the messages on their way
          state,        \* state[p]: the state that p shows
          bound,        \* bound[p]: the state that p is in, or on its way to
          unsent        \* unsent[p]: what p sends before it gets there

vars == <<AtoB, BtoA, state, bound, unsent>>

Peer == {"A", "B"}

Inbox(p)  == IF p = "A" THEN BtoA ELSE AtoB
Outbox(p) == IF p = "A" THEN AtoB ELSE BtoA

To(next, messages) == [next |-> next, sends |-> messages]

\* SynSent2 has the ACK of its SYN, and waits for the other's SYN.
Shown(s) == IF s = "SynSent2" THEN "SynSent" ELSE s

\* What a peer may do of its own accord.
Choices(s) ==
    CASE s = "Closed"      -> {To("Listen", <<>>), To("SynSent", <<"SYN">>)}
      [] s = "Established" -> {To("FinWait1", <<"FIN">>)}
      [] s = "CloseWait"   -> {To("LastAck", <<"FIN">>)}
      [] s = "TimeWait"    -> {To("Closed", <<>>)}
      [] OTHER             -> {}

\* What it does on a message. One that it does not expect is discarded.
Reaction(s, m) ==
    CASE s = "Listen"      /\ m = "SYN" -> To("SynReceived", <<"SYN", "ACK">>)
      [] s = "SynSent"     /\ m = "SYN" -> To("SynReceived", <<"ACK">>)
      [] s = "SynSent"     /\ m = "ACK" -> To("SynSent2", <<>>)
      [] s = "SynSent2"    /\ m = "SYN" -> To("Established", <<"ACK">>)
      [] s = "SynReceived" /\ m = "ACK" -> To("Established", <<>>)
      [] s = "Established" /\ m = "FIN" -> To("CloseWait", <<"ACK">>)
      [] s = "FinWait1"    /\ m = "FIN" -> To("Closing", <<"ACK">>)
      [] s = "FinWait1"    /\ m = "ACK" -> To("FinWait2", <<>>)
      [] s = "FinWait2"    /\ m = "FIN" -> To("TimeWait", <<"ACK">>)
      [] s = "Closing"     /\ m = "ACK" -> To("TimeWait", <<>>)
      [] s = "LastAck"     /\ m = "ACK" -> To("Closed", <<>>)
      [] OTHER                          -> To(s, <<>>)

Init ==
    /\ AtoB = <<>>
    /\ BtoA = <<>>
    /\ state = [p \in Peer |-> "Closed"]
    /\ bound = state
    /\ unsent = [p \in Peer |-> <<>>]

AtRest(p) == unsent[p] = <<>> /\ state[p] = Shown(bound[p])

Fits(p, messages) == messages # <<>> => Len(Outbox(p)) + Len(messages) <= Capacity

Put(p, messages) ==
    /\ Fits(p, messages)
    /\ AtoB' = IF p = "A" THEN AtoB \o messages ELSE AtoB
    /\ BtoA' = IF p = "B" THEN BtoA \o messages ELSE BtoA

CanChoose(p)  == AtRest(p) /\ \E move \in Choices(bound[p]) : Fits(p, move.sends)
CanReceive(p) == AtRest(p) /\ bound[p] \notin {"Closed", "CloseWait", "TimeWait"} /\ Inbox(p) # <<>>
CanSend(p)    == unsent[p] # <<>> /\ Len(Outbox(p)) < Capacity
CanShow(p)    == unsent[p] = <<>> /\ state[p] # Shown(bound[p])

Choose(p) ==
    /\ AtRest(p)
    /\ \E move \in Choices(bound[p]) :
          /\ Put(p, move.sends)
          /\ bound' = [bound EXCEPT ![p] = move.next]
    /\ UNCHANGED <<state, unsent>>

Receive(p) ==
    /\ CanReceive(p)
    /\ AtoB' = IF p = "B" THEN Tail(AtoB) ELSE AtoB
    /\ BtoA' = IF p = "A" THEN Tail(BtoA) ELSE BtoA
    /\ LET move == Reaction(bound[p], Head(Inbox(p)))
       IN /\ bound' = [bound EXCEPT ![p] = move.next]
          /\ unsent' = [unsent EXCEPT ![p] = move.sends]
    /\ UNCHANGED state

Send(p) ==
    /\ CanSend(p)
    /\ Put(p, <<Head(unsent[p])>>)
    /\ unsent' = [unsent EXCEPT ![p] = Tail(@)]
    /\ UNCHANGED <<state, bound>>

Show(p) ==
    /\ CanShow(p)
    /\ state' = [state EXCEPT ![p] = Shown(bound[p])]
    /\ UNCHANGED <<AtoB, BtoA, bound, unsent>>

\* A handshake times out only when neither peer can do anything else.
Timeout(p) ==
    /\ AtRest(p)
    /\ bound[p] \in {"Listen", "SynSent", "SynSent2", "SynReceived"}
    /\ \A q \in Peer : ~(CanChoose(q) \/ CanReceive(q) \/ CanSend(q) \/ CanShow(q))
    /\ bound' = [bound EXCEPT ![p] = "Closed"]
    /\ UNCHANGED <<AtoB, BtoA, state, unsent>>

Next == \E p \in Peer : Choose(p) \/ Receive(p) \/ Send(p) \/ Show(p) \/ Timeout(p)

Spec == Init /\ [][Next]_vars /\ WF_vars(Next)

-----------------------------------------------------------------------------
a == state["A"]
b == state["B"]

Busy(s) == s \notin {"Closed", "Listen"}

\* The paper's phi1 to phi6, in that order.
NoHalfOpen == a = "Closed" => b # "Established"

NoFreeze == []<>(~Busy(a) \/ ~Busy(b)) \/ []<><<TRUE>>_state

SynReceivedResolves == a = "SynReceived" ~> a \in {"Established", "FinWait1", "Closed"}

BothClosesEnd == [](a = "FinWait1" /\ b = "FinWait1" => <>(a = "Closed") /\ <>(b = "Closed"))

ActiveCloseEnds == a = "FinWait1" ~> a = "Closed"

NoSkippedHandshake == [][a = "Listen" => a' # "Established"]_state
=============================================================================
