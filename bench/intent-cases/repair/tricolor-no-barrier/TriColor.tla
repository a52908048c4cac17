---- MODULE TriColor ----
\* An incremental mark-and-sweep collector that runs between the steps of the program.
\* Every cell has one or more pointer fields; 0 is the null pointer, and cell 1 is the root.
EXTENDS Naturals
CONSTANTS NumCells, Field
Cell == 1..NumCells
VARIABLES ptr, colour, free, phase
vars == <<ptr, colour, free, phase>>

Children(c) == {ptr[c][f] : f \in Field} \ {0}
RECURSIVE Closure(_)
Closure(S) == LET T == S \cup UNION {Children(c) : c \in S} IN IF T = S THEN S ELSE Closure(T)
Reachable == Closure({1})
Shade(S) == [c \in Cell |-> IF c \in S /\ colour[c] = "white" THEN "grey" ELSE colour[c]]

Init == /\ ptr = [c \in Cell |-> [f \in Field |-> 0]]
        /\ colour = [c \in Cell |-> "white"]
        /\ free = Cell \ {1}
        /\ phase = "idle"

Allocate(src, f, new) ==
  /\ ptr' = [ptr EXCEPT ![src][f] = new]
  /\ free' = free \ {new}
  /\ colour' = IF phase = "mark" THEN Shade({new}) ELSE colour
  /\ UNCHANGED phase

Store(src, f, dst) ==
  /\ ptr' = [ptr EXCEPT ![src][f] = dst]
  /\ UNCHANGED <<colour, free, phase>>

Clear(src, f) ==
  /\ ptr' = [ptr EXCEPT ![src][f] = 0]
  /\ UNCHANGED <<colour, free, phase>>

Mutator == \E src \in Reachable, f \in Field :
             \/ \E new \in free : Allocate(src, f, new)
             \/ \E dst \in Reachable \ {src} : Store(src, f, dst)
             \/ Clear(src, f)

StartCycle ==
  /\ phase = "idle" /\ phase' = "mark"
  /\ colour' = Shade({1})
  /\ UNCHANGED <<ptr, free>>

Scan(c) ==
  /\ phase = "mark" /\ colour[c] = "grey"
  /\ colour' = [Shade(Children(c)) EXCEPT ![c] = "black"]
  /\ UNCHANGED <<ptr, free, phase>>

Sweep ==
  /\ phase = "mark" /\ \A c \in Cell : colour[c] # "grey"
  /\ free' = {c \in Cell : colour[c] = "white"}
  /\ ptr' = [c \in Cell |-> IF colour[c] = "white" THEN [f \in Field |-> 0] ELSE ptr[c]]
  /\ colour' = [c \in Cell |-> "white"]
  /\ phase' = "idle"

Next == Mutator \/ StartCycle \/ Sweep \/ \E c \in Cell : Scan(c)
Spec == Init /\ [][Next]_vars

LiveCellsAreKept == Reachable \cap free = {}
====
