--------------------------- MODULE TwoPhaseCommit ---------------------------
(***************************************************************************)
(* The nodes must all commit a transaction or all abort it. First each     *)
(* votes; then a coordinator announces the outcome, and each node follows. *)
(* A node may crash for good at any time. The coordinator sees crashes,    *)
(* and does not crash itself.                                              *)
(***************************************************************************)
CONSTANT Node

VARIABLES willing,                \* the nodes that are able to commit; never changes
          up,                     \* the nodes that have not crashed
          ayes, noes,             \* the nodes that have voted for, and against
          toldCommit, toldAbort,  \* the nodes that were sent each outcome
          committed, aborted,     \* the nodes that have acted on it
          calledOff               \* whether the coordinator has given up

vars == <<willing, up, ayes, noes, toldCommit, toldAbort, committed, aborted, calledOff>>

Init ==
    /\ willing \in SUBSET Node
    /\ up = Node
    /\ ayes = {}
    /\ noes = {}
    /\ toldCommit = {}
    /\ toldAbort = {}
    /\ committed = {}
    /\ aborted = {}
    /\ calledOff = FALSE

VoteYes(n) ==
    /\ n \in up
    /\ n \in willing
    /\ ayes' = ayes \cup {n}
    /\ UNCHANGED <<willing, up, noes, toldCommit, toldAbort, committed, aborted, calledOff>>

VoteNo(n) ==
    /\ n \in up
    /\ n \notin willing
    /\ noes' = noes \cup {n}
    /\ UNCHANGED <<willing, up, ayes, toldCommit, toldAbort, committed, aborted, calledOff>>

AnnounceCommit ==
    /\ toldAbort = {}
    /\ ayes = Node
    /\ toldCommit' = Node
    /\ UNCHANGED <<willing, up, ayes, noes, toldAbort, committed, aborted, calledOff>>

\* A crash is reason enough: the node's vote might never come.
AnnounceAbort ==
    /\ toldCommit = {}
    /\ noes # {} \/ up # Node
    /\ toldAbort' = Node
    /\ calledOff' = TRUE
    /\ UNCHANGED <<willing, up, ayes, noes, toldCommit, committed, aborted>>

Commit(n) ==
    /\ n \in up
    /\ n \in toldCommit
    /\ committed' = committed \cup {n}
    /\ UNCHANGED <<willing, up, ayes, noes, toldCommit, toldAbort, aborted, calledOff>>

Abort(n) ==
    /\ n \in up
    /\ n \in toldAbort
    /\ aborted' = aborted \cup {n}
    /\ UNCHANGED <<willing, up, ayes, noes, toldCommit, toldAbort, committed, calledOff>>

Crash(n) ==
    /\ n \in up
    /\ up' = up \ {n}
    /\ UNCHANGED <<willing, ayes, noes, toldCommit, toldAbort, committed, aborted, calledOff>>

Settled == up \subseteq committed \/ up \subseteq aborted

\* Stopping is not a deadlock once the survivors have all acted alike.
Rest == Settled /\ UNCHANGED vars

Progress ==
    \/ \E n \in Node : VoteYes(n) \/ VoteNo(n)
    \/ AnnounceCommit
    \/ AnnounceAbort
    \/ \E n \in Node : Commit(n) \/ Abort(n)

Next ==
    \/ Progress
    \/ Rest
    \/ \E n \in Node : Crash(n)

\* Crashes are left out of the fairness condition: none has to happen.
Spec == Init /\ [][Next]_vars /\ SF_vars(Progress)

-----------------------------------------------------------------------------
TypeOK ==
    /\ willing \cup up \cup ayes \cup noes \subseteq Node
    /\ toldCommit \cup toldAbort \cup committed \cup aborted \subseteq Node
    /\ calledOff \in BOOLEAN

Agreement == committed = {} \/ aborted = {}

CommitNeedsEveryone == committed # {} => willing = Node

AbortNeedsCoordinator == aborted # {} => calledOff

NoesAreHonest == noes \cap willing = {}

Settles == <>Settled

\* Rules out a protocol that always aborts.
CommitsWhenAllIsWell == [](willing = Node /\ up = Node) => <>(committed = Node)

\* A node that has crashed neither votes nor acts.
CrashesAreFinal ==
    [][/\ ayes' \ up = ayes \ up
       /\ noes' \ up = noes \ up
       /\ committed' \ up = committed \ up
       /\ aborted' \ up = aborted \ up]_vars
=============================================================================
