------------------------------ MODULE Relation -------------------------------
\* Binary relations on a set S: as a function R from pairs to Booleans, or, in the forms with Under, as an operator.
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.
EXTENDS Naturals, FiniteSets

IsReflexiveUnder(op(_, _), S) == \A x \in S : op(x, x)
IsIrreflexiveUnder(op(_, _), S) == ~\E x \in S : op(x, x)
IsSymmetricUnder(op(_, _), S) == \A x, y \in S : op(x, y) => op(y, x)
IsAntiSymmetricUnder(op(_, _), S) == ~\E x, y \in S : x # y /\ op(x, y) /\ op(y, x)
IsAsymmetricUnder(op(_, _), S) == \A x, y \in S : op(x, y) => ~op(y, x)
IsTransitiveUnder(op(_, _), S) == \A x, y \in S : op(x, y) => \A z \in S : op(y, z) => op(x, z)
IsStrictlyPartiallyOrderedUnder(op(_, _), S) == IsAsymmetricUnder(op, S) /\ IsTransitiveUnder(op, S)
IsPartiallyOrderedUnder(op(_, _), S) ==
    IsReflexiveUnder(op, S) /\ IsAntiSymmetricUnder(op, S) /\ IsTransitiveUnder(op, S)

LOCAL ComparesAll(op(_, _), S) == \A x, y \in S : x = y \/ op(x, y) \/ op(y, x)
IsStrictlyTotallyOrderedUnder(op(_, _), S) == IsStrictlyPartiallyOrderedUnder(op, S) /\ ComparesAll(op, S)
IsTotallyOrderedUnder(op(_, _), S) == IsPartiallyOrderedUnder(op, S) /\ ComparesAll(op, S)

IsReflexive(R, S) == IsReflexiveUnder(LAMBDA x, y : R[x, y], S)
IsIrreflexive(R, S) == IsIrreflexiveUnder(LAMBDA x, y : R[x, y], S)
IsSymmetric(R, S) == IsSymmetricUnder(LAMBDA x, y : R[x, y], S)
IsAntiSymmetric(R, S) == IsAntiSymmetricUnder(LAMBDA x, y : R[x, y], S)
IsAsymmetric(R, S) == IsAsymmetricUnder(LAMBDA x, y : R[x, y], S)
IsTransitive(R, S) == IsTransitiveUnder(LAMBDA x, y : R[x, y], S)
IsStrictlyPartiallyOrdered(R, S) == IsStrictlyPartiallyOrderedUnder(LAMBDA x, y : R[x, y], S)
IsPartiallyOrdered(R, S) == IsPartiallyOrderedUnder(LAMBDA x, y : R[x, y], S)
IsStrictlyTotallyOrdered(R, S) == IsStrictlyTotallyOrderedUnder(LAMBDA x, y : R[x, y], S)
IsTotallyOrdered(R, S) == IsTotallyOrderedUnder(LAMBDA x, y : R[x, y], S)

TransitiveClosure(R, S) ==
    LET RECURSIVE iter(_)
        iter(T) == LET U == T \cup {z \in S : \E y \in T : R[y, z]} IN IF U = T THEN T ELSE iter(U)
    IN  [x, y \in S |-> y \in iter({z \in S : R[x, z]})]
ReflexiveTransitiveClosure(R, S) == [x, y \in S |-> x = y \/ TransitiveClosure(R, S)[x, y]]
IsConnected(R, S) == \A x, y \in S : ReflexiveTransitiveClosure(R, S)[x, y]
==============================================================================
