---- MODULE LookAside ----
(* A look-aside cache in front of a database, in the style of memcache. A miss hands the *)
(* client a fill token, which it shows when it brings the value. A writer updates the    *)
(* database, and the invalidation reaches the cache some time later.                     *)
EXTENDS Naturals
CONSTANTS Web, Key, Miss, MaxVersion, MaxTokens
VARIABLES db, cached, fillToken, nextToken, invalidations, request
vars == <<db, cached, fillToken, nextToken, invalidations, request>>
Idle == [stage |-> "idle"]

Init == /\ db = [k \in Key |-> 0]
        /\ cached = [k \in Key |-> Miss]
        /\ fillToken = [k \in Key |-> 0]
        /\ nextToken = 1
        /\ invalidations = {}
        /\ request = [w \in Web |-> Idle]

GetMisses(w, k) ==
  /\ request[w] = Idle /\ cached[k] = Miss
  /\ nextToken <= MaxTokens
  /\ fillToken' = [fillToken EXCEPT ![k] = nextToken]
  /\ nextToken' = nextToken + 1
  /\ request' = [request EXCEPT ![w] = [stage |-> "query", key |-> k, token |-> nextToken, value |-> 0]]
  /\ UNCHANGED <<db, cached, invalidations>>

Query(w) ==
  /\ request[w].stage = "query"
  /\ request' = [request EXCEPT ![w].stage = "set", ![w].value = db[request[w].key]]
  /\ UNCHANGED <<db, cached, fillToken, nextToken, invalidations>>

Set(w) ==
  /\ request[w].stage = "set"
  /\ LET k == request[w].key IN
       IF fillToken[k] = request[w].token
         THEN /\ cached' = [cached EXCEPT ![k] = request[w].value]
              /\ fillToken' = [fillToken EXCEPT ![k] = 0]
         ELSE UNCHANGED <<cached, fillToken>>
  /\ request' = [request EXCEPT ![w] = Idle]
  /\ UNCHANGED <<db, nextToken, invalidations>>

Update(k) ==
  /\ db[k] < MaxVersion
  /\ db' = [db EXCEPT ![k] = @ + 1]
  /\ invalidations' = invalidations \cup {k}
  /\ UNCHANGED <<cached, fillToken, nextToken, request>>

Invalidate(k) ==
  /\ k \in invalidations
  /\ invalidations' = invalidations \ {k}
  /\ cached' = [cached EXCEPT ![k] = Miss]
  /\ fillToken' = [fillToken EXCEPT ![k] = 0]
  /\ UNCHANGED <<db, nextToken, request>>

Evict(k) ==
  /\ cached[k] # Miss
  /\ cached' = [cached EXCEPT ![k] = Miss]
  /\ UNCHANGED <<db, fillToken, nextToken, invalidations, request>>

Next == \/ \E w \in Web : Query(w) \/ Set(w) \/ \E k \in Key : GetMisses(w, k)
        \/ \E k \in Key : Update(k) \/ Invalidate(k) \/ Evict(k)
Spec == Init /\ [][Next]_vars

StaleOnlyBriefly == \A k \in Key : cached[k] \in {Miss, db[k]} \/ k \in invalidations
====
