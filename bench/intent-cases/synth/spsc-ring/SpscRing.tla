---- MODULE SpscRing ----
\* Lamport's queue for one producer and one consumer: an array, two indices and no lock.
EXTENDS Naturals, Sequences
CONSTANTS HasRoom, HasData
CONSTANTS Slots, Item, MaxItems
VARIABLES ring, rd, wr, prodPc, consPc, pushed, popped
vars == <<ring, rd, wr, prodPc, consPc, pushed, popped>>

Init == /\ ring = [i \in 0..(Slots - 1) |-> "junk"]
        /\ rd = 0 /\ wr = 0
        /\ prodPc = "test" /\ consPc = "test"
        /\ pushed = <<>> /\ popped = <<>>

ProdTest == /\ prodPc = "test"
            /\ Len(pushed) < MaxItems
            /\ HasRoom
            /\ prodPc' = "store"
            /\ UNCHANGED <<ring, rd, wr, consPc, pushed, popped>>
ProdStore == /\ prodPc = "store"
             /\ \E x \in Item : ring' = [ring EXCEPT ![wr] = x] /\ pushed' = Append(pushed, x)
             /\ prodPc' = "bump"
             /\ UNCHANGED <<rd, wr, consPc, popped>>
ProdBump == /\ prodPc = "bump"
            /\ wr' = (wr + 1) % Slots
            /\ prodPc' = "test"
            /\ UNCHANGED <<ring, rd, consPc, pushed, popped>>

ConsTest == /\ consPc = "test"
            /\ HasData
            /\ consPc' = "load"
            /\ UNCHANGED <<ring, rd, wr, prodPc, pushed, popped>>
ConsLoad == /\ consPc = "load"
            /\ popped' = Append(popped, ring[rd])
            /\ consPc' = "bump"
            /\ UNCHANGED <<ring, rd, wr, prodPc, pushed>>
ConsBump == /\ consPc = "bump"
            /\ rd' = (rd + 1) % Slots
            /\ consPc' = "test"
            /\ UNCHANGED <<ring, wr, prodPc, pushed, popped>>

Producer == ProdTest \/ ProdStore \/ ProdBump
Consumer == ConsTest \/ ConsLoad \/ ConsBump
Next == Producer \/ Consumer
Spec == Init /\ [][Next]_vars /\ WF_vars(Producer) /\ WF_vars(Consumer)

Fifo == Len(popped) <= Len(pushed) /\ popped = SubSeq(pushed, 1, Len(popped))
Drains == <>(Len(popped) = MaxItems)
====
