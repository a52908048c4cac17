---- MODULE SuzukiKasami ----
\* Token-based mutual exclusion with broadcast requests. Requests may overtake each other.
EXTENDS Naturals, Sequences
CONSTANTS N, MaxRequests
Site == 1..N
VARIABLES phase,    \* "idle", "hungry" or "critical"
          rn,       \* rn[i][j]: what site i knows of the request numbers of site j
          holder,   \* 0 while the token travels
          token,
          requests
vars == <<phase, rn, holder, token, requests>>
Max(a, b) == IF a > b THEN a ELSE b
Range(s) == {s[k] : k \in DOMAIN s}
InOrder(S) == SelectSeq([k \in Site |-> k], LAMBDA k : k \in S)

Init == /\ phase = [i \in Site |-> "idle"]
        /\ rn = [i \in Site |-> [j \in Site |-> 0]]
        /\ holder = 1
        /\ token = [to |-> 1, queue |-> <<>>, served |-> [j \in Site |-> 0]]
        /\ requests = {}

RECURSIVE Asked(_)
Asked(k) == IF k = 0 THEN 0 ELSE rn[k][k] + Asked(k - 1)

Request(i) ==
  /\ phase[i] = "idle" /\ holder # i /\ Asked(N) < MaxRequests
  /\ phase' = [phase EXCEPT ![i] = "hungry"]
  /\ rn' = [rn EXCEPT ![i][i] = @ + 1]
  /\ requests' = requests \cup {[from |-> i, to |-> j, seq |-> rn[i][i] + 1] : j \in Site \ {i}}
  /\ UNCHANGED <<holder, token>>

OnRequest(i, m) ==
  /\ m.to = i
  /\ requests' = requests \ {m}
  /\ rn' = [rn EXCEPT ![i][m.from] = Max(rn[i][m.from], m.seq)]
  /\ UNCHANGED <<phase, holder, token>>

OnToken(i) ==
  /\ holder = 0 /\ token.to = i
  /\ holder' = i
  /\ phase' = [phase EXCEPT ![i] = "critical"]
  /\ UNCHANGED <<rn, token, requests>>

Exit(i) ==
  /\ phase[i] = "critical"
  /\ phase' = [phase EXCEPT ![i] = "idle"]
  /\ token' = [token EXCEPT !.served[i] = rn[i][i]]
  /\ UNCHANGED <<rn, holder, requests>>

HandOver(i) ==
  LET fresh == {j \in Site \ Range(token.queue) : rn[i][j] = token.served[j] + 1}
      q == token.queue \o InOrder(fresh)
  IN /\ holder = i /\ phase[i] = "idle" /\ q # <<>>
     /\ holder' = 0
     /\ token' = [token EXCEPT !.to = Head(q), !.queue = Tail(q)]
     /\ UNCHANGED <<phase, rn, requests>>

Protocol == \E i \in Site : OnToken(i) \/ Exit(i) \/ HandOver(i) \/ \E m \in requests : OnRequest(i, m)
Next == Protocol \/ \E i \in Site : Request(i)
Spec == Init /\ [][Next]_vars /\ WF_vars(Protocol)

Exclusion == \A i, j \in Site : phase[i] = "critical" /\ phase[j] = "critical" => i = j
TokenIsWanted == holder = 0 => phase[token.to] = "hungry"
NoRumours == \A i, j \in Site : rn[i][j] <= rn[j][j] /\ token.served[j] <= rn[j][j]
NoStarvation == \A i \in Site : phase[i] = "hungry" ~> phase[i] = "critical"
====
