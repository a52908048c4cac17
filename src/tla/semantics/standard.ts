/** What the standard modules export. The evaluator implements the operators; see eval/builtins.ts. */

export interface StandardModule {
  readonly extends: readonly string[];
  /** Each operator's parameters, as their arities: `[0, 1]` takes a value and a unary operator. */
  readonly operators: Readonly<Record<string, readonly number[]>>;
  readonly variables?: readonly string[];
  /** A proof library, which is not at hand: it may define names that we do not know. */
  readonly forProofs?: boolean;
}

const [none, one, two, three] = [[], [0], [0, 0], [0, 0, 0]];

function each(names: string, params: readonly number[]): Record<string, readonly number[]> {
  return Object.fromEntries(names.split(" ").map((name) => [name, params]));
}

export const STANDARD_MODULES: ReadonlyMap<string, StandardModule> = new Map(
  Object.entries<StandardModule>({
    Naturals: { extends: [], operators: { Nat: none, ...each("+ - * ^ < > <= >= % \\div ..", two) } },
    Integers: { extends: ["Naturals"], operators: { Int: none, "-.": one } },
    Reals: { extends: ["Integers"], operators: { Real: none, Infinity: none, "/": two } },
    RealTime: { extends: ["Reals"], variables: ["now"], operators: { RTBound: [0, 0, 0, 0], RTnow: one } },
    Toolbox: { extends: [], operators: each("_TETrace _TEPosition", none) },
    Sequences: {
      extends: [],
      operators: { ...each("Seq Len Head Tail", one), ...each("\\o Append", two), SubSeq: three, SelectSeq: [0, 1] },
    },
    FiniteSets: { extends: [], operators: each("IsFiniteSet Cardinality", one) },
    Bags: {
      extends: ["TLC"],
      operators: {
        EmptyBag: none,
        ...each("IsABag BagToSet SetToBag BagUnion SubBag BagCardinality", one),
        ...each("BagIn (+) (-) \\sqsubseteq CopiesIn", two),
        BagOfAll: [1, 0],
      },
    },
    TLC: {
      extends: [],
      operators: {
        ...each("JavaTime Any", none),
        ...each("PrintT TLCGet Permutations RandomElement ToString TLCEval", one),
        ...each("Print Assert TLCSet :> @@", two),
        SortSeq: [0, 2],
      },
    },
    TLCExt: {
      extends: [],
      operators: {
        ...each("Trace CounterExample", none),
        ...each("ToTrace TLCModelValue TLCDefer TLCNoOp PickSuccessor TLCFP TLCEvalDefinition", one),
        ...each("AssertEq AssertError TLCGetOrDefault TLCCache", two),
        TLCGetAndSet: [0, 2, 0, 0],
      },
    },
    Json: {
      extends: [],
      operators: {
        ...each("ToJson ToJsonArray ToJsonObject JsonDeserialize ndJsonDeserialize", one),
        ...each("JsonSerialize ndJsonSerialize", two),
      },
    },
    Randomization: {
      extends: [],
      operators: { RandomSubset: two, ...each("RandomSetOfSubsets TestRandomSetOfSubsets", three) },
    },
  }),
);

/** The libraries of the proof system, by the standard modules that they pass on. */
export function proofLibrary(name: string): StandardModule | undefined {
  const passedOn = (...modules: string[]) => ({ extends: modules, operators: {}, forProofs: true });
  if (name === "TLAPS") return passedOn();
  if (/^(Naturals|WellFounded)Induction$|^Function(s)?Theorems$|^Folds?Theorems$/.test(name))
    return passedOn("Integers");
  if (/^FiniteSet(sExt)?Theorems$/.test(name)) return passedOn("Integers", "FiniteSets", "Sequences");
  if (/^Sequence(s|Op|sExt)?Theorems$/.test(name)) return passedOn("Integers", "Sequences");
  if (/^Bags?Theorems$/.test(name)) return passedOn("Integers", "Bags", "FiniteSets");
  return undefined;
}
