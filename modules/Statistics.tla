----------------------------- MODULE Statistics ------------------------------
\* Pearson's test.
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.
EXTENDS Naturals
LOCAL INSTANCE TLC

\* Whether the counts of `actual` fit the shares of `expected`, at a level such as "0.05".
ChiSquare(expected, actual, alpha) == Assert(FALSE, "Statistics needs CommunityModules-deps.jar beside tla2tools.jar.")
==============================================================================
