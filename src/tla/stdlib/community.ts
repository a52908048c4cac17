/**
 * The operators of the CommunityModules whose Java overrides, which TLC runs, give other values than their TLA+
 * definitions. The modules themselves are read from files.
 */
import { op } from "./operator.js";

export const FiniteSetsExt = {
  operators: {
    FoldSet: op(["(a, b) => b", "b", "Set(a)"], "b", "total"),
  },
};

export const Functions = {
  operators: {
    FoldFunction: op(["(b, c) => c", "c", "a -> b"], "c", "total"),
    FoldFunctionOnSet: op(["(b, c) => c", "c", "a -> b", "Set(a)"], "c"),
  },
};

export const SequencesExt = {
  operators: {
    FoldSeq: op(["(a, b) => b", "b", "Seq(a)"], "b", "total"),
    AllSubSeqs: op(["Seq(a)"], "Set(Seq(a))", "total", "symmetric"),
    SelectInSubSeq: op(["Seq(a)", "Int", "Int", "(a) => Bool"], "Int", "symmetric"),
    SelectLastInSubSeq: op(["Seq(a)", "Int", "Int", "(a) => Bool"], "Int", "symmetric"),
  },
};

export const BagsExt = {
  operators: {
    FoldBag: op(["(b, a) => b", "b", "a -> Int"], "b"),
  },
};
