------------------------------ MODULE Functions ------------------------------
\* Restrictions, inverses and folds of functions.
\* Scythe's version of the CommunityModule, with the meaning that its Java overrides give it.
EXTENDS Integers, Folds

Restrict(f, S) == [x \in S |-> f[x]]
RestrictDomain(f, Test(_)) == [x \in {a \in DOMAIN f : Test(a)} |-> f[x]]
RestrictValues(f, Test(_)) == [x \in {a \in DOMAIN f : Test(f[a])} |-> f[x]]
IsRestriction(narrow, wide) == \A x \in DOMAIN narrow : x \in DOMAIN wide /\ narrow[x] = wide[x]
Range(f) == {f[x] : x \in DOMAIN f}
Pointwise(f, g, T(_, _)) == [x \in DOMAIN f |-> T(f[x], g[x])]

\* Where t is no value of f, any element of S will do.
Inverse(f, S, T) == [t \in T |-> CHOOSE s \in S : t \notin Range(f) \/ f[s] = t]
AntiFunction(f) == [t \in Range(f) |-> CHOOSE s \in DOMAIN f : f[s] = t]

IsInjective(f) == \A a \in DOMAIN f : \A b \in DOMAIN f \ {a} : f[a] # f[b]
Injection(S, T) == {f \in [S -> T] : IsInjective(f)}
Surjection(S, T) == {f \in [S -> T] : T \subseteq Range(f)}
Bijection(S, T) == {f \in Injection(S, T) : T \subseteq Range(f)}
ExistsInjection(S, T) == \E f \in [S -> T] : IsInjective(f)
ExistsSurjection(S, T) == \E f \in [S -> T] : T \subseteq Range(f)
ExistsBijection(S, T) == \E f \in Injection(S, T) : T \subseteq Range(f)

\* From the least key to the greatest: op(fun[k2], op(fun[k1], base)).
FoldFunctionOnSet(op(_, _), base, fun, indices) ==
    LET RECURSIVE iter(_, _)
        iter(S, a) == IF S = {} THEN a ELSE LET i == CHOOSE x \in S : TRUE IN iter(S \ {i}, op(fun[i], a))
    IN  iter(indices, base)
FoldFunction(op(_, _), base, fun) == FoldFunctionOnSet(op, base, fun, DOMAIN fun)
SumFunctionOnSet(fun, indices) == FoldFunctionOnSet(LAMBDA a, b : a + b, 0, fun, indices)
SumFunction(fun) == SumFunctionOnSet(fun, DOMAIN fun)
==============================================================================
