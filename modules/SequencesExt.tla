---------------------------- MODULE SequencesExt -----------------------------
\* More operators on sequences.
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.
EXTENDS Sequences, Naturals, FiniteSets, FiniteSetsExt, Folds, Functions, Bags, TLC

ToSet(s) == Range(s)
ToBag(s) == [x \in Range(s) |-> Quantify(DOMAIN s, LAMBDA i : s[i] = x)]

\* In TLC's order of the elements.
SetToSeq(S) == FoldSet(LAMBDA x, s : Append(s, x), <<>>, S)
SetToSeqs(S) == Injection(1..Cardinality(S), S)
SetToSortSeq(S, op(_, _)) == SortSeq(SetToSeq(S), op)
SetToAllKPermutations(S) == UNION {SetToSeqs(T) : T \in SUBSET S}
TupleOf(set, n) == [1..n -> set]
SeqOf(set, n) == UNION {TupleOf(set, m) : m \in 0..n}
BoundedSeq(S, n) == SeqOf(S, n)

Contains(s, e) == \E i \in DOMAIN s : s[i] = e
IsSorted(s, op(_, _)) == \A j \in 2..Len(s) : \A i \in 1..(j - 1) : op(s[i], s[j])
Reverse(s) == [i \in 1..Len(s) |-> s[Len(s) + 1 - i]]
Remove(s, e) == SelectSeq(s, LAMBDA x : x # e)
ReplaceAll(s, old, new) == [i \in 1..Len(s) |-> IF s[i] # old THEN s[i] ELSE new]

\* These four give an index of seq, or 0 if no item passes the test.
SelectInSubSeq(seq, from, to, Test(_)) ==
    LET I == {i \in from..to : Test(seq[i])} IN IF I = {} THEN 0 ELSE Min(I)
SelectLastInSubSeq(seq, from, to, Test(_)) ==
    LET I == {i \in from..to : Test(seq[i])} IN IF I = {} THEN 0 ELSE Max(I)
SelectInSeq(seq, Test(_)) == SelectInSubSeq(seq, 1, Len(seq), Test)
SelectLastInSeq(seq, Test(_)) == SelectLastInSubSeq(seq, 1, Len(seq), Test)

InsertAt(s, i, e) == Append(SubSeq(s, 1, i - 1), e) \o SubSeq(s, i, Len(s))
ReplaceAt(s, i, e) == [s EXCEPT ![i] = e]
RemoveAt(s, i) == SubSeq(s, 1, i - 1) \o SubSeq(s, i + 1, Len(s))
RemoveFirstMatch(s, Test(_)) == LET i == SelectInSeq(s, Test) IN IF i = 0 THEN s ELSE RemoveAt(s, i)
RemoveFirst(s, e) == RemoveFirstMatch(s, LAMBDA x : x = e)

Cons(elt, seq) == <<elt>> \o seq
Snoc(elt, seq) == Append(seq, elt)
Front(s) == SubSeq(s, 1, Len(s) - 1)
Last(s) == s[Len(s)]

IsPrefix(s, t) == Len(s) <= Len(t) /\ s = SubSeq(t, 1, Len(s))
IsStrictPrefix(s, t) == IsPrefix(s, t) /\ Len(s) < Len(t)
IsSuffix(s, t) == Len(s) <= Len(t) /\ s = SubSeq(t, Len(t) + 1 - Len(s), Len(t))
IsStrictSuffix(s, t) == IsSuffix(s, t) /\ Len(s) < Len(t)
Prefixes(s) == {SubSeq(s, 1, n) : n \in 0..Len(s)}
CommonPrefixes(S) == UNION {{p \in Prefixes(s) : \A t \in S : IsPrefix(p, t)} : s \in S}
LongestCommonPrefix(S) == LET P == CommonPrefixes(S) IN CHOOSE p \in P : \A q \in P : Len(q) <= Len(p)
Suffixes(s) == {SubSeq(s, i, Len(s)) : i \in 1..(Len(s) + 1)}

\* The remainder in 1..b, for indices that wrap round.
SeqMod(a, b) == ((a - 1) % b) + 1

\* FoldSeq and FoldLeft go from the first item to the last, and differ in the order of op's operands.
FoldSeq(op(_, _), base, seq) == FoldFunction(op, base, seq)
FoldLeft(op(_, _), base, seq) == FoldFunction(LAMBDA x, y : op(y, x), base, seq)
FoldRight(op(_, _), seq, base) == FoldFunction(op, base, Reverse(seq))
FoldLeftDomain(op(_, _), base, seq) == FoldLeft(op, base, [i \in 1..Len(seq) |-> i])
FoldRightDomain(op(_, _), seq, base) == FoldRight(op, [i \in 1..Len(seq) |-> i], base)

\* It also joins strings.
FlattenSeq(seqs) == IF Len(seqs) = 0 THEN seqs ELSE FoldLeft(LAMBDA s, t : s \o t, Head(seqs), Tail(seqs))
Zip(s, t) == [i \in 1..Min({Len(s), Len(t)}) |-> <<s[i], t[i]>>]

\* Of sequences of one length: <<<<s[1]>>, <<t[1]>>, <<s[2]>>, ...>>.
Interleave(s, t) ==
    CASE Len(s) = Len(t) ->
        IF Len(s) = 0 THEN << <<>>, <<>> >>
        ELSE [i \in 1..(2 * Len(s)) |-> IF i % 2 = 1 THEN <<s[(i + 1) \div 2]>> ELSE <<t[i \div 2]>>]

\* The items of SubSeqs are next to each other in s. Those of AllSubSeqs need not be.
SubSeqs(s) == {SubSeq(s, i, j) : i \in 1..(Len(s) + 1), j \in 0..Len(s)}
AllSubSeqs(s) == FoldLeft(LAMBDA S, x : S \cup {Append(t, x) : t \in S}, {<<>>}, s)

LOCAL StartsOf(s, t) == {i \in 1..(Len(t) + 1 - Len(s)) : s = SubSeq(t, i, i + Len(s) - 1)}
IndexFirstSubSeq(s, t) == Min(StartsOf(s, t))

\* These put r in the place of s, in a sequence or string t.
ReplaceSubSeqAt(i, r, s, t) == SubSeq(t, 1, i - 1) \o r \o SubSeq(t, i + Len(s), Len(t))
ReplaceFirstSubSeq(r, s, t) == IF StartsOf(s, t) = {} THEN t ELSE ReplaceSubSeqAt(IndexFirstSubSeq(s, t), r, s, t)
ReplaceAllSubSeqs(r, s, t) ==
    LET RECURSIVE iter(_)
        iter(u) == IF Len(u) = 0 THEN u
                   ELSE IF Len(s) = 0 THEN r \o SubSeq(u, 1, 1) \o iter(Tail(u))
                   ELSE IF IsPrefix(s, u) THEN r \o iter(SubSeq(u, Len(s) + 1, Len(u)))
                   ELSE SubSeq(u, 1, 1) \o iter(Tail(u))
    IN  IF s = t THEN r ELSE iter(t)
==============================================================================
