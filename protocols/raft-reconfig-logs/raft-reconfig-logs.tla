-------------------------- MODULE RaftReconfigLogs --------------------------
(***************************************************************************)
(* Raft with both log replication and changes of membership. A             *)
(* configuration is kept beside the log, not in it. On top of electing one *)
(* leader per term, the protocol must now carry every committed entry over *)
(* to each new set of members.                                             *)
(***************************************************************************)
EXTENDS Naturals, FiniteSets, Sequences, TLC

CONSTANTS Server, Leader, Follower,
          MaxTerm, MaxVersion, MaxEntries   \* bounds that keep the model finite

VARIABLES term,      \* term[s]: the latest election that s knows of
          role,      \* role[s]: Leader or Follower
          members,   \* members[s]: the servers in the configuration of s
          version,   \* version[s]: grows with each change of membership
          epoch,     \* epoch[s]: the term of the last leader to endorse it
          log,       \* log[s]: for each entry, the term in which it was written
          commits    \* the entries that a leader has committed, as <<index, term>>

vars == <<term, role, members, version, epoch, log, commits>>

Majorities(group) ==
    {part \in SUBSET group : 2 * Cardinality(part) > Cardinality(group)}

MajoritiesMeet(old, new) ==
    \A a \in Majorities(old) : \A b \in Majorities(new) : a \cap b # {}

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

Stores(s, index, written) == index \in DOMAIN log[s] /\ log[s][index] = written

\* The term of the last entry of s, or 0 if it has none.
Tip(s) == IF log[s] = <<>> THEN 0 ELSE log[s][Len(log[s])]

\* Logs are ordered by their tips, and with equal tips by length.
Fresher(s, t) == IF Tip(s) = Tip(t) THEN Len(log[s]) > Len(log[t]) ELSE Tip(s) > Tip(t)

\* By LogsMatch, it is enough to look for the last entry of s in the log of t.
IsPrefix(s, t) == log[s] # <<>> => Stores(t, Len(log[s]), Tip(s))

\* The whole group is in the term of s and has its entry at this index.
Acknowledged(s, index, group) ==
    \A t \in group : term[t] = term[s] /\ Stores(t, index, term[s])

\* Unless nothing was ever committed, s has committed in its own term, and
\* what it committed is on a majority of its present members.
CommitsHaveSpread(s) ==
    /\ commits # {} => \E entry \in commits : entry[2] = term[s]
    /\ \A entry \in commits :
           entry[2] = term[s] =>
               /\ Stores(s, entry[1], term[s])
               /\ \E group \in Majorities(members[s]) : Acknowledged(s, entry[1], group)

-----------------------------------------------------------------------------
Init ==
    /\ term = [s \in Server |-> 0]
    /\ role = [s \in Server |-> Follower]
    /\ \E founders \in (SUBSET Server) \ {{}} : members = [s \in Server |-> founders]
    /\ version = [s \in Server |-> 1]
    /\ epoch = [s \in Server |-> 0]
    /\ log = [s \in Server |-> <<>>]
    /\ commits = {}

\* The leader s takes a command from a client.
Write(s) ==
    /\ role[s] = Leader
    /\ Len(log[s]) < MaxEntries
    /\ log' = [log EXCEPT ![s] = Append(log[s], term[s])]
    /\ UNCHANGED <<term, role, members, version, epoch, commits>>

\* The follower s copies its next entry from any server that is ahead of it.
Replicate(s, t) ==
    /\ role[s] = Follower
    /\ Len(log[s]) < Len(log[t])
    /\ IsPrefix(s, t)
    /\ log' = [log EXCEPT ![s] = Append(log[s], log[t][Len(log[s]) + 1])]
    /\ UNCHANGED <<term, role, members, version, epoch, commits>>

\* The follower s drops its last entry, which a later leader's log lacks.
Truncate(s, t) ==
    /\ role[s] = Follower
    /\ Tip(s) < Tip(t)
    /\ ~IsPrefix(s, t)
    /\ log' = [log EXCEPT ![s] = SubSeq(log[s], 1, Len(log[s]) - 1)]
    /\ UNCHANGED <<term, role, members, version, epoch, commits>>

\* A whole election in one step. Nobody votes for a server that is behind.
Elect(s, voters) ==
    /\ term[s] < MaxTerm
    /\ s \in voters
    /\ voters \in Majorities(members[s])
    /\ \A t \in voters : term[t] <= term[s]
    /\ \A t \in voters : ~Newer(t, s)
    /\ \A t \in voters : ~Fresher(t, s)
    /\ term' = [t \in Server |-> IF t \in voters THEN term[s] + 1 ELSE term[t]]
    /\ role' = [t \in Server |-> IF t \notin voters THEN role[t]
                                 ELSE IF t = s THEN Leader ELSE Follower]
    /\ epoch' = [epoch EXCEPT ![s] = term[s] + 1]
    /\ UNCHANGED <<members, version, log, commits>>

