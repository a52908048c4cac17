/** Specs of many forms, each with its verdict under an attacker. tools/checks/faults.ts has TLC check them too. */

const moduleOf = (name, body) => ({ file: `${name}.tla`, text: `---- MODULE ${name} ----\n${body}\n====\n` });

/** The options of a library call. */
export function inputsOf({ body, cfg, bases = "Naturals, Sequences", others = {}, ...options }) {
  return {
    spec: { ...moduleOf("M", `EXTENDS ${bases}\n${body}`), file: "the-spec.tla" },
    config: { text: cfg },
    modules: Object.entries(others).map(([name, text]) => moduleOf(name, text)),
    ...options,
  };
}

/** "ok", "deadlock", "invariant Inv", or the code of an error. A violation with no attacker is "alone". */
export function outcomeOf(result) {
  if (result.status === "error") return result.diagnostics[0].code;
  if (result.status !== "violated") return result.status;
  return result.attacker ? `${result.violation.kind} ${result.violation.name ?? ""}`.trim() : "alone";
}

/** Sends 1 and then 2 on the channel `at`, which is `start` in the variable c. */
export function link({ start = "<<>>", at = "" } = {}) {
  const put = (value) => `c' = ${at === "" ? value : `[c EXCEPT !${at} = ${value}]`}`;
  return `VARIABLES c, sent, got
vars == <<c, sent, got>>
Init == c = ${start} /\\ sent = 0 /\\ got = <<>>
Send == sent < 2 /\\ sent' = sent + 1 /\\ ${put(`Append(c${at}, sent + 1)`)} /\\ UNCHANGED got
Take == c${at} # <<>> /\\ Len(got) < 3 /\\ got' = Append(got, Head(c${at})) /\\ ${put(`Tail(c${at})`)} /\\ UNCHANGED sent
Next == Send \\/ Take
Spec == Init /\\ [][Next]_vars /\\ WF_vars(Send) /\\ WF_vars(Take)
InOrder == \\A i \\in DOMAIN got : got[i] = i
Arrives == <>(got # <<>>)`;
}

export const QUIET = "CHECK_DEADLOCK FALSE";
export const SAFE = `INIT Init NEXT Next INVARIANT InOrder ${QUIET}`;
export const live = (spec = "Spec") => `SPECIFICATION ${spec} PROPERTY Arrives ${QUIET}`;
const ALL = ["drop", "replay", "reorder"];
const DROP = { channels: ["c"], faults: ["drop"] };
const LINK = `EXTENDS Naturals, Sequences\n${link()}`;
const STATE = "VARIABLES c, sent, got\n";

/** Every node sends itself one message. */
export const NODES = `CONSTANT Node
VARIABLES c, stage
Init == c = [n \\in Node |-> <<>>] /\\ stage = [n \\in Node |-> 0]
Send(n) == stage[n] = 0 /\\ c' = [c EXCEPT ![n] = Append(@, n)] /\\ stage' = [stage EXCEPT ![n] = 1]
Take(n) == c[n] # <<>> /\\ stage[n] < 3 /\\ c' = [c EXCEPT ![n] = Tail(@)] /\\ stage' = [stage EXCEPT ![n] = @ + 1]
Next == \\E n \\in Node : Send(n) \\/ Take(n)
Spec == Init /\\ [][Next]_<<c, stage>> /\\ \\A n \\in Node : WF_<<c, stage>>(Send(n) \\/ Take(n))
Once == \\A n \\in Node : stage[n] < 3
Typed == \\A n \\in Node : \\A i \\in DOMAIN c[n] : c[n][i] = n
Arrives == \\A n \\in Node : <>(stage[n] > 1)`;
const nodes = (rest) => ({
  bases: "Naturals, Sequences, TLC",
  body: `${NODES}\nSwaps == Permutations(Node)`,
  cfg: `SPECIFICATION Spec CONSTANT Node = {n1, n2} ${QUIET} ${rest}`,
});

const POOL = `VARIABLES c, sent, taken
Init == c = {} /\\ sent = FALSE /\\ taken = 0
Next == \\/ ~sent /\\ sent' = TRUE /\\ c' = {"x", "y"} /\\ UNCHANGED taken
        \\/ \\E m \\in c : taken < 3 /\\ c' = c \\ {m} /\\ taken' = taken + 1 /\\ UNCHANGED sent
Spec == Init /\\ [][Next]_<<c, sent, taken>> /\\ WF_<<c, sent, taken>>(Next)
Once == taken < 3
Arrives == <>(taken > 0)`;

