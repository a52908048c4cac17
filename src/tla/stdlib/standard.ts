/** The operators of TLA+ itself and of the modules that come with TLC. eval/modules implements them. */
import { construct, op } from "./operator.js";

/** The operators that are functions of their operands' values. `/\`, `=`, `\in` and their kin are connectives of the IR. */
export const Language = {
  operators: {
    BOOLEAN: op([], "Set(Bool)", "total", "symmetric"),
    STRING: op([], "Set(Str)", "symmetric", "lazySet"),
    SUBSET: op(["Set(a)"], "Set(Set(a))", "total", "symmetric", "lazySet"),
    UNION: op(["Set(Set(a))"], "Set(a)", "total", "symmetric"),
    DOMAIN: op(["a -> b"], "Set(a)", "total", "symmetric", "cheap"),
    "\\cup": op(["Set(a)", "Set(a)"], "Set(a)", "total", "symmetric"),
    "\\cap": op(["Set(a)", "Set(a)"], "Set(a)", "total", "symmetric"),
    "\\": op(["Set(a)", "Set(a)"], "Set(a)", "total", "symmetric"),
    "[->]": op(["Set(a)", "Set(b)"], "Set(a -> b)", "total", "symmetric", "lazySet"),
    "\\X": construct("total", "symmetric", "lazySet"),
    "{}": construct("total", "symmetric"),
    "<<>>": construct("total", "symmetric"),
    "[]": construct("symmetric", "cheap"),
    "[|->]": construct("total", "symmetric"),
    "[:]": construct("total", "symmetric", "lazySet"),
  },
};

const comparison = op(["Int", "Int"], "Bool", "total", "symmetric", "cheap");

/** `total` disregards overflow. */
export const Naturals = {
  operators: {
    Nat: op([], "Set(Int)", "symmetric", "lazySet"),
    "+": op(["Int", "Int"], "Int", "total", "symmetric", "cheap"),
    "-": op(["Int", "Int"], "Int", "total", "symmetric", "cheap"),
    "*": op(["Int", "Int"], "Int", "total", "symmetric", "cheap"),
    "^": op(["Int", "Int"], "Int", "symmetric"),
    "<": comparison,
    ">": comparison,
    "<=": comparison,
    ">=": comparison,
    "%": op(["Int", "Int"], "Int", "symmetric", "cheap"),
    "\\div": op(["Int", "Int"], "Int", "symmetric", "cheap"),
    "..": op(["Int", "Int"], "Set(Int)", "total", "symmetric"),
  },
};

export const Integers = {
  extends: ["Naturals"],
  operators: {
    Int: op([], "Set(Int)", "symmetric", "lazySet"),
    "-.": op(["Int"], "Int", "total", "symmetric", "cheap"),
  },
};

export const Reals = {
  extends: ["Integers"],
  operators: {
    Real: op([], "Set(Int)", "symmetric", "lazySet"),
    Infinity: op([], "Int"),
    "/": op(["Int", "Int"], "Int"),
  },
};

export const RealTime = {
  extends: ["Reals"],
  variables: ["now"],
  operators: {
    RTBound: op(["Bool", "a", "Int", "Int"], "Bool"),
    RTnow: op(["a"], "Bool"),
  },
};

export const Sequences = {
  operators: {
    Seq: op(["Set(a)"], "Set(Seq(a))", "symmetric", "lazySet"),
    Len: op(["Seq(a)"], "Int", "total", "symmetric", "cheap"),
    Head: op(["Seq(a)"], "a", "symmetric", "cheap"),
    Tail: op(["Seq(a)"], "Seq(a)", "symmetric"),
    "\\o": op(["Seq(a)", "Seq(a)"], "Seq(a)", "total", "symmetric"),
    Append: op(["Seq(a)", "a"], "Seq(a)", "total", "symmetric"),
    SubSeq: op(["Seq(a)", "Int", "Int"], "Seq(a)", "symmetric"),
    SelectSeq: op(["Seq(a)", "(a) => Bool"], "Seq(a)", "total", "symmetric"),
  },
};

export const FiniteSets = {
  operators: {
    IsFiniteSet: op(["Set(a)"], "Bool", "total", "symmetric"),
    Cardinality: op(["Set(a)"], "Int", "total", "symmetric", "cheap"),
  },
};