\* The leader s commits its last entry, which must be from its own term.
Commit(s, group) ==
    /\ role[s] = Leader
    /\ group \in Majorities(members[s])
    /\ Stores(s, Len(log[s]), term[s])
    /\ Acknowledged(s, Len(log[s]), group)
    /\ <<Len(log[s]), term[s]>> \notin commits
    /\ commits' = commits \cup {<<Len(log[s]), term[s]>>}
    /\ UNCHANGED <<term, role, members, version, epoch, log>>

\* s hears of a later term from t, and steps down if it was leading.
LearnTerm(s, t) ==
    /\ term[s] < term[t]
    /\ term' = [term EXCEPT ![s] = term[t]]
    /\ role' = [role EXCEPT ![s] = Follower]
    /\ UNCHANGED <<members, version, epoch, log, commits>>

\* The leader s makes the proposal its configuration, with version v.
Reconfigure(s, proposal, v) ==
    /\ role[s] = Leader
    /\ ConfigHasSpread(s)
    /\ TermHasSpread(s)
    /\ MajoritiesMeet(members[s], proposal)
    /\ CommitsHaveSpread(s)
    /\ s \in proposal
    /\ proposal # members[s]
    /\ v = version[s] + 1
    /\ members' = [members EXCEPT ![s] = proposal]
    /\ version' = [version EXCEPT ![s] = v]
    /\ epoch' = [epoch EXCEPT ![s] = term[s]]
    /\ UNCHANGED <<term, role, log, commits>>

\* The follower s takes over a newer configuration from t.
LearnConfig(s, t) ==
    /\ role[s] = Follower
    /\ Newer(t, s)
    /\ members' = [members EXCEPT ![s] = members[t]]
    /\ version' = [version EXCEPT ![s] = version[t]]
    /\ epoch' = [epoch EXCEPT ![s] = epoch[t]]
    /\ UNCHANGED <<term, role, log, commits>>

AtBounds ==
    \A s \in Server : /\ term[s] = MaxTerm
                      /\ epoch[s] = MaxTerm
                      /\ version[s] = MaxVersion \/ Len(log[s]) = MaxEntries

\* Running into the bounds is not a deadlock. Stopping anywhere else is.
Rest == AtBounds /\ UNCHANGED vars

Next ==
    \/ \E s \in Server : Write(s)
    \/ \E s, t \in Server : Replicate(s, t)
    \/ \E s, t \in Server : Truncate(s, t)
    \/ \E s \in Server, voters \in SUBSET Server : Elect(s, voters)
    \/ \E s \in Server, group \in SUBSET Server : Commit(s, group)
    \/ \E s, t \in Server : LearnTerm(s, t)
    \/ \E s \in Server, proposal \in SUBSET Server, v \in 1..MaxVersion :
           Reconfigure(s, proposal, v)
    \/ \E s, t \in Server : LearnConfig(s, t)
    \/ Rest

Spec == Init /\ [][Next]_vars /\ WF_vars(Next)

-----------------------------------------------------------------------------
Leaders == {s \in Server : role[s] = Leader}

OneLeaderPerTerm == \A s, t \in Leaders : s # t => term[s] # term[t]

\* Two logs that share an entry share all the entries before it.
LogsMatch ==
    \A s, t \in Server : \A index \in DOMAIN log[s] :
        Stores(t, index, log[s][index]) =>
            \A earlier \in 1..index : log[t][earlier] = log[s][earlier]

LeadersHaveEarlierCommits ==
    \A s \in Leaders : \A entry \in commits :
        entry[2] < term[s] => Stores(s, entry[1], entry[2])

OneCommitPerIndex == \A a, b \in commits : a # b => a[1] # b[1]

\* A leader spends a version only on a real change of membership.
NoIdleVersions ==
    [][\A s \in Leaders : members'[s] = members[s] => version'[s] = version[s]]_vars

\* A run in which all logs fill up for good has something to show for it:
\* a commit, or a change of membership.
FullLogsPayOff ==
    \/ []<>(\E s \in Server : Len(log[s]) < MaxEntries)
    \/ <>(commits # {})
    \/ <>(AtBounds /\ \E s \in Server : version[s] > 1)

Symmetry == Permutations(Server)
=============================================================================
