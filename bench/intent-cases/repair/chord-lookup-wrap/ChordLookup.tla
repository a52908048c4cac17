---- MODULE ChordLookup ----
\* Key lookup on a stable Chord ring, for every choice of members among the identifiers.
\* A query goes from member to member until one can name the owner of the key.
EXTENDS Naturals, FiniteSets
CONSTANTS Bits, MaxMembers
Space == 2 ^ Bits
Ident == 0..(Space - 1)
VARIABLES members, key, at, hops, answer
vars == <<members, key, at, hops, answer>>
Pending == Space

Distance(a, b) == (b + Space - a) % Space
Owner(k) == CHOOSE n \in members : \A o \in members : Distance(k, n) <= Distance(k, o)
Successor(n) == Owner((n + 1) % Space)
Fingers(n) == {Owner((n + 2 ^ i) % Space) : i \in 0..(Bits - 1)} \ {n}

Init == /\ members \in {S \in SUBSET Ident : Cardinality(S) \in 2..MaxMembers}
        /\ key \in Ident
        /\ at \in members
        /\ hops = 0
        /\ answer = Pending

Resolve ==
  /\ answer = Pending
  /\ LET succ == Successor(at) IN
       /\ \/ at < key /\ key <= succ
          \/ succ < at /\ at < key
       /\ answer' = succ
  /\ UNCHANGED <<members, key, at, hops>>

ResolveHere ==
  /\ answer = Pending /\ key = at
  /\ answer' = at
  /\ UNCHANGED <<members, key, at, hops>>

Forward ==
  /\ answer = Pending
  /\ \E f \in Fingers(at) : Distance(at, f) < Distance(at, key) /\ at' = f
  /\ hops' = hops + 1
  /\ UNCHANGED <<members, key, answer>>

Next == Resolve \/ ResolveHere \/ Forward
Spec == Init /\ [][Next]_vars /\ WF_vars(Next)

RightOwner == answer # Pending => answer = Owner(key)
NoDetour == hops < Cardinality(members)
Answered == <>(answer # Pending)
====
