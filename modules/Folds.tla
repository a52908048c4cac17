-------------------------------- MODULE Folds --------------------------------
\* The general fold, in which the caller picks the order.
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.

\* Takes choose(S) first, and combines it last: op(f(x1), op(f(x2), ... base)).
MapThenFoldSet(op(_, _), base, f(_), choose(_), S) ==
    LET RECURSIVE iter(_)
        iter(s) == IF s = {} THEN base ELSE LET x == choose(s) IN op(f(x), iter(s \ {x}))
    IN  iter(S)
==============================================================================
