---- MODULE ChangRoberts ----
\* Leader election on a one-way ring, for every placement of the identifiers.
EXTENDS Naturals, Sequences
CONSTANT Size
Pos == 0..(Size - 1)
Right(n) == (n + 1) % Size
VARIABLES uid, role, inbox
vars == <<uid, role, inbox>>

Init == /\ uid \in {f \in [Pos -> 1..Size] : \A a, b \in Pos : f[a] = f[b] => a = b}
        /\ role = [n \in Pos |-> "asleep"]
        /\ inbox = [n \in Pos |-> <<>>]

WakeUp(n) ==
  /\ role[n] = "asleep"
  /\ role' = [role EXCEPT ![n] = "running"]
  /\ inbox' = [inbox EXCEPT ![Right(n)] = Append(@, uid[n])]
  /\ UNCHANGED uid

Handle(n) ==
  /\ role[n] # "asleep"
  /\ inbox[n] # <<>>
  /\ LET cand == Head(inbox[n]) IN
       IF cand = uid[n]
         THEN /\ role' = [role EXCEPT ![n] = "leader"]
              /\ inbox' = [inbox EXCEPT ![n] = Tail(@)]
       ELSE IF cand > uid[n]
         THEN /\ role' = [role EXCEPT ![n] = "beaten"]
              /\ inbox' = [inbox EXCEPT ![n] = Tail(@), ![Right(n)] = Append(@, cand)]
         ELSE /\ inbox' = [inbox EXCEPT ![n] = Tail(@)]
              /\ UNCHANGED role
  /\ UNCHANGED uid

Next == \E n \in Pos : WakeUp(n) \/ Handle(n)
Spec == Init /\ [][Next]_vars /\ WF_vars(Next)

Leaders == {n \in Pos : role[n] = "leader"}
HighestWins == \A n \in Leaders : \A k \in Pos : uid[k] <= uid[n]
Settled == Leaders # {} /\ \A n \in Pos \ Leaders : role[n] = "beaten"
LeaderIsLast == Leaders # {} => Settled
Elects == <>[]Settled
====
