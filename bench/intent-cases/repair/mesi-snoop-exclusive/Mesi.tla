---- MODULE Mesi ----
\* Snooping MESI for one cache line, on a bus that carries one transaction at a time.
EXTENDS Naturals
CONSTANTS Core, Value, NoData
VARIABLES line, data, memory, bus, lastStored
vars == <<line, data, memory, bus, lastStored>>
Free == [op |-> "none"]

Init == /\ line = [c \in Core |-> "I"]
        /\ data = [c \in Core |-> NoData]
        /\ memory \in Value /\ lastStored = memory
        /\ bus = Free

Issue(c, op) ==
  /\ bus = Free
  /\ bus' = [op |-> op, by |-> c, toSnoop |-> Core \ {c}, shared |-> FALSE]
  /\ UNCHANGED <<line, data, memory, lastStored>>

ReadMiss(c) == line[c] = "I" /\ Issue(c, "BusRd")
WriteMiss(c) == line[c] \in {"I", "S"} /\ Issue(c, "BusRdX")

SnoopRead(c) ==
  /\ bus.op = "BusRd" /\ c \in bus.toSnoop
  /\ memory' = IF line[c] = "M" THEN data[c] ELSE memory
  /\ line' = [line EXCEPT ![c] = IF line[c] = "M" THEN "S" ELSE @]
  /\ bus' = [bus EXCEPT !.toSnoop = @ \ {c}, !.shared = @ \/ line[c] # "I"]
  /\ UNCHANGED <<data, lastStored>>

SnoopWrite(c) ==
  /\ bus.op = "BusRdX" /\ c \in bus.toSnoop
  /\ memory' = IF line[c] = "M" THEN data[c] ELSE memory
  /\ line' = [line EXCEPT ![c] = "I"]
  /\ data' = [data EXCEPT ![c] = NoData]
  /\ bus' = [bus EXCEPT !.toSnoop = @ \ {c}]
  /\ UNCHANGED lastStored

Fill ==
  /\ bus # Free /\ bus.toSnoop = {}
  /\ line' = [line EXCEPT ![bus.by] = IF bus.shared THEN "S" ELSE "E"]
  /\ data' = [data EXCEPT ![bus.by] = memory]
  /\ bus' = Free
  /\ UNCHANGED <<memory, lastStored>>

Store(c, v) ==
  /\ line[c] \in {"E", "M"}
  /\ line' = [line EXCEPT ![c] = "M"]
  /\ data' = [data EXCEPT ![c] = v]
  /\ lastStored' = v
  /\ UNCHANGED <<memory, bus>>

Evict(c) ==
  /\ bus = Free /\ line[c] # "I"
  /\ memory' = IF line[c] = "M" THEN data[c] ELSE memory
  /\ line' = [line EXCEPT ![c] = "I"]
  /\ data' = [data EXCEPT ![c] = NoData]
  /\ UNCHANGED <<bus, lastStored>>

Next == \/ Fill
        \/ \E c \in Core : \/ ReadMiss(c) \/ WriteMiss(c) \/ SnoopRead(c) \/ SnoopWrite(c) \/ Evict(c)
                           \/ \E v \in Value : Store(c, v)
Spec == Init /\ [][Next]_vars

SingleWriter == \A c, d \in Core : c # d /\ line[c] \in {"E", "M"} => line[d] = "I"
Coherent == \A c \in Core : line[c] # "I" => data[c] = lastStored
====
