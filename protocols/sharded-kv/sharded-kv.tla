------------------------------ MODULE ShardedKV ------------------------------
(***************************************************************************)
(* A key-value store spread over several nodes. Each key lives on one      *)
(* node, and moves to another in a parcel that carries its value. An       *)
(* operator orders writes and moves, one at a time.                        *)
(***************************************************************************)
CONSTANTS Node, Key, Value,
          None   \* stands where a node has no value for a key

VARIABLES shard,      \* shard[n]: the keys that live on n
          store,      \* store[<<n, k>>]: the value that n has for k, or None
          parcels,    \* the keys in transit, as <<receiver, key, value>>
          orders,     \* the order that is waiting to be carried out, if any
          expected    \* expected[k]: the operator's note of its last write to k

vars == <<shard, store, parcels, orders, expected>>

\* An order is <<MoveTag, key, from, to>> or <<WriteTag, key, value, WriteTag>>.
\* The second is padded so that one grammar of 4-tuples derives both.
WriteTag == 0
MoveTag == 1

Init ==
    /\ \E home \in [Key -> Node] : shard = [n \in Node |-> {k \in Key : home[k] = n}]
    /\ store = [slot \in Node \X Key |-> None]
    /\ parcels = {}
    /\ orders = {}
    /\ expected = [k \in Key |-> None]

Housed(k) == \E n \in Node : k \in shard[n]

OrderWrite(k, v) ==
    /\ orders = {}
    /\ Housed(k)
    /\ orders' = {<<WriteTag, k, v, WriteTag>>}
    /\ expected' = [expected EXCEPT ![k] = v]
    /\ UNCHANGED <<shard, store, parcels>>

\* Only a key that has been written is worth moving.
OrderMove(k, from, to) ==
    /\ orders = {}
    /\ from # to
    /\ k \in shard[from]
    /\ expected[k] # None
    /\ orders' = {<<MoveTag, k, from, to>>}
    /\ UNCHANGED <<shard, store, parcels, expected>>

Write(n, k, v) ==
    /\ k \in shard[n]
    /\ <<WriteTag, k, v, WriteTag>> \in orders
    /\ store' = [store EXCEPT ![<<n, k>>] = v]
    /\ orders' = orders \ {<<WriteTag, k, v, WriteTag>>}
    /\ UNCHANGED <<shard, parcels, expected>>

\* The sender forgets the key, which lives nowhere until the parcel arrives.
Ship(from, to, k, v) ==
    /\ <<MoveTag, k, from, to>> \in orders
    /\ store[<<from, k>>] = v
    /\ shard' = [shard EXCEPT ![from] = shard[from] \ {k}]
    /\ store' = [store EXCEPT ![<<from, k>>] = None]
    /\ parcels' = parcels \cup {<<to, k, v>>}
    /\ orders' = orders \ {<<MoveTag, k, from, to>>}
    /\ UNCHANGED expected

Unpack(n, k, v) ==
    /\ <<n, k, v>> \in parcels
    /\ shard' = [shard EXCEPT ![n] = shard[n] \cup {k}]
    /\ store' = [store EXCEPT ![<<n, k>>] = v]
    /\ parcels' = parcels \ {<<n, k, v>>}
    /\ UNCHANGED <<orders, expected>>

Next ==
    \/ \E from, to \in Node, k \in Key, v \in Value : Ship(from, to, k, v)
    \/ \E n \in Node, k \in Key, v \in Value : Unpack(n, k, v) \/ Write(n, k, v)
    \/ \E k \in Key, v \in Value : OrderWrite(k, v)
    \/ \E k \in Key, from, to \in Node : OrderMove(k, from, to)

\* The system keeps going, and work on other keys cannot hold up a parcel.
Fairness ==
    /\ SF_vars(Next)
    /\ \A n \in Node, k \in Key : SF_vars(\E v \in Value : Unpack(n, k, v))

Spec == Init /\ [][Next]_vars /\ Fairness

-----------------------------------------------------------------------------
TypeOK ==
    /\ shard \in [Node -> SUBSET Key]
    /\ store \in [Node \X Key -> Value \cup {None}]
    /\ expected \in [Key -> Value \cup {None}]

OneCopyPerKey ==
    \A k \in Key, m, n \in Node : m # n => store[<<m, k>>] = None \/ store[<<n, k>>] = None

\* Rules out a store that ignores an order, or leaves the operator none to give.
OrdersComeAndGo == []<>(orders # {}) /\ []<>(orders = {})

MovesArrive ==
    \A k \in Key, from, to \in Node : (<<MoveTag, k, from, to>> \in orders) ~> (k \in shard[to])

NoKeyIsLost == \A k \in Key : []<>Housed(k)

NoWriteIsLost ==
    \A k \in Key : (expected[k] # None) ~> (\E n \in Node : store[<<n, k>>] = expected[k])
=============================================================================
