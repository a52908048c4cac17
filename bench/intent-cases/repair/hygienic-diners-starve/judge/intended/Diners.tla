---- MODULE Diners ----
\* Chandy and Misra's philosophers at a round table. Fork f lies between f and the next seat.
\* Each fork has one request token, which a philosopher sends to ask for the fork.
EXTENDS Naturals
CONSTANT Seats
Phil == 0..(Seats - 1)
Fork == Phil
Ends(f) == {f, (f + 1) % Seats}
Other(f, p) == CHOOSE q \in Ends(f) : q # p
ForksOf(p) == {f \in Fork : p \in Ends(f)}
VARIABLES mood, forkAt, dirty, tokenAt
vars == <<mood, forkAt, dirty, tokenAt>>

Init == /\ mood = [p \in Phil |-> "thinking"]
        /\ forkAt = [f \in Fork |-> IF f = Seats - 1 THEN 0 ELSE f]
        /\ dirty = [f \in Fork |-> TRUE]
        /\ tokenAt = [f \in Fork |-> Other(f, forkAt[f])]

GetHungry(p) ==
  /\ mood[p] = "thinking"
  /\ mood' = [mood EXCEPT ![p] = "hungry"]
  /\ UNCHANGED <<forkAt, dirty, tokenAt>>

Ask(p, f) ==
  /\ mood[p] = "hungry" /\ forkAt[f] # p /\ tokenAt[f] = p
  /\ tokenAt' = [tokenAt EXCEPT ![f] = Other(f, p)]
  /\ UNCHANGED <<mood, forkAt, dirty>>

Yield(p, f) ==
  /\ forkAt[f] = p /\ tokenAt[f] = p
  /\ mood[p] # "eating"
  /\ dirty[f]
  /\ forkAt' = [forkAt EXCEPT ![f] = Other(f, p)]
  /\ dirty' = [dirty EXCEPT ![f] = FALSE]
  /\ UNCHANGED <<mood, tokenAt>>

Eat(p) ==
  /\ mood[p] = "hungry"
  /\ \A f \in ForksOf(p) : forkAt[f] = p /\ ~(dirty[f] /\ tokenAt[f] = p)
  /\ mood' = [mood EXCEPT ![p] = "eating"]
  /\ dirty' = [f \in Fork |-> dirty[f] \/ f \in ForksOf(p)]
  /\ UNCHANGED <<forkAt, tokenAt>>

Finish(p) ==
  /\ mood[p] = "eating"
  /\ mood' = [mood EXCEPT ![p] = "thinking"]
  /\ UNCHANGED <<forkAt, dirty, tokenAt>>

Act(p) == Eat(p) \/ Finish(p) \/ \E f \in ForksOf(p) : Ask(p, f) \/ Yield(p, f)
Next == \E p \in Phil : GetHungry(p) \/ Act(p)
Spec == Init /\ [][Next]_vars /\ \A p \in Phil : WF_vars(Act(p))

NeighboursTakeTurns == \A f \in Fork : \E p \in Ends(f) : mood[p] # "eating"
NobodyStarves == \A p \in Phil : mood[p] = "hungry" ~> mood[p] = "eating"
====
