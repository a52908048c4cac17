--------------------------- MODULE DyadicRationals ---------------------------
\* Fractions whose denominator is a power of two, as records [num, den].
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.
LOCAL INSTANCE Integers
LOCAL INSTANCE Sequences
LOCAL INSTANCE TLC

LOCAL Reduce(p) ==
    LET RECURSIVE GCD(_, _)
        GCD(n, m) == IF m = 0 THEN n ELSE GCD(m, n % m)
        d == GCD(p.num, p.den)
    IN  [num |-> p.num \div d, den |-> p.den \div d]

IsDyadicRational(r) == \E i \in 0..30 : r.den = 2 ^ i
Zero == [num |-> 0, den |-> 1]
One == [num |-> 1, den |-> 1]
Add(p, q) ==
    LET d == IF p.den > q.den THEN p.den ELSE q.den
    IN  IF p = Zero THEN q ELSE Reduce([num |-> p.num * (d \div p.den) + q.num * (d \div q.den), den |-> d])
Half(p) == Reduce([p EXCEPT !.den = 2 * @])
PrettyPrint(p) == IF p \in {Zero, One} THEN ToString(p.num) ELSE ToString(p.num) \o "/" \o ToString(p.den)
==============================================================================
