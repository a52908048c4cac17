--------------------------- MODULE FallbackChain ---------------------------
(***************************************************************************)
(* An endpoint needs a verdict on a file. It asks the Primary server, then *)
(* the Legacy server, and at last runs a reduced scan of its own, which    *)
(* always answers but may miss malware. It commits the first verdict that  *)
(* it accepts, and enforces it if it is "mal". However the servers fail,   *)
(* no benign file may be acted on.                                         *)
(*                                                                         *)
(* Channels are reliable queues. There is no clock: a deadline may pass at *)
(* any moment of a wait, even with the reply already in the inbox. A reply *)
(* to an attempt that was given up is stale.                               *)
(***************************************************************************)
EXTENDS Naturals, Sequences

CONSTANTS Endpoint,
          Scans,      \* how many files each endpoint scans, one after another
          MaxRounds   \* the most features that Legacy asks for in one dialogue

ASSUME Scans \in Nat \ {0} /\ MaxRounds \in Nat

VARIABLES phase,      \* phase[e]: where e is in its scan
          number,     \* number[e]: which of its scans that is
          scan,       \* scan[e]: its file, and what has happened to it
          inbox,      \* inbox[e]: the replies of both servers to e
          toPrimary,  \* the requests to Primary
          toLegacy,   \* the requests that open a dialogue with Legacy
          features,   \* the features on their way to Legacy
          legacy      \* Legacy's dialogue; Primary has no state

vars == <<phase, number, scan, inbox, toPrimary, toLegacy, features, legacy>>

Truth == {"benign", "malicious"}

\* Detection is assumed: a server that answers is right, and the reduced scan
\* errs only by missing malware.
ServerVerdict(truth) == IF truth = "malicious" THEN "mal" ELSE "clean"
ReducedVerdicts(truth) == {"clean", ServerVerdict(truth)}

NewScan(truth) ==
    [truth |-> truth, verdict |-> "none", answeredBy |-> "none",
     primaryTimedOut |-> FALSE, legacyTimedOut |-> FALSE,
     reachedReduced |-> FALSE, enforceCount |-> 0]

\* Between dialogues Legacy remembers nothing.
Idle == [phase |-> "idle"]

Init ==
    /\ phase = [e \in Endpoint |-> "start"]
    /\ number = [e \in Endpoint |-> 1]
    /\ scan \in [Endpoint -> {NewScan(truth) : truth \in Truth}]
    /\ inbox = [e \in Endpoint |-> <<>>]
    /\ toPrimary = <<>>
    /\ toLegacy = <<>>
    /\ features = <<>>
    /\ legacy = Idle

Waiting(e) == phase[e] \in {"waitPrimary", "waitLegacy"}
Terminated(e) == phase[e] = "done"
Finished(e) == Terminated(e) /\ number[e] = Scans

\* The id of e's attempt. Scan n asks Primary as 2n - 1 and Legacy as 2n, so
\* ids only go up, and do not record how the earlier scans went.
Attempt(e) == 2 * number[e] - (IF scan[e].primaryTimedOut THEN 0 ELSE 1)

\* Nobody reads the inbox of an endpoint after its last wait. It is kept empty
\* from then on, so that states do not differ by unread mail.
StillRead(e, nextPhase) == number[e] < Scans \/ nextPhase \notin {"reduced", "commit", "done"}

SetInbox(e, nextPhase, mail) ==
    inbox' = [inbox EXCEPT ![e] = IF StillRead(e, nextPhase) THEN mail ELSE <<>>]

-----------------------------------------------------------------------------
(* The endpoints.                                                          *)

\* e moves on to a phase, with this mail still unread.
Enter(e, nextPhase, mail) ==
    /\ phase' = [phase EXCEPT ![e] = nextPhase]
    /\ SetInbox(e, nextPhase, mail)

Request(e) == [from |-> e, id |-> Attempt(e), truth |-> scan[e].truth]

\* The stale-reply check.
Accepts(e, reply) == reply.id = Attempt(e)

AskPrimary(e) ==
    /\ phase[e] = "start"
    /\ phase' = [phase EXCEPT ![e] = "waitPrimary"]
    /\ toPrimary' = Append(toPrimary, Request(e))
    /\ UNCHANGED <<number, scan, inbox, toLegacy, features, legacy>>

PrimaryDeadline(e) ==
    /\ phase[e] = "waitPrimary"
    /\ phase' = [phase EXCEPT ![e] = "startLegacy"]
    /\ scan' = [scan EXCEPT ![e].primaryTimedOut = TRUE]
    /\ UNCHANGED <<number, inbox, toPrimary, toLegacy, features, legacy>>