/** A function of the type `a -> Int` may have a count below 1, on which some of these fail. */
export const Bags = {
  extends: ["TLC"],
  operators: {
    EmptyBag: op([], "a -> Int", "total", "symmetric"),
    IsABag: op(["a"], "Bool", "total", "symmetric"),
    BagToSet: op(["a -> Int"], "Set(a)", "total", "symmetric"),
    SetToBag: op(["Set(a)"], "a -> Int", "total", "symmetric"),
    BagUnion: op(["Set(a -> Int)"], "a -> Int", "total", "symmetric"),
    SubBag: op(["a -> Int"], "Set(a -> Int)", "symmetric"),
    BagCardinality: op(["a -> Int"], "Int", "symmetric"),
    BagIn: op(["a", "a -> Int"], "Bool", "total", "symmetric"),
    "(+)": op(["a -> Int", "a -> Int"], "a -> Int", "symmetric"),
    "(-)": op(["a -> Int", "a -> Int"], "a -> Int", "total", "symmetric"),
    "\\sqsubseteq": op(["a -> Int", "a -> Int"], "Bool", "total", "symmetric"),
    CopiesIn: op(["a", "a -> Int"], "Int", "total", "symmetric"),
    BagOfAll: op(["(a) => b", "a -> Int"], "b -> Int", "total", "symmetric"),
  },
};

export const TLC = {
  operators: {
    JavaTime: op([], "Int", "total", "volatile"),
    Any: op([], "Set(a)", "symmetric"),
    Print: op(["a", "b"], "b", "total", "symmetric", "prints"),
    PrintT: op(["a"], "Bool", "total", "symmetric", "prints"),
    Assert: op(["Bool", "a"], "Bool", "symmetric", "nonStrict"),
    TLCGet: op(["a"], "b", "volatile"),
    TLCSet: op(["a", "b"], "Bool", "volatile"),
    TLCEval: op(["a"], "a", "total", "symmetric"),
    ":>": op(["a", "b"], "a -> b", "total", "symmetric"),
    "@@": op(["a -> b", "a -> b"], "a -> b", "total", "symmetric"),
    Permutations: op(["Set(a)"], "Set(a -> a)", "total", "symmetric"),
    SortSeq: op(["Seq(a)", "(a, a) => Bool"], "Seq(a)", "total", "symmetric"),
    RandomElement: op(["Set(a)"], "a", "random"),
    ToString: op(["a"], "Str", "total", "nonStrict"),
  },
};

export const TLCExt = {
  operators: {
    AssertEq: op(["a", "a"], "Bool", "prints"),
    AssertError: op(["Str", "a"], "Bool", "nonStrict"),
    Trace: op([], "Seq(a)", "volatile"),
    CounterExample: op([], "a", "volatile"),
    ToTrace: op(["a"], "Seq(b)"),
    TLCModelValue: op(["Str"], "a"),
    TLCDefer: op(["a"], "Bool", "nonStrict"),
    TLCNoOp: op(["a"], "a", "total", "symmetric"),
    PickSuccessor: op(["Bool"], "Bool"),
    TLCFP: op(["a"], "Int"),
    TLCEvalDefinition: op(["Str"], "a"),
    TLCCache: op(["a", "b"], "a", "symmetric", "nonStrict"),
    TLCGetOrDefault: op(["a", "b"], "b", "volatile"),
    TLCGetAndSet: op(["a", "(b, c) => b", "c", "b"], "b", "volatile"),
  },
};

export const Toolbox = {
  operators: {
    _TETrace: op([], "Seq(a)"),
    _TEPosition: op([], "Int"),
  },
};

/** Reading a file counts as pure: as in TLC, a constant that reads one does so once. */
export const Json = {
  operators: {
    ToJson: op(["a"], "Str", "nonStrict"),
    ToJsonArray: op(["a"], "Str", "nonStrict"),
    ToJsonObject: op(["a"], "Str", "nonStrict"),
    JsonSerialize: op(["Str", "a"], "Bool", "volatile"),
    ndJsonSerialize: op(["Str", "Seq(a)"], "Bool", "volatile"),
    JsonDeserialize: op(["Str"], "a", "symmetric"),
    ndJsonDeserialize: op(["Str"], "Seq(a)", "symmetric"),
  },
};

export const Randomization = {
  operators: {
    RandomSubset: op(["Int", "Set(a)"], "Set(a)", "random"),
    RandomSetOfSubsets: op(["Int", "Int", "Set(a)"], "Set(Set(a))", "random"),
    TestRandomSetOfSubsets: op(["Int", "Int", "Set(a)"], "Seq(Int)", "random"),
  },
};
