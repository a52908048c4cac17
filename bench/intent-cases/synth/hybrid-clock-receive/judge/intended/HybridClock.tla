---- MODULE HybridClock ----
\* Hybrid logical clocks: a stamp is a wall part and a counter, compared in that order.
EXTENDS Naturals
CONSTANTS Server, MaxTime, MaxEvents
VARIABLES physical, hlc, inFlight, events, lastStep
vars == <<physical, hlc, inFlight, events, lastStep>>
Max(x, y) == IF x < y THEN y ELSE x
Earlier(a, b) == a.wall < b.wall \/ (a.wall = b.wall /\ a.count < b.count)
NoStep == [causes |-> {}, stamp |-> [wall |-> 0, count |-> 0], at |-> 0]

Init == /\ physical = [s \in Server |-> 0]
        /\ hlc = [s \in Server |-> [wall |-> 0, count |-> 0]]
        /\ inFlight = {}
        /\ events = 0
        /\ lastStep = NoStep

Tick(s) ==
  /\ physical[s] < MaxTime
  /\ physical' = [physical EXCEPT ![s] = @ + 1]
  /\ lastStep' = NoStep
  /\ UNCHANGED <<hlc, inFlight, events>>

Stamp(s, new, causes) ==
  /\ events < MaxEvents
  /\ events' = events + 1
  /\ hlc' = [hlc EXCEPT ![s] = new]
  /\ lastStep' = [causes |-> causes, stamp |-> new, at |-> physical[s]]
  /\ UNCHANGED physical

Send(s, d) ==
  LET new == IF physical[s] > hlc[s].wall THEN [wall |-> physical[s], count |-> 0]
                                          ELSE [hlc[s] EXCEPT !.count = @ + 1]
  IN /\ Stamp(s, new, {hlc[s]})
     /\ inFlight' = inFlight \cup {[dest |-> d, ts |-> new]}

Receive(s, m) ==
  LET w == Max(Max(hlc[s].wall, m.ts.wall), physical[s])
      c == CASE w = hlc[s].wall /\ w = m.ts.wall -> Max(hlc[s].count, m.ts.count) + 1
             [] w = hlc[s].wall /\ w # m.ts.wall -> hlc[s].count + 1
             [] w # hlc[s].wall /\ w = m.ts.wall -> m.ts.count + 1
             [] OTHER -> 0
  IN /\ m.dest = s
     /\ Stamp(s, [wall |-> w, count |-> c], {hlc[s], m.ts})
     /\ inFlight' = inFlight \ {m}

Next == \E s \in Server : \/ Tick(s)
                          \/ \E d \in Server \ {s} : Send(s, d)
                          \/ \E m \in inFlight : Receive(s, m)
Spec == Init /\ [][Next]_vars

RespectsCausality == \A c \in lastStep.causes : Earlier(c, lastStep.stamp)
NotBehind == lastStep.stamp.wall >= lastStep.at
NotAhead == \A s \in Server : \E r \in Server : hlc[s].wall <= physical[r]
CounterIsSmall == \A s \in Server : hlc[s].count <= events
====
