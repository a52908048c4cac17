---- MODULE CausalBroadcast ----
\* Birman-Schiper-Stephenson broadcast. The network reorders and duplicates messages.
EXTENDS Naturals, FiniteSets
CONSTANTS Site, MaxBroadcasts
VARIABLES vc, net, delivered, past
vars == <<vc, net, delivered, past>>
Id(m) == <<m.sender, m.stamp[m.sender]>>

Init == /\ vc = [p \in Site |-> [q \in Site |-> 0]]
        /\ net = {}
        /\ delivered = [p \in Site |-> {}]
        /\ past = {}

Broadcast(p) ==
  LET m == [sender |-> p, stamp |-> [vc[p] EXCEPT ![p] = @ + 1]] IN
  /\ Cardinality(net) < MaxBroadcasts
  /\ vc' = [vc EXCEPT ![p] = m.stamp]
  /\ net' = net \cup {m}
  /\ delivered' = [delivered EXCEPT ![p] = @ \cup {Id(m)}]
  /\ past' = past \cup {<<d, Id(m)>> : d \in delivered[p]}

Deliver(p, m) ==
  /\ m.sender # p
  /\ m.stamp[m.sender] = vc[p][m.sender] + 1 /\ \A q \in Site \ {m.sender} : m.stamp[q] <= vc[p][q]
  /\ vc' = [vc EXCEPT ![p][m.sender] = m.stamp[m.sender]]
  /\ delivered' = [delivered EXCEPT ![p] = @ \cup {Id(m)}]
  /\ UNCHANGED <<net, past>>

Receive(p) == \E m \in net : Deliver(p, m)
Next == \E p \in Site : Broadcast(p) \/ Receive(p)
Spec == Init /\ [][Next]_vars /\ \A p \in Site : WF_vars(Receive(p))

CausalOrder == \A p \in Site : \A e \in past : e[2] \in delivered[p] => e[1] \in delivered[p]
ClockCounts == \A p, q \in Site : vc[p][q] = Cardinality({d \in delivered[p] : d[1] = q})
AllDelivered == <>[](\A p \in Site : \A m \in net : Id(m) \in delivered[p])
====
