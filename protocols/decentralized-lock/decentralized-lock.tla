-------------------------- MODULE DecentralizedLock --------------------------
(***************************************************************************)
(* A lock without a server: it is a token that the nodes mail to one       *)
(* another. At any moment it is either with one node or in one message.    *)
(***************************************************************************)
CONSTANT Node

VARIABLES holding,   \* holding[n]: whether n has the token
          mail       \* the messages under way, as <<sender, receiver>>

vars == <<holding, mail>>

Init ==
    /\ \E first \in Node : holding = [n \in Node |-> n = first]
    /\ mail = {}

\* n gives the token up and mails it to a peer, which may be n itself.
Pass(n, peer) ==
    /\ holding[n]
    /\ holding' = [holding EXCEPT ![n] = FALSE]
    /\ mail' = mail \cup {<<n, peer>>}

\* n takes the token that a peer mailed to it.
Take(n, peer) ==
    /\ <<peer, n>> \in mail
    /\ holding' = [holding EXCEPT ![n] = TRUE]
    /\ mail' = mail \ {<<peer, n>>}

Link(from, to) == Pass(from, to) \/ Take(to, from)

Next == \E from, to \in Node : Link(from, to)

\* A link is usable only now and then, so weak fairness would let it starve.
Spec == Init /\ [][Next]_vars /\ \A from, to \in Node : SF_vars(Link(from, to))

-----------------------------------------------------------------------------
TypeOK == holding \in [Node -> BOOLEAN] /\ mail \subseteq Node \X Node

MutualExclusion == \A m, n \in Node : m # n => ~(holding[m] /\ holding[n])

EveryoneGetsATurn == \A n \in Node : <>holding[n]

\* A message lasts one step, and its sender had the token just before.
OnlyHoldersSend == [][\A letter \in mail' : holding[letter[1]]]_vars
=============================================================================