AskLegacy(e) ==
    /\ phase[e] = "startLegacy"
    /\ phase' = [phase EXCEPT ![e] = "waitLegacy"]
    /\ toLegacy' = Append(toLegacy, Request(e))
    /\ UNCHANGED <<number, scan, inbox, toPrimary, features, legacy>>

SendFeature(e) ==
    /\ phase[e] = "waitLegacy"
    /\ inbox[e] # <<>>
    /\ Head(inbox[e]).says = "needMore"
    /\ Accepts(e, Head(inbox[e]))
    /\ inbox' = [inbox EXCEPT ![e] = Tail(@)]
    /\ features' = Append(features, [from |-> e, id |-> Attempt(e)])
    /\ UNCHANGED <<phase, number, scan, toPrimary, toLegacy, legacy>>

\* One deadline covers the whole dialogue.
LegacyDeadline(e) ==
    /\ phase[e] = "waitLegacy"
    /\ Enter(e, "reduced", inbox[e])
    /\ scan' = [scan EXCEPT ![e].legacyTimedOut = TRUE]
    /\ UNCHANGED <<number, toPrimary, toLegacy, features, legacy>>

TakeVerdict(e) ==
    /\ Waiting(e)
    /\ inbox[e] # <<>>
    /\ Head(inbox[e]).says # "needMore"
    /\ Accepts(e, Head(inbox[e]))
    /\ Enter(e, "commit", Tail(inbox[e]))
    /\ scan' = [scan EXCEPT ![e].verdict = Head(inbox[e]).says,
                            ![e].answeredBy = IF phase[e] = "waitPrimary" THEN "primary" ELSE "legacy"]
    /\ UNCHANGED <<number, toPrimary, toLegacy, features, legacy>>

DiscardReply(e) ==
    /\ Waiting(e)
    /\ inbox[e] # <<>>
    /\ ~Accepts(e, Head(inbox[e]))
    /\ inbox' = [inbox EXCEPT ![e] = Tail(@)]
    /\ UNCHANGED <<phase, number, scan, toPrimary, toLegacy, features, legacy>>

ScanReduced(e) ==
    /\ phase[e] = "reduced"
    /\ phase' = [phase EXCEPT ![e] = "commit"]
    /\ \E verdict \in ReducedVerdicts(scan[e].truth) :
           scan' = [scan EXCEPT ![e].reachedReduced = TRUE,
                                ![e].verdict = verdict,
                                ![e].answeredBy = "reduced"]
    /\ UNCHANGED <<number, inbox, toPrimary, toLegacy, features, legacy>>

Commit(e) ==
    /\ phase[e] = "commit"
    /\ phase' = [phase EXCEPT ![e] = "done"]
    /\ scan' = [scan EXCEPT ![e].enforceCount = IF scan[e].verdict = "mal" THEN @ + 1 ELSE @]
    /\ UNCHANGED <<number, inbox, toPrimary, toLegacy, features, legacy>>

\* One step resets it all, so no property sees parts of two scans.
NextScan(e) ==
    /\ Terminated(e)
    /\ number[e] < Scans
    /\ phase' = [phase EXCEPT ![e] = "start"]
    /\ number' = [number EXCEPT ![e] = @ + 1]
    /\ \E truth \in Truth : scan' = [scan EXCEPT ![e] = NewScan(truth)]
    /\ UNCHANGED <<inbox, toPrimary, toLegacy, features, legacy>>

EndpointStep(e) ==
    \/ AskPrimary(e) \/ PrimaryDeadline(e)
    \/ AskLegacy(e) \/ SendFeature(e) \/ LegacyDeadline(e)
    \/ TakeVerdict(e) \/ DiscardReply(e)
    \/ ScanReduced(e) \/ Commit(e) \/ NextScan(e)

-----------------------------------------------------------------------------
(* The servers.                                                            *)

Reply(request, says) ==
    LET e == request.from
    IN  SetInbox(e, phase[e], Append(inbox[e], [id |-> request.id, says |-> says]))

\* A server may fail on one request, and answer the next.
AnswerOrStaySilent(request) == Reply(request, ServerVerdict(request.truth)) \/ UNCHANGED inbox

PrimaryServes ==
    /\ toPrimary # <<>>
    /\ toPrimary' = Tail(toPrimary)
    /\ AnswerOrStaySilent(Head(toPrimary))
    /\ UNCHANGED <<phase, number, scan, toLegacy, features, legacy>>

LegacyOpens ==
    /\ legacy.phase = "idle"
    /\ toLegacy # <<>>
    /\ toLegacy' = Tail(toLegacy)
    /\ legacy' = [phase |-> "decide", request |-> Head(toLegacy), rounds |-> 0]
    /\ UNCHANGED <<phase, number, scan, inbox, toPrimary, features>>

