------------------------------- MODULE BagsExt -------------------------------
\* More operators on bags.
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.
LOCAL INSTANCE Integers
LOCAL INSTANCE Folds
LOCAL INSTANCE Functions

BagAdd(B, x) == [e \in DOMAIN B \cup {x} |-> (IF e \in DOMAIN B THEN B[e] ELSE 0) + (IF e = x THEN 1 ELSE 0)]
BagRemoveAll(B, x) == Restrict(B, DOMAIN B \ {x})
BagRemove(B, x) == IF x \in DOMAIN B /\ B[x] = 1 THEN BagRemoveAll(B, x)
                   ELSE IF x \in DOMAIN B THEN [B EXCEPT ![x] = @ - 1] ELSE B

\* n times op(_, y), from a on.
LOCAL Repeated(op(_, _), a, y, n) == FoldFunction(LAMBDA x, b : op(b, x), a, [i \in 1..n |-> y])

\* As published, it folds the copies of each element from base, and then those results. It does not use choose.
MapThenFoldBag(op(_, _), base, f(_), choose(_), B) ==
    MapThenFoldSet(op, base, LAMBDA x : Repeated(op, base, f(x), B[x]), LAMBDA S : CHOOSE x \in S : TRUE, DOMAIN B)

\* From the least element to the greatest, once for each copy: op(op(base, x1), x2).
FoldBag(op(_, _), base, B) ==
    FoldFunction(LAMBDA x, a : Repeated(op, a, x, B[x]), base, [x \in DOMAIN B |-> x])
SumBag(B) == FoldBag(LAMBDA x, y : x + y, 0, B)
ProductBag(B) == FoldBag(LAMBDA x, y : x * y, 1, B)
==============================================================================
