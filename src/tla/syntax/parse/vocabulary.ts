/** The token type of every keyword, operator and punctuation mark. */
import { TlaLexer as T } from "../generated/TlaLexer.js";
import { SYMBOLS } from "../operators.js";

export interface Word {
  readonly type: number;
  /** The canonical spelling. */
  readonly text: string;
}

/** Keywords that are spelled as their token type is named. */
const KEYWORDS = `ASSUME ASSUMPTION BY CASE CHOOSE CONSTANT DEF DEFINE ELSE EXCEPT EXTENDS HAVE HIDE IF IN INSTANCE LAMBDA
  LET LOCAL MODULE NEW OBVIOUS ONLY OTHER PICK PROOF PROVE QED RECURSIVE SUFFICES TAKE THEN THEOREM USE VARIABLE WITH
  WITNESS`;

/** Each word is its canonical spelling and then its synonyms, with spaces between. */
const OTHERS: readonly [type: number, ...words: string[]][] = [
  [T.ASSUME, "[]ASSUME"],
  [T.ASSUMPTION, "AXIOM"],
  [T.CONSTANT, "CONSTANTS"],
  [T.DEF, "DEFS"],
  [T.FAIRNESS, "WF_", "SF_"],
  [T.LEVEL, "STATE", "ACTION", "ACTIONS", "TEMPORAL", "TEMPORALS"],
  [T.OBVIOUS, "OMITTED"],
  [T.PROVE, "[]PROVE"],
  [T.QUANTIFIER, "\\A \\forall ∀", "\\E \\exists ∃", "\\AA", "\\EE"],
  [T.THEOREM, "LEMMA", "PROPOSITION", "COROLLARY"],
  [T.VARIABLE, "VARIABLES"],
  [T.NAME, "@", "Nat ℕ", "Int ℤ", "Real ℝ"],
  [T.LPAREN, "("],
  [T.RPAREN, ")"],
  [T.LBRACKET, "["],
  [T.RBRACKET, "]"],
  [T.RBRACKET_SUB, "]_"],
  [T.LBRACE, "{"],
  [T.RBRACE, "}"],
  [T.LANGLE, "<< ⟨"],
  [T.RANGLE, ">> ⟩"],
  [T.RANGLE_SUB, ">>_ ⟩_"],
  [T.ARROW, "-> →"],
  [T.BANG, "!"],
  [T.COLON, ":"],
  [T.COMMA, ","],
  [T.DEFINED_AS, "== ≜"],
  [T.DOT, "."],
  [T.DOUBLE_COLON, ":: ∷"],
  [T.GETS, "<- ←"],
  [T.MAPS_TO, "|-> ↦"],
  [T.UNDERSCORE, "_"],
];

const OPERATOR_TYPES: Readonly<Record<string, number>> = {
  prefix: T.PREFIX,
  infix: T.INFIX,
  postfix: T.POSTFIX,
  "\\in": T.MEMBER,
  "=": T.EQUALS,
  "[]": T.BOX,
};

function spellings(): Map<string, Word> {
  const words = new Map<string, Word>();
  const add = (type: number, all: readonly string[]) => {
    for (const spelling of all) words.set(spelling, { type, text: all[0] });
  };
  for (const keyword of KEYWORDS.split(/\s+/)) add(T.symbolicNames.indexOf(keyword), [keyword]);
  for (const [type, ...others] of OTHERS) for (const word of others) add(type, word.split(" "));
  for (const { symbol, synonyms, fixity } of SYMBOLS.values()) {
    add(OPERATOR_TYPES[symbol] ?? OPERATOR_TYPES[fixity], [symbol, ...synonyms]);
  }
  return words;
}

/** By every spelling. */
export const WORDS: ReadonlyMap<string, Word> = spellings();

export const OPENING_BRACKETS: ReadonlySet<number> = new Set([
  T.LPAREN,
  T.LPAREN_ACTION,
  T.LBRACKET,
  T.LBRACKET_RECORD,
  T.LBRACKET_FUNCTION,
  T.LBRACE,
  T.LBRACE_FILTER,
  T.LANGLE,
]);

/** Each with the bracket that it closes. */
export const CLOSING_BRACKETS: ReadonlyMap<number, string> = new Map([
  [T.RPAREN, "("],
  [T.RBRACKET, "["],
  [T.RBRACKET_SUB, "["],
  [T.RBRACE, "{"],
  [T.RANGLE, "<<"],
  [T.RANGLE_SUB, "<<"],
]);

export const INFIX_TYPES: ReadonlySet<number> = new Set([T.INFIX, T.MEMBER, T.EQUALS]);

export const OPERATOR_TOKEN_TYPES: ReadonlySet<number> = new Set(Object.values(OPERATOR_TYPES));

/** What an operand can end with, or in a signature, the place of one. */
export const OPERAND_ENDS: ReadonlySet<number> = new Set([
  T.NAME,
  T.SYMBOL,
  T.NUMBER,
  T.DECIMAL,
  T.STRING,
  T.POSTFIX,
  T.UNDERSCORE,
  T.RPAREN,
  T.RBRACKET,
  T.RBRACE,
  T.RANGLE,
]);
