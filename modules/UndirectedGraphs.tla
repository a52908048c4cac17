-------------------------- MODULE UndirectedGraphs ---------------------------
\* Undirected graphs, as records of a set `node` and a set `edge` of sets of one or two nodes.
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences

LOCAL EdgesOn(S) == {{m, n} : m, n \in S}
LOCAL NeighboursIn(G, m) == {n \in G.node : {m, n} \in G.edge}
LOCAL ComponentOf(G, m) ==
    LET RECURSIVE iter(_)
        iter(S) == LET T == S \cup UNION {NeighboursIn(G, n) : n \in S} IN IF T = S THEN S ELSE iter(T)
    IN  iter({m})

IsUndirectedGraph(G) == DOMAIN G = {"node", "edge"} /\ G.edge \subseteq EdgesOn(G.node)
IsLoopFreeUndirectedGraph(G) == IsUndirectedGraph(G) /\ \A n \in G.node : {n} \notin G.edge
UndirectedSubgraph(G) ==
    UNION {{[node |-> S, edge |-> E] : E \in SUBSET (G.edge \cap EdgesOn(S))} : S \in SUBSET G.node}
UndirectedGraphs(S) == [node : {S}, edge : SUBSET EdgesOn(S)]

Path(G) == {p \in Seq(G.node) : Len(p) > 0 /\ \A i \in 2..Len(p) : {p[i - 1], p[i]} \in G.edge}
SimplePath(G) ==
    LET RECURSIVE iter(_)
        iter(p) == {p} \cup UNION {iter(Append(p, n)) : n \in NeighboursIn(G, p[Len(p)]) \ {p[i] : i \in DOMAIN p}}
    IN  UNION {iter(<<n>>) : n \in G.node}
AreConnectedIn(m, n, G) == m \in G.node /\ n \in ComponentOf(G, m)
ConnectedComponents(G) == {ComponentOf(G, n) : n \in G.node}
IsStronglyConnected(G) == ConnectedComponents(G) = {G.node}
==============================================================================