LegacyAsks ==
    /\ legacy.phase = "decide"
    /\ legacy.rounds < MaxRounds
    /\ legacy' = [legacy EXCEPT !.phase = "waitFeature", !.rounds = @ + 1]
    /\ Reply(legacy.request, "needMore")
    /\ UNCHANGED <<phase, number, scan, toPrimary, toLegacy, features>>

\* A feature of an earlier dialogue is discarded.
LegacyReads ==
    /\ legacy.phase = "waitFeature"
    /\ features # <<>>
    /\ features' = Tail(features)
    /\ legacy' = IF Head(features) = [from |-> legacy.request.from, id |-> legacy.request.id]
                 THEN [legacy EXCEPT !.phase = "decide"]
                 ELSE legacy
    /\ UNCHANGED <<phase, number, scan, inbox, toPrimary, toLegacy>>

LegacyConcludes ==
    /\ legacy.phase = "decide"
    /\ legacy' = Idle
    /\ AnswerOrStaySilent(legacy.request)
    /\ UNCHANGED <<phase, number, scan, toPrimary, toLegacy, features>>

\* Without this, Legacy could wait for ever for an endpoint that has moved on.
LegacyGivesUp ==
    /\ legacy.phase = "waitFeature"
    /\ legacy' = Idle
    /\ UNCHANGED <<phase, number, scan, inbox, toPrimary, toLegacy, features>>

ServerStep == PrimaryServes \/ LegacyOpens \/ LegacyAsks \/ LegacyReads \/ LegacyConcludes \/ LegacyGivesUp

-----------------------------------------------------------------------------
AllFinished == \A e \in Endpoint : Finished(e)

\* The only proper end. Any other state without a step is a deadlock.
Rest == AllFinished /\ legacy = Idle /\ UNCHANGED vars

Next == (\E e \in Endpoint : EndpointStep(e)) \/ ServerStep \/ Rest

Spec == Init /\ [][Next]_vars /\ WF_vars(Next)

-----------------------------------------------------------------------------
(* The six properties, under the paper's names.                            *)

Malicious(e) == scan[e].truth = "malicious"
Enforced(e) == scan[e].enforceCount > 0
MalwareJudgedBy(e, sources) == Terminated(e) /\ Malicious(e) /\ scan[e].answeredBy \in sources
Escaped(e) == Terminated(e) /\ Malicious(e) /\ ~Enforced(e)

\* A benign file is never acted on.
S1 == \A e \in Endpoint : Enforced(e) => Malicious(e)

\* A scan enforces at most once, even with late replies.
S2 == \A e \in Endpoint : scan[e].enforceCount <= 1

\* The reduced scan runs only after both servers timed out.
S3 == \A e \in Endpoint : scan[e].reachedReduced => scan[e].primaryTimedOut /\ scan[e].legacyTimedOut

\* Every scan commits. A finished endpoint stays so, which makes this the same
\* as \A e : <>Finished(e). This form names no endpoint, so symmetry applies.
L1 == <>AllFinished

\* Malware that a server judged is caught.
D1 == \A e \in Endpoint : MalwareJudgedBy(e, {"primary", "legacy"}) => scan[e].verdict = "mal"

\* Malware escapes only through the reduced scan.
D2 == \A e \in Endpoint : Escaped(e) => scan[e].reachedReduced

\* An endpoint that discarded every reply would have all six. The sketch rules
\* that out: a reply to the attempt under way is not dropped without effect.
RepliesAreHeeded ==
    [][\A e \in Endpoint :
           (inbox[e] # <<>> /\ Head(inbox[e]).id = Attempt(e) /\ inbox'[e] = Tail(inbox[e]))
               => ~UNCHANGED <<phase, features>>]_vars

-----------------------------------------------------------------------------
(* Traps, for --reach: states without which a property would hold for      *)
(* nothing, or a part of the protocol would go untried.                    *)

StaleAtHead(e) == inbox[e] # <<>> /\ Head(inbox[e]).id # Attempt(e)

SomeEnforcement == \E e \in Endpoint : Enforced(e)
MissedByReduced == \E e \in Endpoint : Escaped(e) /\ scan[e].answeredBy = "reduced"
ReducedReached == \E e \in Endpoint : scan[e].reachedReduced
JudgedByPrimary == \E e \in Endpoint : MalwareJudgedBy(e, {"primary"})
JudgedByLegacy == \E e \in Endpoint : MalwareJudgedBy(e, {"legacy"})
StaleWhileWaiting == \E e \in Endpoint : Waiting(e) /\ StaleAtHead(e)
AllRoundsUsed == legacy.phase = "decide" /\ legacy.rounds = MaxRounds

\* This takes two scans: nothing is stale during an endpoint's first attempt.
StaleFromEarlierScan == \E e \in Endpoint : phase[e] = "waitPrimary" /\ StaleAtHead(e)
=============================================================================
