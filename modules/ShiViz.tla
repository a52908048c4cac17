------------------------------- MODULE ShiViz --------------------------------
\* The host and the vector clock of each step of a PlusCal trace, for the Toolbox's trace explorer.
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.
LOCAL INSTANCE Integers
LOCAL INSTANCE FiniteSets
LOCAL INSTANCE Json
INSTANCE Toolbox

\* A step that changes no pc is taken to be by the process of the step before it.
LOCAL HostAt[i \in DOMAIN _TETrace] ==
    LET S == {p \in DOMAIN _TETrace[i].pc : _TETrace[i].pc[p] # _TETrace[i - 1].pc[p]}
    IN  IF i = 1 THEN "--" ELSE IF S = {} THEN HostAt[i - 1] ELSE CHOOSE p \in S : TRUE

Host == HostAt[_TEPosition]
Clock == ToJsonObject([p \in DOMAIN _TETrace[1].pc |-> Cardinality({i \in 2.._TEPosition : HostAt[i] = p})])
==============================================================================
