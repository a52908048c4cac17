---------------------------- MODULE Combinatorics ----------------------------
\* Factorials and binomial coefficients.
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.
EXTENDS Naturals

factorial[n \in Nat] == IF n < 2 THEN 1 ELSE factorial[n - 1] * n
choose(n, k) == LET f[i \in 0..k] == IF i = 0 THEN 1 ELSE (f[i - 1] * (n + 1 - i)) \div i IN f[k]
==============================================================================
