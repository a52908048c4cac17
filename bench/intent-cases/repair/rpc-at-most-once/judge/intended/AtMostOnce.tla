---- MODULE AtMostOnce ----
\* Remote calls over a network that loses, reorders and repeats packets. The server offers
\* fetch-and-increment, and keeps one session for each client to answer repeated calls.
EXTENDS Naturals, Sequences
CONSTANTS Clients, MaxCalls
VARIABLES callNo, waiting, packets, counter, sessionSeq, sessionReply, results
vars == <<callNo, waiting, packets, counter, sessionSeq, sessionReply, results>>

Init == /\ callNo = [c \in Clients |-> 0]
        /\ waiting = [c \in Clients |-> FALSE]
        /\ packets = {}
        /\ counter = 0
        /\ sessionSeq = [c \in Clients |-> 0]
        /\ sessionReply = [c \in Clients |-> 0]
        /\ results = [c \in Clients |-> <<>>]

CallPacket(c, n) == [kind |-> "call", client |-> c, seq |-> n]
ReplyPacket(p, v) == [kind |-> "reply", client |-> p.client, seq |-> p.seq, value |-> v]

Call(c) ==
  /\ ~waiting[c] /\ callNo[c] < MaxCalls
  /\ callNo' = [callNo EXCEPT ![c] = @ + 1]
  /\ waiting' = [waiting EXCEPT ![c] = TRUE]
  /\ packets' = packets \cup {CallPacket(c, callNo[c] + 1)}
  /\ UNCHANGED <<counter, sessionSeq, sessionReply, results>>

Resend(c) ==
  /\ waiting[c]
  /\ packets' = packets \cup {CallPacket(c, callNo[c])}
  /\ UNCHANGED <<callNo, waiting, counter, sessionSeq, sessionReply, results>>

Execute(p) ==
  /\ p.kind = "call" /\ p.seq > sessionSeq[p.client]
  /\ counter' = counter + 1
  /\ sessionSeq' = [sessionSeq EXCEPT ![p.client] = p.seq]
  /\ sessionReply' = [sessionReply EXCEPT ![p.client] = counter + 1]
  /\ packets' = packets \cup {ReplyPacket(p, counter + 1)}
  /\ UNCHANGED <<callNo, waiting, results>>

Replay(p) ==
  /\ p.kind = "call" /\ p.seq = sessionSeq[p.client]
  /\ packets' = packets \cup {ReplyPacket(p, sessionReply[p.client])}
  /\ UNCHANGED <<callNo, waiting, counter, sessionSeq, sessionReply, results>>

Return(p) ==
  /\ p.kind = "reply" /\ waiting[p.client] /\ p.seq = callNo[p.client]
  /\ waiting' = [waiting EXCEPT ![p.client] = FALSE]
  /\ results' = [results EXCEPT ![p.client] = Append(@, p.value)]
  /\ UNCHANGED <<callNo, packets, counter, sessionSeq, sessionReply>>

Drop(p) ==
  /\ packets' = packets \ {p}
  /\ UNCHANGED <<callNo, waiting, counter, sessionSeq, sessionReply, results>>

Next == \/ \E c \in Clients : Call(c) \/ Resend(c)
        \/ \E p \in packets : Execute(p) \/ Replay(p) \/ Return(p) \/ Drop(p)
Spec == Init /\ [][Next]_vars

Returned == UNION {{<<c, i>> : i \in DOMAIN results[c]} : c \in Clients}
ResultOf(x) == results[x[1]][x[2]]
Unique == \A x, y \in Returned : ResultOf(x) = ResultOf(y) => x = y
NoGaps == (\A c \in Clients : ~waiting[c]) => {ResultOf(x) : x \in Returned} = 1..counter
====
