/** The operator symbols of TLA+, with the precedence that SANY gives them. */

export type Fixity = "prefix" | "infix" | "postfix";

export interface OperatorSymbol {
  /** The canonical spelling, which is ASCII. */
  readonly symbol: string;
  readonly synonyms: readonly string[];
  readonly fixity: Fixity;
  /** Precedence is a range. Two operators whose ranges overlap cannot be mixed without parentheses. */
  readonly low: number;
  readonly high: number;
  readonly leftAssociative: boolean;
}

/** Each operator of a row is its canonical spelling and then its synonyms, with spaces between. */
const ROWS: readonly [form: Fixity | "left", low: number, high: number, operators: string[]][] = [
  ["infix", 1, 1, ["=> ⇒"]],
  ["infix", 2, 2, ["<=> \\equiv ≡ ⇔", "~> ↝", "-+-> ⇸"]],
  ["left", 3, 3, ["/\\ \\land ∧", "\\/ \\lor ∨"]],
  ["prefix", 4, 4, ["~ \\lnot \\neg ¬"]],
  ["prefix", 4, 15, ["[] □", "<> ◇", "ENABLED", "UNCHANGED"]],
  ["infix", 5, 5, ["=", "# /= ≠", "<", ">", "<= =< \\leq ≤", ">= \\geq ≥", "\\in ∈", "\\notin ∉"]],
  ["infix", 5, 5, ["\\subset ⊂", "\\subseteq ⊆", "\\supset ⊃", "\\supseteq ⊇"]],
  ["infix", 5, 5, ["\\sqsubset ⊏", "\\sqsubseteq ⊑", "\\sqsupset ⊐", "\\sqsupseteq ⊒"]],
  ["infix", 5, 5, ["\\prec ≺", "\\preceq ⪯", "\\succ ≻", "\\succeq ⪰", "\\ll ≪", "\\gg ≫"]],
  ["infix", 5, 5, ["\\sim ∼", "\\simeq ≃", "\\approx ≈", "\\asymp ≍", "\\cong ≅", "\\doteq ≐", "\\propto ∝"]],
  ["infix", 5, 5, ["|- ⊢", "|= ⊨", "-| ⊣", "=| ⫤", ":= ≔", "::= ⩴"]],
  ["left", 5, 14, ["\\cdot ⋅"]],
  ["left", 6, 6, ["@@"]],
  ["infix", 7, 7, [":>", "<:"]],
  ["infix", 8, 8, ["\\"]],
  ["left", 8, 8, ["\\cup \\union ∪", "\\cap \\intersect ∩"]],
  ["infix", 9, 9, [".. ‥", "... …"]],
  ["infix", 9, 13, ["!! ‼"]],
  ["left", 9, 13, ["$", "$$", "?? ⁇", "##", "\\uplus ⊎", "\\sqcap ⊓", "\\sqcup ⊔"]],
  ["infix", 9, 14, ["\\wr ≀"]],
  ["left", 10, 10, ["+", "++", "(+) \\oplus ⊕"]],
  ["infix", 10, 11, ["%"]],
  ["left", 10, 11, ["%%", "|", "|| ‖"]],
  ["prefix", 10, 13, ["SUBSET", "UNION", "DOMAIN"]],
  ["left", 10, 13, ["\\X \\times ×"]],
  ["left", 11, 11, ["-", "--", "(-) \\ominus ⊖"]],
  ["prefix", 12, 12, ["-."]],
  ["infix", 13, 13, ["/", "//", "\\div ÷", "(/) \\oslash ⊘"]],
  ["left", 13, 13, ["*", "**", "&", "&&", "\\o \\circ ∘", "(.) \\odot ⊙", "(\\X) \\otimes ⊗"]],
  ["left", 13, 13, ["\\star ⋆", "\\bigcirc ◯", "\\bullet ●"]],
  ["infix", 14, 14, ["^", "^^"]],
  ["postfix", 15, 15, ["'", "^+ ⁺", "^*", "^#"]],
];

/** By canonical spelling. */
export const SYMBOLS: ReadonlyMap<string, OperatorSymbol> = new Map(
  ROWS.flatMap(([form, low, high, operators]) =>
    operators.map((spellings): [string, OperatorSymbol] => {
      const [symbol, ...synonyms] = spellings.split(" ");
      const leftAssociative = form === "left";
      return [symbol, { symbol, synonyms, fixity: leftAssociative ? "infix" : form, low, high, leftAssociative }];
    }),
  ),
);

export function symbolOf(symbol: string): OperatorSymbol {
  const operator = SYMBOLS.get(symbol);
  if (!operator) throw new Error(`${symbol} is not the canonical spelling of an operator`);
  return operator;
}

/** Which of two operators takes the operand that stands between them. Neither does if they conflict. */
export function tighterOf(left: OperatorSymbol, right: OperatorSymbol): "left" | "right" | undefined {
  if (left.low > right.high || (left === right && left.leftAssociative)) return "left";
  return left.high < right.low ? "right" : undefined;
}