/** The second message needs room, which replays of the first can take away again and again. */
export const FLOODED = `VARIABLES c, sent
vars == <<c, sent>>
Init == c = <<>> /\\ sent = 0
Send == sent < 2 /\\ Len(c) < 1 /\\ c' = Append(c, sent) /\\ sent' = sent + 1
Take == c # <<>> /\\ c' = Tail(c) /\\ UNCHANGED sent
Spec == Init /\\ [][Send \\/ Take]_vars /\\ WF_vars(Send) /\\ WF_vars(Take)
Strong == Spec /\\ SF_vars(Send)
Arrives == <>(sent = 2)`;

/** The protocol itself disables Finish again and again, for as long as it is fed. */
const FLICKERING = `VARIABLES c, lit, done
vars == <<c, lit, done>>
Init == c = <<1>> /\\ lit = FALSE /\\ done = FALSE
Take == c # <<>> /\\ c' = Tail(c) /\\ lit' = FALSE /\\ UNCHANGED done
Light == lit' = TRUE /\\ UNCHANGED <<c, done>>
Finish == lit /\\ done' = TRUE /\\ UNCHANGED <<c, lit>>
Spec == Init /\\ [][Take \\/ Light \\/ Finish]_vars /\\ WF_vars(Light) /\\ WF_vars(Finish)
Arrives == <>done`;

/** It takes one message for ever, unless it gets one too many. A further replay would be all that could happen. */
const JAMMED = `VARIABLES c, taken
Init == c = <<1>> /\\ taken = 0
Next == \\/ c # <<>> /\\ taken < 2 /\\ c' = Tail(c) /\\ taken' = taken + 1
        \\/ taken = 1 /\\ UNCHANGED <<c, taken>>`;

/** It gives up when nothing else can happen. */
const IMPATIENT = `${link()}
Late == ~ENABLED Next /\\ Len(got) < 2 /\\ got' = <<9, 9>> /\\ UNCHANGED <<c, sent>>
Timed == Next \\/ Late
Patient == got # <<9, 9>>`;

const PLUSCAL = `(* --fair algorithm Once { variables c = <<>>, got = 0; { send: c := Append(c, 1); take: await c # <<>>; got := Head(c) } } *)
\\* BEGIN TRANSLATION
VARIABLES c, got, pc
vars == << c, got, pc >>
Init == c = <<>> /\\ got = 0 /\\ pc = "send"
send == pc = "send" /\\ c' = Append(c, 1) /\\ pc' = "take" /\\ got' = got
take == pc = "take" /\\ c # <<>> /\\ got' = Head(c) /\\ pc' = "Done" /\\ c' = c
Terminating == pc = "Done" /\\ UNCHANGED vars
Next == send \\/ take \\/ Terminating
Spec == Init /\\ [][Next]_vars /\\ WF_vars(Next)
Termination == <>(pc = "Done")
\\* END TRANSLATION`;

