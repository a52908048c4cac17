------------------------------- MODULE Bitwise -------------------------------
\* Natural numbers as strings of bits.
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.
LOCAL INSTANCE Integers

LOCAL BitByBit(op(_, _), x, y) ==
    LET RECURSIVE iter(_, _)
        iter(m, n) == IF m = 0 /\ n = 0 THEN 0 ELSE 2 * iter(m \div 2, n \div 2) + op(m % 2, n % 2)
    IN  iter(x, y)

x & y == BitByBit(LAMBDA m, n : m * n, x, y)
x | y == BitByBit(LAMBDA m, n : m + n - m * n, x, y)
x ^^ y == BitByBit(LAMBDA m, n : (m + n) % 2, x, y)

\* Flips the bits up to the highest that is set.
Not(a) == BitByBit(LAMBDA m, n : 1 - m, a, 0)
shiftR(n, pos) == n \div 2 ^ pos
==============================================================================
