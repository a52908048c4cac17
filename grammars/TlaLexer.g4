/*
 * Cuts TLA+ text into words and symbols. It does not tell them apart: src/tla/syntax/vocabulary.ts gives each
 * spelling its token type by table. That keeps this automaton small, and so the first parse of a process fast.
 */
lexer grammar TlaLexer;

tokens {
    // Keywords, each with its synonyms.
    ASSUME, ASSUMPTION, BY, CASE, CHOOSE, CONSTANT, DEF, DEFINE, ELSE, EXCEPT, EXTENDS, FAIRNESS, HAVE, HIDE, IF, IN,
    INSTANCE, LAMBDA, LET, LEVEL, LOCAL, MODULE, NEW, OBVIOUS, ONLY, OTHER, PICK, PROOF, PROVE, QED, QUANTIFIER,
    RECURSIVE, SUFFICES, TAKE, THEN, THEOREM, USE, VARIABLE, WITH, WITNESS,

    // Operators. MEMBER (\in) and EQUALS are infix, and BOX ([]) is prefix, but each has a second use.
    PREFIX, INFIX, POSTFIX, MEMBER, EQUALS, BOX,

    // Punctuation.
    LPAREN, RPAREN, LBRACKET, RBRACKET, RBRACKET_SUB, LBRACE, RBRACE, LANGLE, RANGLE, RANGLE_SUB,
    ARROW, BANG, COLON, COMMA, DEFINED_AS, DOT, DOUBLE_COLON, GETS, MAPS_TO, UNDERSCORE,

    // Told from their surroundings by src/tla/syntax/classify.ts.
    DEFINITION,    // has no text: stands before the head of a definition
    LABEL,         // the name before ::
    ASSUME_LABEL,  // the same, if ASSUME follows
    SYMBOL,        // an operator, step number or selector that stands as a name
    QED_STEP,      // the number of a QED step
    STEP_CASE,     // CASE as a proof step
    LPAREN_ACTION, // opens the action of WF_v(A)
    LBRACKET_RECORD,

    // Told from what is open at that point by src/tla/syntax/layout.ts.
    BULLET,
    LIST_END,      // has no text: ends a bulleted list
    LBRACKET_FUNCTION,
    LBRACE_FILTER
}

SPACE        : [ \t\r\n\uFEFF]+ -> skip;
LINE_COMMENT : '\\*' ~[\r\n]* -> skip;
COMMENT      : '(*' -> pushMode(IN_COMMENT);

HEADER  : '----' '-'* [ \t]* 'MODULE';
RULE    : '----' '-'*;
END     : '====' '='*;
NUMBER  : [0-9]+ | '\\' ([bB] [01]+ | [oO] [0-7]+ | [hH] [0-9a-fA-F]+);
NAME    : [a-zA-Z0-9_]+;
DECIMAL : [0-9]+ '.' [0-9]+;
STRING  : '"' (~["\\\r\n] | '\\' ["\\tnfr*])* '"';
STEP    : '<' ([0-9]+ | [+*]) '>' ([a-zA-Z0-9_]+ | [*\-])? '.'*;

// As in SANY, the longest known spelling counts: `S\T` is three tokens.
SIGN
    : '\\' ([a-zA-Z]+ | '/')
    | '(' ([+\-./] | '\\X') ')'
    | '-' ([\-.>|] | '+->')
    | '<' ([\-:<>] | '=' '>'?)
    | '>' ('=' | '>' '_'?)
    | '=' [<=>|]
    | '|' ([=|] | '-' '>'?)
    | ':' ([=>] | ':' '='?)
    | '/' [/=\\]
    | '^' [#*+^]
    | '[]' ('ASSUME' | 'PROVE')?
    | [\]\u27E9] '_'
    | '..' '.'?
    | '!!' '!'?
    | '~>' | '##' | '$$' | '%%' | '&&' | '**' | '++' | '??' | '@@'
    | .
    ;

mode IN_COMMENT;

INNER_COMMENT : '(*' -> pushMode(IN_COMMENT), skip;
COMMENT_END   : '*)' -> popMode, skip;
COMMENT_TEXT  : (~[(*]+ | .) -> skip;
