/**
 * The operators of the CommunityModules that TLC runs as Java code. The modules' other operators are TLA+ definitions,
 * in `modules/` or in the user's own copy. eval/community implements these.
 */
import { op } from "./operator.js";

export const Functions = {
  operators: {
    IsInjective: op(["a -> b"], "Bool", "total", "symmetric"),
    AntiFunction: op(["a -> b"], "b -> a"),
    FoldFunction: op(["(b, c) => c", "c", "a -> b"], "c", "total", "redefined"),
    FoldFunctionOnSet: op(["(b, c) => c", "c", "a -> b", "Set(a)"], "c", "redefined"),
    SumFunction: op(["a -> Int"], "Int", "total", "symmetric"),
  },
};

export const FiniteSetsExt = {
  operators: {
    FoldSet: op(["(a, b) => b", "b", "Set(a)"], "b", "total", "redefined"),
    Quantify: op(["Set(a)", "(a) => Bool"], "Int", "total", "symmetric"),
    kSubset: op(["Int", "Set(a)"], "Set(Set(a))", "total", "symmetric"),
  },
};

const select = op(["Seq(a)", "(a) => Bool"], "Int", "total", "symmetric");
const selectWithin = op(["Seq(a)", "Int", "Int", "(a) => Bool"], "Int", "symmetric", "redefined");
const replace = op(["Seq(a)", "Seq(a)", "Seq(a)"], "Seq(a)", "total", "symmetric");

export const SequencesExt = {
  operators: {
    SetToSeq: op(["Set(a)"], "Seq(a)", "total"),
    SetToSeqs: op(["Set(a)"], "Set(Seq(a))", "total", "symmetric"),
    Contains: op(["Seq(a)", "a"], "Bool", "total", "symmetric"),
    IsPrefix: op(["Seq(a)", "Seq(a)"], "Bool", "total", "symmetric"),
    LongestCommonPrefix: op(["Set(Seq(a))"], "Seq(a)", "symmetric"),
    Suffixes: op(["Seq(a)"], "Set(Seq(a))", "total", "symmetric"),
    AllSubSeqs: op(["Seq(a)"], "Set(Seq(a))", "total", "symmetric", "redefined"),
    SelectInSeq: select,
    SelectLastInSeq: select,
    SelectInSubSeq: selectWithin,
    SelectLastInSubSeq: selectWithin,
    RemoveFirst: op(["Seq(a)", "a"], "Seq(a)", "total", "symmetric"),
    RemoveFirstMatch: op(["Seq(a)", "(a) => Bool"], "Seq(a)", "total", "symmetric"),
    ReplaceFirstSubSeq: replace,
    ReplaceAllSubSeqs: replace,
    FoldSeq: op(["(a, b) => b", "b", "Seq(a)"], "b", "total", "redefined"),
    FoldLeft: op(["(b, a) => b", "b", "Seq(a)"], "b", "total", "symmetric"),
    FoldRight: op(["(a, b) => b", "Seq(a)", "b"], "b", "total", "symmetric"),
    FoldLeftDomain: op(["(b, Int) => b", "b", "Seq(a)"], "b", "total", "symmetric"),
    FoldRightDomain: op(["(Int, b) => b", "Seq(a)", "b"], "b", "total", "symmetric"),
  },
};

export const BagsExt = {
  operators: {
    FoldBag: op(["(b, a) => b", "b", "a -> Int"], "b", "redefined"),
  },
};

const onIntegers = op(["Int", "Int"], "Int", "total", "symmetric", "cheap");

export const Bitwise = {
  operators: {
    "&": onIntegers,
    "|": onIntegers,
    "^^": onIntegers,
    shiftR: onIntegers,
    Not: op(["Int"], "Int", "total", "symmetric", "cheap"),
  },
};

export const Combinatorics = { operators: { choose: op(["Int", "Int"], "Int", "symmetric") } };

export const DyadicRationals = { operators: { Reduce: op(["a"], "a", "symmetric") } };

export const Statistics = {
  operators: { ChiSquare: op(["a -> Int", "a -> Int", "Str"], "Bool", "symmetric", "javaOnly") },
};

const onGraphs = {
  SimplePath: op(["a"], "Set(Seq(b))", "symmetric", "redefined"),
  AreConnectedIn: op(["a", "a", "b"], "Bool", "symmetric", "redefined"),
};

export const Graphs = {
  operators: { ...onGraphs, IsStronglyConnected: op(["a"], "Bool", "symmetric", "redefined") },
};

export const UndirectedGraphs = {
  operators: { ...onGraphs, ConnectedComponents: op(["a"], "Set(Set(b))", "symmetric", "redefined") },
};

export const VectorClocks = {
  operators: { CausalOrder: op(["Seq(a)", "(a) => b", "(a) => c", "(b) => Set(c)"], "Seq(a)") },
};

/** A file that a spec may write is read anew each time. */
export const IOUtils = {
  operators: {
    IOEnv: op([], "Str -> Str", "total", "symmetric", "javaOnly"),
    atoi: op(["Str"], "Int", "symmetric"),
    IOSerialize: op(["a", "Str", "Bool"], "Bool", "volatile", "javaOnly"),
    IODeserialize: op(["Str", "Bool"], "a", "javaOnly"),
    Serialize: op(["a", "Str", "b"], "c", "volatile", "javaOnly"),
    Deserialize: op(["Str", "a"], "b", "volatile", "javaOnly"),
    IOExec: op(["Seq(Str)"], "a", "volatile", "javaOnly", "executes"),
    IOEnvExec: op(["a", "Seq(Str)"], "b", "volatile", "javaOnly", "executes"),
    IOExecTemplate: op(["Seq(Str)", "Seq(Str)"], "a", "volatile", "javaOnly", "executes"),
    IOEnvExecTemplate: op(["a", "Seq(Str)", "Seq(Str)"], "b", "volatile", "javaOnly", "executes"),
  },
};

export const CSV = {
  operators: {
    CSVWrite: op(["Str", "a", "Str"], "Bool", "volatile", "javaOnly"),
    CSVWriteRecord: op(["a", "Str", "Bool", "Str"], "Bool", "volatile", "javaOnly"),
    CSVRead: op(["Seq(Str)", "Str", "Str"], "Seq(Str -> Str)", "volatile", "javaOnly"),
    CSVRecords: op(["Str"], "Int", "volatile", "javaOnly"),
  },
};

export const SVG = {
  operators: {
    SVGElemToString: op(["a"], "Str", "javaOnly"),
    NodeOfRingNetwork: op(["Int", "Int", "Int", "Int", "Int"], "Str -> Int", "total", "symmetric", "javaOnly"),
    NodesOfDirectedMultiGraph: op(["Set(a)", "b", "c"], "a -> d", "javaOnly"),
  },
};

export const GraphViz = { operators: { DotDiGraph: op(["a", "(b) => c", "(d) => e"], "Str", "javaOnly") } };