export const FORMS = [
  ["PlusCal, which a drop blocks", { body: PLUSCAL, cfg: "SPECIFICATION Spec", ...DROP }, "deadlock"],
  [
    "PlusCal, whose end is no deadlock",
    { body: PLUSCAL, cfg: "SPECIFICATION Spec PROPERTY Termination", channels: ["c"], faults: ["replay"] },
    "ok",
  ],
  ["INIT and NEXT", { body: link(), cfg: SAFE, ...DROP }, "invariant InOrder"],
  ["fairness, which one drop does not get round", { body: link(), cfg: live(), ...DROP }, "ok"],
  ["fairness, and enough drops", { body: link(), cfg: live(), ...DROP, limit: 2 }, "property Arrives"],
  [
    "a spec that fails alone",
    { body: `${link()}\nLazy == Init /\\ [][Next]_vars`, cfg: live("Lazy"), ...DROP },
    "alone",
  ],
  [
    "no fairness but Tofu's",
    { body: link(), cfg: `INIT Init NEXT Next PROPERTY Arrives ${QUIET}`, ...DROP, asTofu: true },
    "ok",
  ],
  ["a reorder that must go on", { body: link(), cfg: live(), channels: ["c"], faults: ["reorder"], limit: 1 }, "ok"],
  ["all faults at once", { body: link(), cfg: live(), channels: ["c"], faults: ALL, limit: 1 }, "ok"],
  [
    "a formula behind definitions with parameters",
    {
      body: `${link()}
Fair(k) == WF_c(IF k = 1 THEN Send ELSE Take)
Make(I, N) == I /\\ [][N]_vars /\\ \\A k \\in {1, 2} : Fair(k)
Built == LET both == Send \\/ Take IN Make(Init, both)`,
      cfg: live("Built"),
      channels: ["c"],
      faults: ["drop", "replay"],
    },
    "ok",
  ],
  [
    "actions that are written into the formula",
    {
      body: `VARIABLES c, r
Spec == /\\ c = <<>> /\\ r \\in [n : {0}, seen : {{}}]
        /\\ [][\\/ \\E <<m, w>> \\in {x \\in 1..2 : x > r.n} \\X {"a"} : c = <<>> /\\ c' = <<m>> /\\ r' = [r EXCEPT !.n = @ + 1]
              \\/ /\\ Len(SelectSeq(c, LAMBDA m : m > 0)) > 0 /\\ c' = Tail(c)
                 /\\ r' = [n |-> r.n, seen |-> r.seen \\cup {CASE m = 1 -> 1 [] OTHER -> 2 : m \\in {[i \\in {1} |-> c[i]][1]}}]]_<<c, r>>
Few == r.n <= (CHOOSE n \\in 0..2 : n > 1)`,
      cfg: `SPECIFICATION Spec INVARIANT Few ${QUIET}`,
      channels: ["c"],
      faults: ALL,
    },
    "ok",
  ],
  [
    "a named instance",
    {
      body: "VARIABLES q, n, out\nL == INSTANCE Link WITH c <- q, sent <- n, got <- out\nSpec == L!Spec\nArrives == L!Arrives",
      others: { Link: LINK },
      cfg: live(),
      channels: ["q"],
      faults: ["drop", "replay"],
    },
    "ok",
  ],
  [
    "an instance with a parameter, and LOCAL definitions",
    {
      body: `${STATE}L(k) == INSTANCE Link WITH K <- k\nSpec == L(2)!Whole\nArrives == L(2)!Arrives`,
      others: {
        Link: `${LINK}\nCONSTANT K\nLOCAL Step == sent <= K /\\ Next\nWhole == Init /\\ [][Step]_vars /\\ WF_vars(Step)`,
      },
      cfg: live(),
      ...DROP,
    },
    "ok",
  ],
  [
    "overrides",
    {
      body: `CONSTANT Low\n${link()}\nOnlySend == sent > Low /\\ Send\nHigh == sent = 0 /\\ c = <<>> /\\ got = <<>>`,
      cfg: `SPECIFICATION Spec CONSTANTS Next <- OnlySend Init <- High Low = -1 INVARIANT InOrder ${QUIET}`,
      ...DROP,
    },
    "ok",
  ],
  [
    "names that the attacker would take",
    {
      bases: "TLC",
      body: `S == INSTANCE Sequences
Len == 0  Head(x) == x  a + b == a  Cardinality == 0  m == 0  i == 0  Attack == 0  MAttacked == 0  Drop_c == 0
VARIABLES c, stopped, copies_c
Init == c = <<1, 2>> /\\ stopped = <<>> /\\ copies_c = 0
Next == c # <<>> /\\ c' = S!Tail(c) /\\ stopped' = <<S!Head(c)>> /\\ UNCHANGED copies_c
InOrder == stopped # <<3>>`,
      cfg: SAFE,
      channels: ["c"],
      faults: ALL,
    },
    "ok",
  ],
  ...[
    ["a field", "[up |-> <<>>, load |-> 0]", ".up", "c.up"],
    ["a string index", '[p \\in {"a", "B b"} |-> <<>>]', '["B b"]', 'c [ "B b" ] \\* a comment'],
    ["a record of channels", "[up |-> <<>>, down |-> {}]", ".up", "c"],
    ["a function on 1..n", "[p \\in 1..2 |-> <<>>]", "[2]", "c"],
    ["a function of functions", '[p \\in 0..1 |-> [q \\in {"a"} |-> <<>>]]', '[0]["a"]', "c"],
    ["a function of pairs", "[p \\in 1..2, q \\in 1..2 |-> <<>>]", "[1, 2]", "c[1, 2]"],
    ["a function built of parts", "[p \\in 1..2 |-> [q |-> <<>>, n |-> 0]]", "[2].q", "[p \\in 1..2 |-> c[p].q]"],
  ].map(([title, start, at, channel]) => [
    title,
    { body: link({ start, at }), cfg: SAFE, channels: [channel], faults: ["replay"] },
    "invariant InOrder",
  ]),
  [
    "a channel that is left alone",
    { body: link({ start: "[up |-> <<>>, down |-> <<>>]", at: ".up" }), cfg: SAFE, channels: ["c.down"], faults: ALL },
    "ok",
  ],
  [
    "a function of channels that starts empty",
    {
      bases: "Naturals, Sequences, TLC",
      body: `VARIABLES c, taken
Init == c = <<>> /\\ taken = 0
Next == \\/ DOMAIN c = {} /\\ c' = ("a" :> <<1>>) /\\ UNCHANGED taken
        \\/ \\E k \\in DOMAIN c : c[k] # <<>> /\\ c' = [c EXCEPT ![k] = Tail(@)] /\\ taken' = taken + 1
InOrder == taken < 2`,
      cfg: SAFE,
      channels: ["c"],
      faults: ["replay"],
    },
    "invariant InOrder",
  ],
  [
    "a sequence of sequences",
    {
      body: `VARIABLES c, got
Init == c = <<<<1, 2>>, <<3, 4>>>> /\\ got = <<0, 0>>
Next == c # <<>> /\\ got' = Head(c) /\\ c' = Tail(c)
InOrder == Len(got) = 2`,
      cfg: SAFE,
      channels: ["c"],
      faults: ALL,
    },
    "ok",
  ],
  ["a model value as index", { ...nodes("INVARIANT Once"), channels: ["c[n2]"], faults: ["replay"] }, "invariant Once"],
  ["SYMMETRY, kept", { ...nodes("INVARIANT Typed SYMMETRY Swaps"), channels: ["c"], faults: ALL, limit: 1 }, "ok"],
  ["SYMMETRY, dropped", { ...nodes("INVARIANT Typed SYMMETRY Swaps"), channels: ["c[n1]"], faults: ALL }, "ok"],
  ["fairness for each node", { ...nodes("PROPERTY Arrives"), channels: ["c"], faults: ["replay"] }, "ok"],
  [
    "a VIEW, which must not hide what the attacker knows",
    {
      body: `${link()}\nSeen == vars`,
      cfg: `${SAFE} VIEW Seen`,
      channels: ["c"],
      faults: ["replay"],
    },
    "invariant InOrder",
  ],
  [
    "a CONSTRAINT, which bounds the attacker too",
    { body: `${link()}\nShort == got = <<>>`, cfg: `${SAFE} CONSTRAINT Short`, channels: ["c"], faults: ["replay"] },
    "ok",
  ],
  [
    "an ACTION_CONSTRAINT, which does not",
    { body: `${link()}\nMoves == sent' # sent \\/ got' # got`, cfg: `${SAFE} ACTION_CONSTRAINT Moves`, ...DROP },
    "invariant InOrder",
  ],
  ...[
    ["the channel", "vars", "property Own"],
    ["other variables", "<<sent, got>>", "ok"],
  ].map(([title, subscript, expected]) => [
    `an action property on ${title}`,
    { body: `${link()}\nOwn == [][Next]_${subscript}`, cfg: `SPECIFICATION Spec PROPERTY Own ${QUIET}`, ...DROP },
    expected,
  ]),
  ["a set, and one drop", { body: POOL, cfg: live(), ...DROP }, "ok"],
  ["a set, and two drops", { body: POOL, cfg: live(), ...DROP, limit: 2 }, "property Arrives"],
  [
    "a set, and a replay",
    { body: POOL, cfg: `SPECIFICATION Spec INVARIANT Once ${QUIET}`, channels: ["c"], faults: ["replay"] },
    "invariant Once",
  ],
  [
    "a flood, which strong fairness outlasts",
    { body: FLOODED, cfg: live("Strong"), channels: ["c"], faults: ["replay"] },
    "ok",
  ],
  [
    "a flood, against which Tofu has no such fairness",
    { body: FLOODED, cfg: live("Strong"), channels: ["c"], faults: ["replay"], asTofu: true },
    "property Arrives",
  ],
  [
    "weak fairness, which stays weak under replay",
    { body: FLICKERING, cfg: live(), channels: ["c"], faults: ["replay"] },
    "property Arrives",
  ],
  [
    "a deadlock in which the attacker could go on",
    { body: JAMMED, cfg: "INIT Init NEXT Next", channels: ["c"], faults: ["replay"] },
    "deadlock",
  ],
  [
    "no deadlock while messages are held",
    { body: JAMMED, cfg: "INIT Init NEXT Next", channels: ["c"], faults: ["reorder"], limit: 1 },
    "ok",
  ],
  [
    "a timeout, which waits for a reorder",
    {
      body: IMPATIENT,
      cfg: `INIT Init NEXT Timed INVARIANT Patient ${QUIET}`,
      channels: ["c"],
      faults: ["reorder"],
      asTofu: true,
    },
    "ok",
  ],
];
