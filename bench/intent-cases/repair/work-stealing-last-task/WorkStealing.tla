---- MODULE WorkStealing ----
\* The Chase-Lev deque under sequential consistency. The owner pushes and takes at the bottom,
\* thieves take at the top with compare-and-swap. The array is long enough never to wrap.
EXTENDS Integers, FiniteSets
CONSTANTS Thief, MaxTasks
Task == 1..MaxTasks
VARIABLES top, bottom, slot, ownerPc, ownerTop, thief, created, runs
vars == <<top, bottom, slot, ownerPc, ownerTop, thief, created, runs>>
Resting == [pc |-> "idle", top |-> 0, task |-> 0]
Run(k) == runs' = [runs EXCEPT ![k] = @ + 1]

Init == /\ top = 0 /\ bottom = 0 /\ slot = [i \in 0..(MaxTasks - 1) |-> 0]
        /\ ownerPc = "idle" /\ ownerTop = 0
        /\ thief = [t \in Thief |-> Resting]
        /\ created = 0 /\ runs = [k \in Task |-> 0]

Push ==
  /\ ownerPc = "idle" /\ created < MaxTasks
  /\ created' = created + 1
  /\ slot' = [slot EXCEPT ![bottom] = created + 1]
  /\ bottom' = bottom + 1
  /\ UNCHANGED <<top, ownerPc, ownerTop, thief, runs>>

TakeReserve ==
  /\ ownerPc = "idle"
  /\ bottom' = bottom - 1
  /\ ownerPc' = "look"
  /\ UNCHANGED <<top, slot, ownerTop, thief, created, runs>>

TakeLook ==
  /\ ownerPc = "look"
  /\ ownerTop' = top
  /\ ownerPc' = "decide"
  /\ UNCHANGED <<top, bottom, slot, thief, created, runs>>

TakeDecide ==
  /\ ownerPc = "decide"
  /\ IF bottom >= ownerTop
       THEN Run(slot[bottom]) /\ ownerPc' = "idle" /\ UNCHANGED top
       ELSE /\ IF bottom = ownerTop /\ top = ownerTop
                 THEN top' = top + 1 /\ Run(slot[bottom])
                 ELSE UNCHANGED <<top, runs>>
            /\ ownerPc' = "restore"
  /\ ownerTop' = 0
  /\ UNCHANGED <<bottom, slot, thief, created>>

TakeRestore ==
  /\ ownerPc = "restore"
  /\ bottom' = bottom + 1
  /\ ownerPc' = "idle"
  /\ UNCHANGED <<top, slot, ownerTop, thief, created, runs>>

StealLook(t) ==
  /\ thief[t].pc = "idle"
  /\ thief' = [thief EXCEPT ![t].pc = "size", ![t].top = top]
  /\ UNCHANGED <<top, bottom, slot, ownerPc, ownerTop, created, runs>>

StealSize(t) ==
  /\ thief[t].pc = "size"
  /\ IF thief[t].top < bottom
       THEN thief' = [thief EXCEPT ![t].pc = "cas", ![t].task = slot[thief[t].top]]
       ELSE thief' = [thief EXCEPT ![t] = Resting]
  /\ UNCHANGED <<top, bottom, slot, ownerPc, ownerTop, created, runs>>

StealCas(t) ==
  /\ thief[t].pc = "cas"
  /\ IF top = thief[t].top THEN top' = top + 1 /\ Run(thief[t].task) ELSE UNCHANGED <<top, runs>>
  /\ thief' = [thief EXCEPT ![t] = Resting]
  /\ UNCHANGED <<bottom, slot, ownerPc, ownerTop, created>>

Next == \/ Push \/ TakeReserve \/ TakeLook \/ TakeDecide \/ TakeRestore
        \/ \E t \in Thief : StealLook(t) \/ StealSize(t) \/ StealCas(t)
Spec == Init /\ [][Next]_vars

RunAtMostOnce == \A k \in Task : runs[k] <= 1
NoneLost == ownerPc = "idle" => \A k \in 1..created : runs[k] > 0 \/ \E i \in top..(bottom - 1) : slot[i] = k
====
