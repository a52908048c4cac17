/*
 * The syntax of TLA+, over the tokens that src/tla/syntax/classify.ts and layout.ts have told apart.
 *
 * Every decision is LL(1), so the generated parser never calls ANTLR's adaptive prediction, which is slow on a first
 * parse. For that an expression is a flat sequence of operands, and a construct that reaches as far right as it can
 * (IF, CASE, LET, a quantifier) is a prefix of one. src/tla/syntax/precedence.ts turns the sequence into a tree.
 */
parser grammar TlaParser;

options { tokenVocab = TlaLexer; }

wholeModule     : module EOF;
wholeExpression : expression EOF;

// Modules

module : HEADER NAME RULE (EXTENDS names)? unit* END;
names  : NAME (COMMA NAME)*;

unit
    : RULE
    | VARIABLE names
    | CONSTANT signatures
    | recursive
    | LOCAL? (definition | instance)
    | (ASSUME | ASSUMPTION) title? expression
    | THEOREM title? statement proof
    | useOrHide
    | module
    ;

title      : DEFINITION NAME DEFINED_AS;
recursive  : RECURSIVE signatures;
signatures : signature (COMMA signature)*;

signature
    : NAME (LPAREN UNDERSCORE (COMMA UNDERSCORE)* RPAREN)?
    | PREFIX UNDERSCORE
    | UNDERSCORE ((INFIX | MEMBER | EQUALS) UNDERSCORE | POSTFIX)
    ;

definition : DEFINITION head DEFINED_AS (expression | instance);

head
    : NAME (LPAREN signatures RPAREN | LBRACKET binders RBRACKET | sign = (INFIX | MEMBER | EQUALS) NAME | sign = POSTFIX)?
    | sign = PREFIX NAME
    ;

instance     : INSTANCE NAME (WITH substitution (COMMA substitution)*)?;
substitution : (NAME | SYMBOL) GETS expression;

// Expressions

expression  : operand ((INFIX | MEMBER | EQUALS | nextArm) operand)*;
expressions : expression (COMMA expression)*;
nextArm     : BOX (OTHER | expression) ARROW;
operand     : prefix* (reference | literal | junction | fairness | bracketed) suffix*;

prefix
    : PREFIX
    | IF expression THEN expression ELSE
    | CASE expression ARROW
    | LET letUnit+ IN
    | (QUANTIFIER | CHOOSE) binders COLON
    | LAMBDA names COLON
    | LABEL (LPAREN names RPAREN)? DOUBLE_COLON
    ;

letUnit : definition | recursive;
suffix  : POSTFIX | DOT NAME | LBRACKET expressions RBRACKET;

// In `x, y \in S` the binder `x` has no domain of its own.
binders : binder (COMMA binder)*;
binder  : (NAME | LANGLE names RANGLE) (MEMBER expression)?;

reference : (NAME | SYMBOL) argumentList? selector*;
selector  : BANG ((NAME | SYMBOL) argumentList? | argumentList);
argumentList : LPAREN expressions RPAREN;

literal   : NUMBER | DECIMAL | DOT NUMBER | STRING;
junction  : (BULLET expression)+ LIST_END;
fairness  : FAIRNESS subscript LPAREN_ACTION expression RPAREN;
subscript : reference | bracketed;

bracketed
    : LPAREN expression RPAREN
    | LBRACE (expression (COLON binders | COMMA expressions)?)? RBRACE
    | LBRACE_FILTER binder COLON expression RBRACE
    | LANGLE expressions? (RANGLE | RANGLE_SUB subscript)
    | LBRACKET_FUNCTION binders MAPS_TO expression RBRACKET
    | LBRACKET_RECORD NAME (MAPS_TO expression (COMMA NAME MAPS_TO expression)* | COLON expression (COMMA NAME COLON expression)*) RBRACKET
    | LBRACKET expression (ARROW expression RBRACKET | EXCEPT update (COMMA update)* RBRACKET | RBRACKET_SUB subscript)
    ;

update   : BANG pathStep+ EQUALS expression;
pathStep : DOT NAME | LBRACKET expressions RBRACKET;

// Proofs. The steps are a flat list, whose levels src/tla/syntax/proof-levels.ts checks.

statement   : expression | assumeProve;
assumeProve : (ASSUME_LABEL DOUBLE_COLON)? ASSUME hypothesis (COMMA hypothesis)* PROVE expression;
hypothesis  : statement | NEW (CONSTANT | VARIABLE | LEVEL)? newName | (CONSTANT | VARIABLE | LEVEL) newName;
newName     : signature (MEMBER expression)?;

proof         : justification (step* qedStep)*;
justification : PROOF? (OBVIOUS | BY ONLY? citations)?;
qedStep       : QED_STEP QED justification;

step
    : STEP (useOrHide | instance | DEFINE? definition+ | HAVE expression | WITNESS expressions | TAKE binders | claim justification)
    ;

claim     : SUFFICES? statement | STEP_CASE expression | PICK binders COLON expression;
useOrHide : (USE ONLY? | HIDE) citations;
citations : facts? (DEF facts)?;
facts     : fact (COMMA fact)*;
fact      : MODULE NAME | expression;
