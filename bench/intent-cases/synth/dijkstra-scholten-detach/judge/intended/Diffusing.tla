---- MODULE Diffusing ----
\* Dijkstra and Scholten's termination detection for a computation that spreads from Root.
\* Every job is answered by one signal; the job that engaged a worker is answered last.
EXTENDS Naturals
CONSTANTS Worker, Root, None, MaxJobs
Node == Worker \cup {Root}
VARIABLES busy, parent, deficit, jobs, signals, announced, spawned
vars == <<busy, parent, deficit, jobs, signals, announced, spawned>>

Init == /\ busy = [n \in Node |-> n = Root]
        /\ parent = [n \in Worker |-> None]
        /\ deficit = [n \in Node |-> 0]
        /\ jobs = {}
        /\ signals = [n \in Node |-> 0]
        /\ announced = FALSE
        /\ spawned = 0

Spawn(n, w) ==
  /\ busy[n] /\ n # w /\ spawned < MaxJobs
  /\ spawned' = spawned + 1
  /\ jobs' = jobs \cup {[id |-> spawned, from |-> n, to |-> w]}
  /\ deficit' = [deficit EXCEPT ![n] = @ + 1]
  /\ UNCHANGED <<busy, parent, signals, announced>>

TakeJob(j) ==
  /\ jobs' = jobs \ {j}
  /\ busy' = [busy EXCEPT ![j.to] = TRUE]
  /\ IF parent[j.to] = None
       THEN parent' = [parent EXCEPT ![j.to] = j.from] /\ UNCHANGED signals
       ELSE signals' = [signals EXCEPT ![j.from] = @ + 1] /\ UNCHANGED parent
  /\ UNCHANGED <<deficit, announced, spawned>>

TakeSignal(n) ==
  /\ signals[n] > 0
  /\ signals' = [signals EXCEPT ![n] = @ - 1]
  /\ deficit' = [deficit EXCEPT ![n] = @ - 1]
  /\ UNCHANGED <<busy, parent, jobs, announced, spawned>>

GoIdle(n) ==
  /\ busy[n]
  /\ busy' = [busy EXCEPT ![n] = FALSE]
  /\ UNCHANGED <<parent, deficit, jobs, signals, announced, spawned>>

Detach(w) ==
  /\ parent[w] # None
  /\ ~busy[w] /\ deficit[w] = 0
  /\ signals' = [signals EXCEPT ![parent[w]] = @ + 1]
  /\ parent' = [parent EXCEPT ![w] = None]
  /\ UNCHANGED <<busy, deficit, jobs, announced, spawned>>

Announce ==
  /\ ~announced
  /\ ~busy[Root] /\ deficit[Root] = 0
  /\ announced' = TRUE
  /\ UNCHANGED <<busy, parent, deficit, jobs, signals, spawned>>

Control == Announce \/ (\E w \in Worker : Detach(w)) \/ (\E n \in Node : TakeSignal(n))
Work == (\E j \in jobs : TakeJob(j)) \/ \E n \in Node : GoIdle(n) \/ \E w \in Worker : Spawn(n, w)
Next == Control \/ Work
Spec == Init /\ [][Next]_vars /\ WF_vars(Control)

Quiet == jobs = {} /\ \A n \in Node : ~busy[n]
NoFalseAlarm == announced => Quiet
Noticed == Quiet ~> announced
====
