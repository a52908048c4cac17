---------------------------- MODULE VectorClocks -----------------------------
\* Logs whose entries have vector clocks.
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.
EXTENDS Naturals, Sequences, Functions
LOCAL INSTANCE TLC

\* No entry has a clock that is at most that of an earlier one. A node that a clock lacks counts as 0.
IsCausalOrder(log, clock(_)) ==
    \A i \in 2..Len(log) : \A j \in 1..(i - 1) :
        LET v1 == clock(log[i])
            v2 == clock(log[j])
        IN  \E d \in DOMAIN v1 : v1[d] > (IF d \in DOMAIN v2 THEN v2[d] ELSE 0)

\* The entries by the sums of their clocks, which is one of their causal orders.
CausalOrder(log, clock(_), node(_), domain(_)) ==
    LET f(e) == SumFunctionOnSet(clock(e), domain(clock(e))) IN SortSeq(log, LAMBDA a, b : f(a) < f(b))
==============================================================================
