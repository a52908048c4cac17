/*
 * The P and the C syntax of PlusCal, after Lamport's two manuals. src/tla/pluscal/tokens.ts makes the tokens. It hands
 * each TLA+ expression over as one, which TlaParser.g4 then parses. As in the official translator, a semicolon may be left
 * out wherever the next token shows that a statement has ended.
 */
parser grammar PlusCalParser;

tokens {
    ALGORITHM, ASSERT, AWAIT, BEGIN, CALL, DEFINE, DO, EITHER, ELSE, ELSIF, END, FAIR, GOTO, IF, MACRO, OR, PRINT,
    PROCEDURE, PROCESS, RETURN, SKIP_, THEN, VARIABLES, WHILE, WITH,
    LPAREN, RPAREN, LBRACE, RBRACE, COMMA, SEMICOLON, COLON, PLUS, MINUS, EQUALS, MEMBER, BECOMES, ALSO,
    NAME,
    LABEL,      // the name before a colon
    TARGET,     // what is assigned to
    EXPRESSION,
    DEFINITIONS // all of a define block
}

algorithm : FAIR? ALGORITHM NAME (pAlgorithm | LBRACE cAlgorithm RBRACE) EOF;

variables    : VARIABLES declarations;
declarations : declaration ((COMMA | SEMICOLON) declaration?)*;
declaration  : NAME ((EQUALS | MEMBER) EXPRESSION)?;
signature    : NAME LPAREN declarations? RPAREN;
fairness     : FAIR PLUS?;
label        : LABEL COLON (PLUS | MINUS)?;

simple
    : TARGET BECOMES EXPRESSION (ALSO TARGET BECOMES EXPRESSION)*
    | (AWAIT | ASSERT | PRINT) EXPRESSION
    | CALL? NAME LPAREN (EXPRESSION (COMMA EXPRESSION)*)? RPAREN
    | GOTO NAME
    | RETURN
    | SKIP_
    ;

// The P syntax

pAlgorithm
    : variables? (DEFINE DEFINITIONS END DEFINE SEMICOLON?)? (pMacro | pProcedure)*
      (pProcess+ | fairness? BEGIN pBlock) END ALGORITHM
    ;

pMacro     : MACRO signature BEGIN pBlock END MACRO SEMICOLON?;
pProcedure : PROCEDURE signature variables? BEGIN pBlock END PROCEDURE SEMICOLON?;
pProcess   : fairness? PROCESS declaration variables? BEGIN pBlock END PROCESS SEMICOLON?;
pBlock     : pStatement+;

pStatement
    : label? ( simple
             | IF EXPRESSION THEN pBlock (ELSIF EXPRESSION THEN pBlock)* (ELSE pBlock)? END IF
             | WHILE EXPRESSION DO pBlock END WHILE
             | EITHER pBlock (OR pBlock)+ END EITHER
             | WITH declarations DO pBlock END WITH
             ) SEMICOLON?
    ;

// The C syntax

cAlgorithm
    : variables? (DEFINE LBRACE DEFINITIONS RBRACE SEMICOLON?)? (cMacro | cProcedure)*
      (cProcess+ | fairness? cBlock SEMICOLON?)
    ;

cMacro     : MACRO signature cBlock SEMICOLON?;
cProcedure : PROCEDURE signature variables? cBlock SEMICOLON?;
cProcess   : fairness? PROCESS LPAREN declaration RPAREN variables? cBlock SEMICOLON?;
cBlock     : LBRACE cStatement+ RBRACE;

cStatement
    : label? ( (simple | cBlock) SEMICOLON?
             | IF LPAREN EXPRESSION RPAREN cStatement (ELSE cStatement)?
             | WHILE LPAREN EXPRESSION RPAREN cStatement
             | EITHER cStatement (OR cStatement)+
             | WITH LPAREN declarations RPAREN cStatement
             )
    ;
