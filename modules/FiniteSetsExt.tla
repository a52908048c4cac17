---------------------------- MODULE FiniteSetsExt ----------------------------
\* Folds, sums and extremes of finite sets.
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.
EXTENDS Integers, FiniteSets, Folds, Functions

\* From the least element to the greatest: op(x2, op(x1, base)).
FoldSet(op(_, _), base, set) == FoldFunction(op, base, [x \in set |-> x])
SumSet(set) == SumFunction([x \in set |-> x])
ProductSet(set) == FoldSet(LAMBDA x, y : x * y, 1, set)
ReduceSet(op(_, _), set, acc) == FoldSet(op, acc, set)
MapThenSumSet(op(_), set) == SumFunction([x \in set |-> op(x)])

FlattenSet(S) == UNION S
SymDiff(A, B) == (A \cup B) \ (A \cap B)
Quantify(S, P(_)) == Cardinality({x \in S : P(x)})
kSubset(k, S) == {T \in SUBSET S : Cardinality(T) = k}
Max(S) == CHOOSE x \in S : ~\E y \in S : y > x
Min(S) == CHOOSE x \in S : ~\E y \in S : y < x

\* The sets that result from taking one element out of each of these.
Choices(Sets) == FoldSet(LAMBDA T, Ts : {S \cup {x} : S \in Ts, x \in T}, {{}}, Sets)

\* Has a value only if just one element satisfies P.
ChooseUnique(S, P(_)) == CHOOSE x \in S : {y \in S : P(y)} = {x}
==============================================================================
