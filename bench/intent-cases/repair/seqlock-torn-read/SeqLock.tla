---- MODULE SeqLock ----
\* A sequence lock around a record of several words. Readers take no lock, and try again on a clash.
EXTENDS Naturals
CONSTANTS Readers, Words, MaxWrites
VARIABLES seq, mem, writer, reader, writes
vars == <<seq, mem, writer, reader, writes>>
Fresh == [pc |-> "begin", start |-> 0, pos |-> 1, copy |-> [w \in 1..Words |-> 0]]

Init == /\ seq = 0 /\ writes = 0
        /\ mem = [w \in 1..Words |-> 0]
        /\ writer = [pc |-> "idle", pos |-> 1]
        /\ reader = [r \in Readers |-> Fresh]

WriteBegin ==
  /\ writer.pc = "idle" /\ writes < MaxWrites
  /\ writes' = writes + 1
  /\ seq' = seq + 1
  /\ writer' = [pc |-> "storing", pos |-> 1]
  /\ UNCHANGED <<mem, reader>>

WriteWord ==
  /\ writer.pc = "storing" /\ writer.pos <= Words
  /\ mem' = [mem EXCEPT ![writer.pos] = writes]
  /\ writer' = [writer EXCEPT !.pos = @ + 1]
  /\ UNCHANGED <<seq, reader, writes>>

WriteEnd ==
  /\ writer.pc = "storing" /\ writer.pos > Words
  /\ seq' = seq + 1
  /\ writer' = [pc |-> "idle", pos |-> 1]
  /\ UNCHANGED <<mem, reader, writes>>

ReadBegin(r) ==
  /\ reader[r].pc = "begin"
  /\ reader' = [reader EXCEPT ![r].pc = "loading", ![r].start = seq]
  /\ UNCHANGED <<seq, mem, writer, writes>>

ReadWord(r) ==
  /\ reader[r].pc = "loading" /\ reader[r].pos <= Words
  /\ reader' = [reader EXCEPT ![r].copy[reader[r].pos] = mem[reader[r].pos], ![r].pos = @ + 1]
  /\ UNCHANGED <<seq, mem, writer, writes>>

ReadEnd(r) ==
  /\ reader[r].pc = "loading" /\ reader[r].pos > Words
  /\ IF seq = reader[r].start
       THEN reader' = [reader EXCEPT ![r].pc = "done"]
       ELSE reader' = [reader EXCEPT ![r] = Fresh]
  /\ UNCHANGED <<seq, mem, writer, writes>>

Consume(r) ==
  /\ reader[r].pc = "done"
  /\ reader' = [reader EXCEPT ![r] = Fresh]
  /\ UNCHANGED <<seq, mem, writer, writes>>

Write == WriteBegin \/ WriteWord \/ WriteEnd
Read(r) == ReadBegin(r) \/ ReadWord(r) \/ ReadEnd(r) \/ Consume(r)
Next == Write \/ \E r \in Readers : Read(r)
Spec == Init /\ [][Next]_vars /\ WF_vars(Write) /\ \A r \in Readers : WF_vars(Read(r))

NotTorn == \A r \in Readers : reader[r].pc = "done" => \A v, w \in 1..Words : reader[r].copy[v] = reader[r].copy[w]
ReadersFinish == \A r \in Readers : []<>(reader[r].pc = "done")
WriterFinishes == <>(writes = MaxWrites /\ writer.pc = "idle")
====
