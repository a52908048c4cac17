------------------------------ MODULE GraphViz -------------------------------
\* Graphs in the DOT language.
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.
LOCAL INSTANCE TLC

\* VL and EL give the labels of nodes and edges.
DotDiGraph(G, VL(_), EL(_)) == Assert(FALSE, "GraphViz needs CommunityModules-deps.jar beside tla2tools.jar.")
==============================================================================
