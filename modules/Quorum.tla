------------------------------- MODULE Quorum --------------------------------
\* Systems of quorums.
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.

\* Any two quorums meet, and a superset of a quorum is one.
QuorumSystem(S) ==
    {QS \in SUBSET (SUBSET S) : QS # {} /\ \A Q \in QS : (\A R \in QS : Q \cap R # {}) /\ (\A x \in S : Q \cup {x} \in QS)}
==============================================================================
