---- MODULE Bakery ----
\* Lamport's bakery. Each step reads or writes the registers of one process.
EXTENDS Naturals
CONSTANTS GoesFirst
CONSTANTS N, MaxTicket
Proc == 1..N
VARIABLES pc, choosing, number, todo, biggest, aheadOf
vars == <<pc, choosing, number, todo, biggest, aheadOf>>

Init == /\ pc = [i \in Proc |-> "ncs"]
        /\ choosing = [i \in Proc |-> FALSE]
        /\ number = [i \in Proc |-> 0]
        /\ todo = [i \in Proc |-> {}]
        /\ biggest = [i \in Proc |-> 0]
        /\ aheadOf = [i \in Proc |-> {}]

Arrive(i) ==
  /\ pc[i] = "ncs"
  /\ pc' = [pc EXCEPT ![i] = "doorway"]
  /\ choosing' = [choosing EXCEPT ![i] = TRUE]
  /\ todo' = [todo EXCEPT ![i] = Proc \ {i}]
  /\ aheadOf' = [aheadOf EXCEPT ![i] = {j \in Proc : pc[j] = "wait"}]
  /\ UNCHANGED <<number, biggest>>

Look(i, j) ==
  /\ pc[i] = "doorway" /\ j \in todo[i]
  /\ biggest' = [biggest EXCEPT ![i] = IF number[j] > @ THEN number[j] ELSE @]
  /\ todo' = [todo EXCEPT ![i] = @ \ {j}]
  /\ UNCHANGED <<pc, choosing, number, aheadOf>>

Draw(i) ==
  /\ pc[i] = "doorway" /\ todo[i] = {}
  /\ number' = [number EXCEPT ![i] = biggest[i] + 1]
  /\ biggest' = [biggest EXCEPT ![i] = 0]
  /\ choosing' = [choosing EXCEPT ![i] = FALSE]
  /\ todo' = [todo EXCEPT ![i] = Proc \ {i}]
  /\ pc' = [pc EXCEPT ![i] = "wait"]
  /\ UNCHANGED aheadOf

Pass(i, j) ==
  /\ pc[i] = "wait" /\ j \in todo[i]
  /\ ~choosing[j]
  /\ GoesFirst
  /\ todo' = [todo EXCEPT ![i] = @ \ {j}]
  /\ UNCHANGED <<pc, choosing, number, biggest, aheadOf>>

Enter(i) ==
  /\ pc[i] = "wait" /\ todo[i] = {}
  /\ pc' = [pc EXCEPT ![i] = "cs"]
  /\ aheadOf' = [j \in Proc |-> aheadOf[j] \ {i}]
  /\ UNCHANGED <<choosing, number, todo, biggest>>

Leave(i) ==
  /\ pc[i] = "cs"
  /\ number' = [number EXCEPT ![i] = 0]
  /\ pc' = [pc EXCEPT ![i] = "ncs"]
  /\ UNCHANGED <<choosing, todo, biggest, aheadOf>>

Next == \E i \in Proc : Arrive(i) \/ Draw(i) \/ Enter(i) \/ Leave(i) \/ \E j \in Proc : Look(i, j) \/ Pass(i, j)
Spec == Init /\ [][Next]_vars

SmallTickets == \A i \in Proc : number[i] <= MaxTicket
Mutex == \A i, j \in Proc : pc[i] = "cs" /\ pc[j] = "cs" => i = j
FirstComeFirstServed == \A i \in Proc : pc[i] = "cs" => aheadOf[i] = {}
====
