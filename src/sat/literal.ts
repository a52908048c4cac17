/** Variable v is true in literal 2v and false in literal 2v + 1, so `literal ^ 1` is the negation. */
export type Literal = number;

export type Clause = readonly Literal[];
