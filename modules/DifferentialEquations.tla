------------------------ MODULE DifferentialEquations ------------------------
\* Lamport's operator for hybrid systems, which no model checker evaluates.
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.

Integrate(D, a, b, InitVals) == CHOOSE g : FALSE
==============================================================================
