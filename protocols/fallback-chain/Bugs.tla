-------------------------------- MODULE Bugs --------------------------------
(***************************************************************************)
(* Seeded bugs. Each cfg in bugs/ puts some of these definitions in        *)
(* the place of the protocol's own.                                        *)
(***************************************************************************)
EXTENDS FallbackChain

\* For an action that is left out.
Never == FALSE
NeverFor(e) == FALSE

AcceptsAny(e, reply) == TRUE

PrimaryDeadlineSkipsLegacy(e) ==
    /\ phase[e] = "waitPrimary"
    /\ Enter(e, "reduced", inbox[e])
    /\ scan' = [scan EXCEPT ![e].primaryTimedOut = TRUE]
    /\ UNCHANGED <<number, toPrimary, toLegacy, features, legacy>>

\* The endpoint makes up a verdict instead of running the reduced scan.
LegacyDeadlineCommits(e, verdict) ==
    /\ phase[e] = "waitLegacy"
    /\ Enter(e, "commit", inbox[e])
    /\ scan' = [scan EXCEPT ![e].legacyTimedOut = TRUE, ![e].verdict = verdict]
    /\ UNCHANGED <<number, toPrimary, toLegacy, features, legacy>>

LegacyDeadlineCommitsClean(e) == LegacyDeadlineCommits(e, "clean")
LegacyDeadlineCommitsMal(e) == LegacyDeadlineCommits(e, "mal")

\* The endpoint goes on reading when its scan is done, so its mail must be kept.
AlwaysRead(e, nextPhase) == TRUE

ReadLateReply(e) ==
    /\ Terminated(e)
    /\ inbox[e] # <<>>
    /\ inbox' = [inbox EXCEPT ![e] = Tail(@)]
    /\ scan' = [scan EXCEPT ![e].enforceCount = IF Head(inbox[e]).says = "mal" THEN @ + 1 ELSE @]
    /\ UNCHANGED <<phase, number, toPrimary, toLegacy, features, legacy>>

LateNext == Next \/ \E e \in Endpoint : ReadLateReply(e)
LateSpec == Init /\ [][LateNext]_vars /\ WF_vars(LateNext)
=============================================================================
