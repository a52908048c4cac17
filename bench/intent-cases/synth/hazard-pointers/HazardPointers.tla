---- MODULE HazardPointers ----
\* Threads read a shared object through one pointer, or swap in a fresh object and retire the old one.
\* Freed blocks go back to the allocator and are used again.
EXTENDS Naturals
CONSTANTS IsProtected, MayFree
CONSTANTS Threads, NumBlocks, NULL
Blocks == 1..NumBlocks
VARIABLES current, allocated, pc, local, hazard, retired
vars == <<current, allocated, pc, local, hazard, retired>>

Init == /\ current = 1
        /\ allocated = {1}
        /\ pc = [t \in Threads |-> "idle"]
        /\ local = [t \in Threads |-> NULL]
        /\ hazard = [t \in Threads |-> NULL]
        /\ retired = [t \in Threads |-> {}]

Goto(t, l) == pc' = [pc EXCEPT ![t] = l]

Load(t) == /\ pc[t] \in {"idle", "retry"}
           /\ local' = [local EXCEPT ![t] = current]
           /\ Goto(t, "publish")
           /\ UNCHANGED <<current, allocated, hazard, retired>>

Publish(t) == /\ pc[t] = "publish"
              /\ hazard' = [hazard EXCEPT ![t] = local[t]]
              /\ Goto(t, "confirm")
              /\ UNCHANGED <<current, allocated, local, retired>>

Confirm(t) == /\ pc[t] = "confirm"
              /\ IF IsProtected THEN Goto(t, "use") ELSE Goto(t, "retry")
              /\ UNCHANGED <<current, allocated, local, hazard, retired>>

Finish(t) == /\ pc[t] = "use"
             /\ hazard' = [hazard EXCEPT ![t] = NULL]
             /\ local' = [local EXCEPT ![t] = NULL]
             /\ Goto(t, "idle")
             /\ UNCHANGED <<current, allocated, retired>>

Swap(t) == /\ pc[t] = "idle"
           /\ \E b \in Blocks \ allocated : current' = b /\ allocated' = allocated \cup {b}
           /\ retired' = [retired EXCEPT ![t] = @ \cup {current}]
           /\ UNCHANGED <<pc, local, hazard>>

Free(t, b) == /\ pc[t] = "idle"
              /\ b \in retired[t]
              /\ MayFree
              /\ retired' = [retired EXCEPT ![t] = @ \ {b}]
              /\ allocated' = allocated \ {b}
              /\ UNCHANGED <<current, pc, local, hazard>>

Read(t) == Load(t) \/ Publish(t) \/ Confirm(t) \/ Finish(t)
Scan(t) == \E b \in Blocks : Free(t, b)
Next == \E t \in Threads : Read(t) \/ Swap(t) \/ Scan(t)
Spec == Init /\ [][Next]_vars /\ \A t \in Threads : WF_vars(Read(t)) /\ SF_vars(Scan(t))

NoUseAfterFree == \A t \in Threads : pc[t] = "use" => local[t] \in allocated
ReadsSucceed == []<>(\E t \in Threads : pc[t] \in {"idle", "use"})
HeapRecovers == []<>(allocated # Blocks)
====
