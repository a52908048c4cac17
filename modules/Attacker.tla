------------------------------ MODULE Attacker ------------------------------
(***************************************************************************)
(* An attacker who owns the network, against perfect cryptography (the     *)
(* model of Dolev and Yao, with the queries of Verifpal).                  *)
(*                                                                         *)
(* A protocol extends this module. It has a finite set of runs, one for    *)
(* each session of each role, and an action for each step of a role:       *)
(*                                                                         *)
(*   Answer(b, n) ==                                                       *)
(*     /\ At(b, "start")                                                   *)
(*     /\ Receive(b, [challenge |-> n])                                    *)
(*     /\ Send(b, [response |-> Sign(SecretKey("Bob"), n)])                *)
(*     /\ Goto(b, "done", <<>>)                                            *)
(*                                                                         *)
(* Receive names the one message that passes the run's checks, and is      *)
(* enabled if the attacker can build it. The parts that the run cannot     *)
(* check, here n, are parameters, which Next picks from small sets. So     *)
(* nothing ever lists the messages that the attacker could send.           *)
(***************************************************************************)
EXTENDS Naturals, Sequences, FiniteSets, TLC

VARIABLES
  memory,   \* for each run, a record of its step (at), its peer, and what it has kept
  sent,     \* for each run, a record of its messages by name
  received, \* the same, of those that it has accepted
  phase,    \* counts up from 0
  leaked    \* the terms that the attacker was given

attackerVars == <<memory, sent, received, phase, leaked>>

-----------------------------------------------------------------------------
(* TERMS. Each is a tuple that starts with a tag, so that TLC can compare  *)
(* any two. A label or a party is a string.                                *)

Public(label)     == <<"public", label>>      \* known to everyone
Number(n)         == <<"number", n>>          \* known to everyone
Private(label)    == <<"private", label>>     \* a secret that all sessions share
Fresh(label, run) == <<"fresh", label, run>>  \* a secret that one run generates
SecretKey(party)  == <<"key", party>>         \* a party's long-term secret

\* The attacker also uses Nil as its own nonce and secret.
Nil == Public("nil")

\* Anyone can split a tuple. The argument of each of these two is a sequence of terms.
Tuple(terms) == <<"tuple">> \o terms
Hash(terms)  == <<"hash">> \o terms

\* Like a hash, these never reveal their arguments. A run checks one by computing it again.
Kdf(salt, input, info) == <<"kdf", salt, input, info>>
Mac(key, message)      == <<"mac", key, message>>
Sign(secret, message)  == <<"sign", secret, message>>
Pk(secret)             == <<"pk", secret>>

\* Everyone has every party's true public key.
PublicKey(party) == Pk(SecretKey(party))

\* Dh(Pk(x), y) = Dh(Pk(y), x). A share that is not a Pk has no value.
Dh(share, secret) == CASE share[1] = "pk" -> <<"dh", {share[2], secret}>>

Enc(key, message)             == <<"enc", key, message>>             \* opens with the key
PEnc(public, message)         == <<"penc", public, message>>         \* opens with x, if public = Pk(x)
Aead(key, nonce, message, ad) == <<"aead", key, nonce, message, ad>> \* opens with key, nonce and ad

\* What a run may be given in place of a value that some runs generate, or of their public shares.
Nonces(label, runs) == {Nil} \cup {Fresh(label, run) : run \in runs}
Shares(label, runs) == {Pk(secret) : secret \in Nonces(label, runs)}

(* A key schedule makes terms too large to keep in a state or read in a    *)
(* trace. Short(d) stands for Expand(d), where d is any small value. A     *)
(* protocol that uses it defines its own operator, whose results have no   *)
(* Short in them, and names it in the cfg: CONSTANT Expand <- MyOperator.  *)
Short(description)  == <<"short", description>>
Expand(description) == Assert(FALSE, "Short needs CONSTANT Expand <- SomeOperator in the cfg.")

LOCAL IsAtom(t) == t[1] \in {"public", "number", "private", "fresh", "key"}
LOCAL Parts(t)  == IF t[1] = "dh" THEN t[2] ELSE {t[i] : i \in 2..Len(t)}

\* The term without any Short. Receive and the queries apply it themselves.
RECURSIVE InFull(_)
InFull(t) ==
  CASE IsAtom(t)      -> t
    [] t[1] = "short" -> Expand(t[2])
    [] t[1] = "dh"    -> <<"dh", {InFull(secret) : secret \in t[2]}>>
    [] OTHER          -> <<t[1]>> \o [i \in 1..Len(t) - 1 |-> InFull(t[i + 1])]

-----------------------------------------------------------------------------
(* THE ATTACKER. It keeps what it gets by opening terms, which is a finite *)
(* set. What it can build from that is endless, and so is only tested.     *)

\* The compromised party. The attacker has its secret key from the start.
Mallory == "Mallory"

RECURSIVE CanBuild(_, _)
CanBuild(known, t) ==
  \/ t \in known
  \/ CASE t[1] \in {"public", "number"} -> TRUE
       [] t[1] \in {"private", "fresh"} -> FALSE
       [] t[1] = "key" -> t[2] = Mallory
       [] t[1] = "pk"  -> t[2][1] = "key" \/ CanBuild(known, t[2])
       [] t[1] = "dh"  -> \E x \in t[2] : /\ CanBuild(known, x)
                                          /\ \A y \in t[2] \ {x} : CanBuild(known, Pk(y))
       [] t[1] \in {"tuple", "hash", "kdf", "mac", "sign", "enc", "penc", "aead"} ->
            \A i \in 2..Len(t) : CanBuild(known, t[i])

LOCAL Contents(known, t) ==
  CASE t[1] = "tuple" -> Parts(t)
    [] t[1] = "enc"  /\ CanBuild(known, t[2]) -> {t[3]}
    [] t[1] = "penc" /\ t[2][1] = "pk" /\ CanBuild(known, t[2][2]) -> {t[3]}
    [] t[1] = "aead" /\ CanBuild(known, t[2]) /\ CanBuild(known, t[3]) /\ CanBuild(known, t[5]) -> {t[4]}
    [] OTHER -> {}

\* The terms, and all that comes out of them. One that is opened may hold the key to another.
RECURSIVE OpenAll(_)
OpenAll(known) ==
  LET found == UNION {Contents(known, t) : t \in known}
  IN  IF found \subseteq known THEN known ELSE OpenAll(known \cup found)

LOCAL TermsIn(messages) == {InFull(messages[name]) : name \in DOMAIN messages}

Knowledge == OpenAll({InFull(t) : t \in leaked} \cup UNION {TermsIn(sent[run]) : run \in DOMAIN sent})

\* Without "= TRUE", TLC would take each way to build the term for a step of its own.
AttackerHas(t) == CanBuild(Knowledge, InFull(t)) = TRUE

\* With CONSTANT Active = FALSE in the cfg it only reads: each message arrives as it was sent, at most once.
Active == TRUE

-----------------------------------------------------------------------------
(* SESSIONS AND SCENARIOS                                                  *)

\* Runs that mean to reach one party. A role may have several scenarios, joined by @@.
Scenario(runs, peer) == [run \in runs |-> peer]

\* The initial predicate. `peers` is the scenarios of all roles, and `given` a set of terms for the attacker.
Start(peers, given) ==
  /\ memory = [run \in DOMAIN peers |-> [at |-> "start", peer |-> peers[run]]]
  /\ sent = [run \in DOMAIN peers |-> <<>>]
  /\ received = [run \in DOMAIN peers |-> <<>>]
  /\ phase = 0
  /\ leaked = given

At(run, step)          == memory[run].at = step
Peer(run)              == memory[run].peer
HasSent(run, name)     == name \in DOMAIN sent[run]
HasReceived(run, name) == name \in DOMAIN received[run]

\* A run with a compromised peer makes no claims, though the attacker may use it against those that do.
Honest(runs) == {run \in runs : Peer(run) # Mallory}

\* How many of the runs have the term under this name, in `sent` or in `received`.
LOCAL Count(log, runs, name, t) ==
  Cardinality({run \in runs : name \in DOMAIN log[run] /\ InFull(log[run][name]) = InFull(t)})

LOCAL InTransit(name, t) == Count(sent, DOMAIN sent, name, t) > Count(received, DOMAIN received, name, t)

LOCAL Logged(log, run, messages) ==
  IF DOMAIN messages \cap DOMAIN log[run] = {}
  THEN [log EXCEPT ![run] = messages @@ @]
  ELSE Assert(FALSE, "A run may send each name once, and receive it once.")

(* A step of a run has one Receive or ReceiveNothing, one Send or          *)
(* SendNothing, and one Goto. `messages` is a record of terms. A failed    *)
(* check is no step, so the run sends nothing more.                        *)
Receive(run, messages) ==
  /\ \A name \in DOMAIN messages :
       IF Active THEN AttackerHas(messages[name]) ELSE InTransit(name, messages[name])
  /\ received' = Logged(received, run, messages)

Send(run, messages) == sent' = Logged(sent, run, messages)

ReceiveNothing == UNCHANGED received
SendNothing    == UNCHANGED sent

\* `kept` is a record to add to the run's memory, or <<>>. A run that learns its peer keeps `peer`.
Goto(run, step, kept) ==
  /\ memory' = [memory EXCEPT ![run] = [at |-> step] @@ kept @@ @]
  /\ UNCHANGED <<phase, leaked>>

\* Beside a Receive, this guards a value: the attacker reads it, but cannot put another in its place.
Guarded(name, t, senders) == Count(sent, senders, name, t) > 0

-----------------------------------------------------------------------------
(* PHASES. In a protocol with phases, each action has a guard such as      *)
(* phase = 0. A later leak then opens what was recorded, but forges no     *)
(* message for an earlier step.                                            *)

\* The action that starts the next phase, and gives the attacker a set of terms.
NextPhase(terms) ==
  /\ phase' = phase + 1
  /\ leaked' = leaked \cup terms
  /\ UNCHANGED <<memory, sent, received>>

\* The action that leaks terms within a phase.
Leak(terms) ==
  /\ leaked' = leaked \cup terms
  /\ UNCHANGED <<memory, sent, received, phase>>

-----------------------------------------------------------------------------
(* QUERIES. Each is part of an invariant, in which a precondition is the   *)
(* left side of an implication:                                            *)
(*                                                                         *)
(*   \A b \in Honest(Bobs) : HasSent(b, "data") => Confidential(Key(b))    *)

Confidential(t) == ~AttackerHas(t)

(* One of the senders sent what the run has received under this name, and  *)
(* no two acceptances by the receivers share one send, so a replay breaks  *)
(* it. With {run} for the receivers, a replay does not.                    *)
Authentic(run, name, senders, receivers) ==
  \A t \in {received[run][name]} : \* Unlike a LET, this fails on a misspelt name.
    Count(sent, senders, name, t) >= Count(received, receivers \cup {run}, name, t)

\* The term equals one of a set: the values that the run's possible partners have computed.
Equivalent(t, others) == \E other \in others : InFull(t) = InFull(other)

RECURSIVE HasFreshPart(_)
HasFreshPart(t) == IF IsAtom(t) THEN t[1] = "fresh" ELSE \E part \in Parts(t) : HasFreshPart(part)

\* The term is made from a value that some run generated.
IsFresh(t) == HasFreshPart(InFull(t))
=============================================================================
