---------------------------- MODULE RaftReconfig ----------------------------
(***************************************************************************)
(* Changing the membership of a Raft cluster while it runs. Each server    *)
(* keeps only the latest configuration it has heard of, and leaders are    *)
(* elected by a majority of that configuration. The danger is that two     *)
(* servers with different configurations both win the same term.           *)
(***************************************************************************)
EXTENDS Naturals, FiniteSets, TLC

CONSTANTS Server, Leader, Follower,
          MaxTerm, MaxVersion   \* bounds that keep the model finite

VARIABLES term,      \* term[s]: the latest election that s knows of
          role,      \* role[s]: Leader or Follower
          members,   \* members[s]: the servers in the configuration of s
          version,   \* version[s]: grows with each change of membership
          epoch      \* epoch[s]: the term of the last leader to endorse it

vars == <<term, role, members, version, epoch>>

Majorities(group) ==
    {part \in SUBSET group : 2 * Cardinality(part) > Cardinality(group)}

AtMostOneChange(old, new) == Cardinality((old \cup new) \ (old \cap new)) <= 1

\* Configurations are ordered by epoch, and within an epoch by version.
Newer(s, t) ==
    IF epoch[s] = epoch[t] THEN version[s] > version[t] ELSE epoch[s] > epoch[t]

\* A majority has the configuration of s, so no older one can win a vote.
ConfigHasSpread(s) ==
    \E group \in Majorities(members[s]) :
        \A t \in group : epoch[t] = epoch[s] /\ version[t] = version[s]

\* A majority is in the term of s, so s has not been deposed unawares.
TermHasSpread(s) ==
    \E group \in Majorities(members[s]) : \A t \in group : term[t] = term[s]

-----------------------------------------------------------------------------
Init ==
    /\ term = [s \in Server |-> 0]
    /\ role = [s \in Server |-> Follower]
    /\ \E founders \in (SUBSET Server) \ {{}} : members = [s \in Server |-> founders]
    /\ version = [s \in Server |-> 1]
    /\ epoch = [s \in Server |-> 0]

\* A whole election in one step. Nobody votes for a server that is behind.
Elect(s, voters) ==
    /\ term[s] < MaxTerm
    /\ s \in voters
    /\ voters \in Majorities(members[s])
    /\ \A t \in voters : term[t] <= term[s]
    /\ \A t \in voters : ~Newer(t, s)
    /\ term' = [t \in Server |-> IF t \in voters THEN term[s] + 1 ELSE term[t]]
    /\ role' = [t \in Server |-> IF t \notin voters THEN role[t]
                                 ELSE IF t = s THEN Leader ELSE Follower]
    /\ epoch' = [epoch EXCEPT ![s] = term[s] + 1]
    /\ UNCHANGED <<members, version>>

\* s hears of a later term from t, and steps down if it was leading.
LearnTerm(s, t) ==
    /\ term[s] < term[t]
    /\ term' = [term EXCEPT ![s] = term[t]]
    /\ role' = [role EXCEPT ![s] = Follower]
    /\ UNCHANGED <<members, version, epoch>>

\* The leader s makes the proposal its configuration, with version v.
Reconfigure(s, proposal, v) ==
    /\ role[s] = Leader
    /\ ConfigHasSpread(s)
    /\ TermHasSpread(s)
    /\ AtMostOneChange(members[s], proposal)
    /\ s \in proposal
    /\ proposal # members[s]
    /\ v > version[s]
    /\ members' = [members EXCEPT ![s] = proposal]
    /\ version' = [version EXCEPT ![s] = v]
    /\ epoch' = [epoch EXCEPT ![s] = term[s]]
    /\ UNCHANGED <<term, role>>

\* The follower s takes over a newer configuration from t.
LearnConfig(s, t) ==
    /\ role[s] = Follower
    /\ Newer(t, s)
    /\ members' = [members EXCEPT ![s] = members[t]]
    /\ version' = [version EXCEPT ![s] = version[t]]
    /\ epoch' = [epoch EXCEPT ![s] = epoch[t]]
    /\ UNCHANGED <<term, role>>

AtBounds ==
    \A s \in Server : term[s] = MaxTerm /\ epoch[s] = MaxTerm /\ version[s] = MaxVersion

\* Running into the bounds is not a deadlock. Stopping anywhere else is.
Rest == AtBounds /\ UNCHANGED vars

Next ==
    \/ \E s \in Server, voters \in SUBSET Server : Elect(s, voters)
    \/ \E s, t \in Server : LearnTerm(s, t)
    \/ \E s \in Server, proposal \in SUBSET Server, v \in 1..MaxVersion :
           Reconfigure(s, proposal, v)
    \/ \E s, t \in Server : LearnConfig(s, t)
    \/ Rest

Spec == Init /\ [][Next]_vars /\ WF_vars(Next)

-----------------------------------------------------------------------------
TypeOK ==
    /\ term \in [Server -> 0..MaxTerm]
    /\ role \in [Server -> {Leader, Follower}]
    /\ members \in [Server -> SUBSET Server]
    /\ version \in [Server -> 1..MaxVersion]
    /\ epoch \in [Server -> 0..MaxTerm]

Leaders == {s \in Server : role[s] = Leader}

OneLeaderPerTerm == \A s, t \in Leaders : s # t => term[s] # term[t]

LeadersEndorseTheirConfig == \A s \in Leaders : epoch[s] = term[s]

\* A leader spends a version only on a real change of membership.
NoIdleVersions ==
    [][\A s \in Leaders : members'[s] = members[s] => version'[s] = version[s]]_vars

\* Rules out a protocol that stays safe by never reconfiguring.
ReachesBounds == <>AtBounds

Symmetry == Permutations(Server)
=============================================================================
