------------------------------- MODULE Graphs --------------------------------
\* Directed graphs, as records of a set `node` and a set `edge` of pairs.
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.
EXTENDS Naturals, Sequences, FiniteSets, SequencesExt, Relation

IsDirectedGraph(G) == DOMAIN G = {"node", "edge"} /\ G.edge \subseteq G.node \X G.node
DirectedSubgraph(G) ==
    UNION {{[node |-> S, edge |-> E] : E \in SUBSET (G.edge \cap (S \X S))} : S \in SUBSET G.node}
Transpose(G) == [node |-> G.node, edge |-> {<<e[2], e[1]>> : e \in G.edge}]
IsUndirectedGraph(G) == IsDirectedGraph(G) /\ Transpose(G) = G
UndirectedSubgraph(G) == {H \in DirectedSubgraph(G) : Transpose(H) = H}
GraphUnion(G, H) == [node |-> G.node \cup H.node, edge |-> G.edge \cup H.edge]
EmptyGraph == [node |-> {}, edge |-> {}]
Graphs(S) == [node : {S}, edge : SUBSET (S \X S)]

Successors(G, n) == {m \in G.node : <<n, m>> \in G.edge}
Predecessors(G, n) == {m \in G.node : <<m, n>> \in G.edge}
AllSuccessors(G, S) == {m \in G.node : \E n \in S : <<n, m>> \in G.edge}
AllPredecessors(G, S) == {m \in G.node : \E n \in S : <<m, n>> \in G.edge}
InDegree(G, n) == Cardinality(Predecessors(G, n))
OutDegree(G, n) == Cardinality(Successors(G, n))
Roots(G) == {n \in G.node : InDegree(G, n) = 0}
Leaves(G) == {n \in G.node : OutDegree(G, n) = 0}

\* The nodes at the end of one edge or more.
Descendants(G, n) ==
    LET RECURSIVE iter(_)
        iter(S) == LET T == S \cup AllSuccessors(G, S) IN IF T = S THEN S ELSE iter(T)
    IN  iter(Successors(G, n))
Ancestors(G, n) == {m \in G.node : n \in Descendants(G, m)}

Path(G) == {p \in Seq(G.node) : Len(p) > 0 /\ \A i \in 2..Len(p) : <<p[i - 1], p[i]>> \in G.edge}
SimplePath(G) ==
    LET RECURSIVE iter(_)
        iter(p) == {p} \cup UNION {iter(Append(p, n)) : n \in Successors(G, p[Len(p)]) \ ToSet(p)}
    IN  UNION {iter(<<n>>) : n \in G.node}
AreConnectedIn(m, n, G) == m \in G.node /\ (m = n \/ n \in Descendants(G, m))
IsStronglyConnected(G) == \A m, n \in G.node : AreConnectedIn(m, n, G)
ConnectionsIn(G) == [m, n \in G.node |-> AreConnectedIn(m, n, G)]
HasCycle(G) == \E n \in G.node : n \in Descendants(G, n)
IsDag(G) == IsDirectedGraph(G) /\ ~HasCycle(G)

\* Its edges point towards the root.
IsTreeWithRoot(G, r) ==
    /\ IsDirectedGraph(G)
    /\ r \in G.node
    /\ \A n \in G.node : OutDegree(G, n) = (IF n = r THEN 0 ELSE 1) /\ AreConnectedIn(n, r, G)
IsBipartiteWithPartitions(G, U, V) ==
    /\ U \cap V = {}
    /\ G.node \subseteq U \cup V
    /\ G.edge \subseteq (U \X V) \cup (V \X U)
==============================================================================
