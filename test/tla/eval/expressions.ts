/** Constant expressions with their values, as TLC gives them. The scripts check these against real TLC too. */
export const PRELUDE = String.raw`
EXTENDS Integers, Sequences, FiniteSets, Bags, TLC, TLCExt, Json, Randomization
CONSTANTS Node, None, T_a, T_b, U_a
RECURSIVE Sum(_), IsEven(_), IsOdd(_), Fold(_, _), Count(_, _)
Sum(S) == IF S = {} THEN 0 ELSE LET e == CHOOSE e \in S : TRUE IN e + Sum(S \ {e})
IsEven(n) == n = 0 \/ IsOdd(n - 1)
IsOdd(n) == n # 0 /\ IsEven(n - 1)
Fold(s, acc) == IF s = <<>> THEN acc ELSE Fold(Tail(s), 10 * acc + Head(s))
Count(n, unused) == IF n = 0 THEN 0 ELSE 1 + Count(n - 1, unused)
Reduce(op(_, _), s, zero) == LET go[i \in 0..Len(s)] == IF i = 0 THEN zero ELSE op(go[i - 1], s[i]) IN go[Len(s)]
fib[n \in Nat] == IF n < 2 THEN n ELSE fib[n - 1] + fib[n - 2]
grid[i \in 0..2, j \in 0..2] == IF i = 0 THEN j ELSE grid[i - 1, j] + 10
Either(c, a, b) == IF c THEN a ELSE b
Twice(F(_), a) == F(F(a))
Within(e, S) == e \in S
Majorities(S) == {i \in SUBSET S : 2 * Cardinality(i) > Cardinality(S)}
a ++ b == a + 2 * b
Parts == /\ 1 < 2
         /\ second:: 2 < 1
         /\ \A n \in {5} : n > 4
Message == [type : {"ask"}, n : Nat] \cup [type : {"tell"}, to : SUBSET Node, log : Seq(Int)]
Entry(k) == [type |-> 0, n |-> 1..k]
FirstEntry == Entry(1)`;

export const CONFIG = "CONSTANTS Node = {nodeB, nodeA, nodeC} None = None T_a = T_a T_b = T_b U_a = U_a";

