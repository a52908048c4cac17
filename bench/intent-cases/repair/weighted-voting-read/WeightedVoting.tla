---- MODULE WeightedVoting ----
\* Gifford's weighted voting for a replicated file. A client locks copies one by one, and then
\* reads or writes the ones that it holds. Copy 1 is on the best machine and has two votes.
EXTENDS Naturals, FiniteSets
CONSTANTS NumCopies, WriteVotes, Client, Unlocked, MaxVersion
Copy == 1..NumCopies
Votes(S) == Cardinality(S) + (IF 1 \in S THEN 1 ELSE 0)
TotalVotes == Votes(Copy)
ASSUME 2 * WriteVotes > TotalVotes /\ WriteVotes <= TotalVotes
VARIABLES version, lockedBy, intent, committed, staleRead
vars == <<version, lockedBy, intent, committed, staleRead>>

Held(c) == {k \in Copy : lockedBy[k] = c}
Newest(S) == CHOOSE v \in {version[k] : k \in S} \cup {0} : \A k \in S : version[k] <= v

Init == /\ version = [k \in Copy |-> 0]
        /\ lockedBy = [k \in Copy |-> Unlocked]
        /\ intent = [c \in Client |-> "none"]
        /\ committed = 0
        /\ staleRead = FALSE

Open(c, mode) ==
  /\ intent[c] = "none"
  /\ intent' = [intent EXCEPT ![c] = mode]
  /\ UNCHANGED <<version, lockedBy, committed, staleRead>>

Gather(c, k) ==
  /\ intent[c] # "none" /\ lockedBy[k] = Unlocked
  /\ lockedBy' = [lockedBy EXCEPT ![k] = c]
  /\ UNCHANGED <<version, intent, committed, staleRead>>

Close(c) ==
  /\ intent' = [intent EXCEPT ![c] = "none"]
  /\ lockedBy' = [k \in Copy |-> IF lockedBy[k] = c THEN Unlocked ELSE lockedBy[k]]

\* A read also brings the copies that it holds up to date.
Read(c) ==
  /\ intent[c] = "read"
  /\ Votes(Held(c)) + WriteVotes >= TotalVotes
  /\ version' = [k \in Copy |-> IF k \in Held(c) THEN Newest(Held(c)) ELSE version[k]]
  /\ staleRead' = (staleRead \/ Newest(Held(c)) # committed)
  /\ Close(c)
  /\ UNCHANGED committed

Write(c) ==
  /\ intent[c] = "write" /\ committed < MaxVersion
  /\ Votes(Held(c)) >= WriteVotes
  /\ version' = [k \in Copy |-> IF k \in Held(c) THEN Newest(Held(c)) + 1 ELSE version[k]]
  /\ committed' = committed + 1
  /\ Close(c)
  /\ UNCHANGED staleRead

GiveUp(c) == intent[c] # "none" /\ Close(c) /\ UNCHANGED <<version, committed, staleRead>>

Next == \E c \in Client : \/ Open(c, "read") \/ Open(c, "write") \/ Read(c) \/ Write(c) \/ GiveUp(c)
                          \/ \E k \in Copy : Gather(c, k)
Spec == Init /\ [][Next]_vars

ReadsAreCurrent == ~staleRead
NoLostWrite == Newest(Copy) = committed
====