export const VALUES = String.raw`
1 + 2 * 3 - 4 ⟹ 3
<<(-7) \div 2, (-7) % 2, 2^10, -(3)>> ⟹ <<-4, 1, 1024, -3>>
<<-2147483647 - 1, (-2147483647) + 2147483647, -2147483647 < 0>> ⟹ <<-2147483648, 0, TRUE>>
{0, -2000000000, 5, -2000000000} ⟹ {-2000000000, 0, 5}
{3, 1, 2, 1} ⟹ {1, 2, 3}
<<{1, 2} \cup {2, 3}, {1, 2} \cap {2, 3}, {1, 2} \ {2, 3}, 3..2>> ⟹ <<{1, 2, 3}, {2}, {1}, {}>>
SUBSET {1, 2, 3} ⟹ {{}, {1}, {2}, {3}, {1, 2}, {1, 3}, {2, 3}, {1, 2, 3}}
UNION {{i, i + 1} : i \in 1..6} ⟹ {1, 2, 3, 4, 5, 6, 7}
{1, 2} \X {3} \X {4} ⟹ {<<1, 3, 4>>, <<2, 3, 4>>}
{i + j : <<i, j>> \in {1, 2} \X {10}, k \in {0}} ⟹ {11, 12}
[{1, 2} -> BOOLEAN] ⟹ {<<FALSE, FALSE>>, <<FALSE, TRUE>>, <<TRUE, FALSE>>, <<TRUE, TRUE>>}
[i \in 1..2 |-> i] = <<1, 2>> /\ [k \in {"one"} |-> 1] = [one |-> 1] /\ [i \in {} |-> 0] = <<>> ⟹ TRUE
[i \in {0, 1}, j \in {5} |-> i + j] ⟹ (<<0, 5>> :> 5 @@ <<1, 5>> :> 6)
[<<[v |-> 1], 0>> EXCEPT ![1].v = @ + 1, ![2] = 7, ![1].v = @ * 10] ⟹ <<[v |-> 20], 7>>
[<<1>> EXCEPT ![2] = 1 \div 0] ⟹ <<1>>
(1 :> "x" @@ 2 :> "y") @@ (2 :> "z" @@ 3 :> "w") ⟹ <<"x", "y", "w">>
CHOOSE n \in Node : TRUE ⟹ nodeB
CHOOSE n \in {"zebra", "aardvark"} : TRUE ⟹ "zebra"
CHOOSE s \in {{1, 2}, {9}} : TRUE ⟹ {9}
CHOOSE e \in {1, None} : TRUE ⟹ None
CHOOSE <<i, j>> \in (1..3) \X (1..3) : i + j = 5 ⟹ <<2, 3>>
<<None = 1, None = "x", None \in {{}}, None \in Nat, None \in [Node -> Nat], None \in SUBSET Node>> ⟹ <<FALSE, FALSE, FALSE, FALSE, FALSE, FALSE>>
<<-1 \in Nat, -1 \in Int, "x" \in STRING, 0 \in Nat \ {0}, 4 \in {n \in Nat : n % 2 = 0}>> ⟹ <<FALSE, TRUE, TRUE, FALSE, TRUE>>
[n \in Node |-> <<{1}>>] \in [Node -> Seq(SUBSET Nat)] ⟹ TRUE
<<[type |-> "ask", n |-> 3] \in Message, [type |-> "tell", to |-> {}, log |-> <<-1>>] \in Message>> ⟹ <<TRUE, TRUE>>
{[type |-> "ask", n |-> -3]} \subseteq Message ⟹ FALSE
Within(<<1, {2}>>, Nat \X SUBSET Nat) /\ Within([i \in 1..40 |-> 1], [1..40 -> 1..40]) ⟹ TRUE
<<5 \in [set |-> Nat].set, <<1>> \in UNION {[1..n -> Nat] : n \in 0..2}, {1, -1} \cap Nat>> ⟹ <<TRUE, TRUE, {1}>>
<<Cardinality(SUBSET (1..30)), IsFiniteSet(Nat), IsFiniteSet(Node), 70000000 \in 1..2000000000>> ⟹ <<1073741824, FALSE, TRUE, TRUE>>
Majorities(Majorities({1})) ⟹ {{{1}}}
<<Sum(1..100), IsEven(7), Fold(<<1, 2, 3>>, 0), Count(2, 1 \div 0)>> ⟹ <<5050, FALSE, 123, 2>>
<<fib[20], grid[2, 1], [n \in Nat |-> n + 1][4], Reduce(+, <<1, 2, 3>>, 0)>> ⟹ <<6765, 21, 5, 6>>
Cardinality(DOMAIN grid) ⟹ 9
<<[[n \in Nat |-> n] EXCEPT ![4] = @ + 1][4], [[n \in Nat |-> n] EXCEPT ![4] = 0][7], 5 \in DOMAIN fib>> ⟹ <<5, 7, TRUE>>
LET r == [next |-> [n \in Int |-> n + 1]] IN r.next[3] ⟹ 4
LET rows[i \in 0..5] == [j \in 0..i |-> IF j = 0 THEN i ELSE rows[i][j - 1] + 1] IN rows[3][2] ⟹ 5
<<(1..4) \cap {n \in Int : n > 2}, (1..4) \ {n \in Int : n > 2}, IsABag(TRUE)>> ⟹ <<{3, 4}, {1, 2}, FALSE>>
<<Twice(LAMBDA n : n * n, 3), Twice(Tail, <<1, 2, 3>>), 1 ++ 2, Reduce(\cup, <<{1}, {2}>>, {})>> ⟹ <<81, <<3>>, 5, {1, 2}>>
Either(TRUE, 1, Head(<<>>)) + (LET never == 1 \div 0 IN 2) ⟹ 3
<<FALSE /\ 1 = "x", TRUE \/ 1 = "x", FALSE => 1 = "x", \A n \in {} : 1 = "x">> ⟹ <<FALSE, TRUE, TRUE, TRUE>>
{LET Add(n) == n + i IN Twice(Add, 0) : i \in 1..2} ⟹ {2, 4}
LET RECURSIVE Down(_) Down(n) == IF n = 0 THEN <<>> ELSE <<n>> \o Down(n - 1) IN Down(3) ⟹ <<3, 2, 1>>
CASE 1 > 2 -> "a" [] 2 > 1 -> "b" [] 3 > 1 -> "c" [] OTHER -> "d" ⟹ "b"
<<Parts!1, Parts!second, Parts!3!(3)>> ⟹ <<TRUE, FALSE, FALSE>>
<<Len(<<4, 5>>), Append(<<4>>, 5), SubSeq(<<4, 5, 6>>, 2, 3), SubSeq(<<>>, 3, 2)>> ⟹ <<2, <<4, 5>>, <<5, 6>>, <<>>>>
<<SelectSeq(<<1, 2, 3, 4>>, IsEven), SortSeq(<<2, 3, 1>>, >)>> ⟹ <<<<2, 4>>, <<3, 2, 1>>>>
<<"ab" \o "c", Len("abc"), SubSeq("abc", 2, 3), ToString(<<1, {"q"}>>)>> ⟹ <<"abc", 3, "bc", "<<1, {\"q\"}>>">>
Cardinality(Permutations(Node)) ⟹ 6
SetToBag({4, 5}) (+) SetToBag({5, 6}) (+) EmptyBag ⟹ (4 :> 1 @@ 5 :> 2 @@ 6 :> 1)
<<(4 :> 2) (-) (4 :> 1), BagCardinality(4 :> 2 @@ 5 :> 1), CopiesIn(9, 4 :> 2), (4 :> 1) \sqsubseteq (4 :> 2)>> ⟹ <<(4 :> 1), 3, 0, TRUE>>
<<BagOfAll(LAMBDA n : 0, 4 :> 2 @@ 5 :> 1), Cardinality(SubBag(4 :> 2 @@ 5 :> 1)), BagUnion({4 :> 1, 4 :> 2})>> ⟹ <<(0 :> 3), 6, (4 :> 3)>>
ToJson([list |-> <<1, TRUE, "x">>]) ⟹ "{\"list\":[1,true,\"x\"]}"
LET picked == RandomSubset(3, [1..30 -> 1..2]) IN Cardinality(picked) = 3 /\ RandomElement(Node) \in Node ⟹ TRUE
<<BagIn(4, 4 :> 0), BagUnion({4 :> 0, 5 :> 1}), BagOfAll(LAMBDA n : n, 4 :> 0), (4 :> 1) (-) (5 :> -1)>> ⟹ <<FALSE, (4 :> 0 @@ 5 :> 1), (4 :> 0), (4 :> 1)>>
<<ToString(2..4), ToString(4..2), ToString({2..2, 3..4}), ToString((2..3) \cup {4}), ToString(DOMAIN <<7, 8>>)>> ⟹ <<"2..4", "{}", "{2..2, 3..4}", "{2, 3, 4}", "1..2">>
<<ToString(Entry(1)), ToString(FirstEntry), ToString({Entry(1), Entry(2)})>> ⟹ <<"[type |-> 0, n |-> 1..1]", "[n |-> 1..1, type |-> 0]", "{[n |-> 1..1, type |-> 0], [n |-> 1..2, type |-> 0]}">>
<<ToString([i \in 1..2 |-> Entry(i).n]), ToString([Entry(2) EXCEPT !.n = {1}]), ToString(5 :> 1..2 @@ 3 :> 0)>> ⟹ <<"<<1..1, 1..2>>", "[type |-> 0, n |-> {1}]", "(3 :> 0 @@ 5 :> 1..2)">>
<<ToJson(Entry(1)), ToJson("n" :> 1 @@ "7" :> 2 @@ "type" :> 3)>> ⟹ <<"{\"type\":0,\"n\":[1]}", "{\"n\":1,\"7\":2,\"type\":3}">>
<<ToJsonObject(<<5, <<6>>>>), ToJsonObject([i \in 1..2 |-> 5]), ToJsonArray({2, 1})>> ⟹ <<"{\"0\":5,\"1\":[6]}", "[5,5]", "[1,2]">>
<<T_a = T_b, T_a = None, T_a \in {T_b, None}>> ⟹ <<FALSE, FALSE, FALSE>>
TLCSet(1, 5) /\ TLCGet(1) = 5 /\ TLCGetOrDefault(2, 6) = 6 /\ Assert(TRUE, "fine") ⟹ TRUE`
  .trim()
  .split("\n")
  .map((row) => row.split(" ⟹ "));
