/**
 * Random well-typed models, as text only, for which real TLC is the oracle. They aim at what a reference checker of our
 * own would get wrong in the same way as the product: the order of strings and fields under CHOOSE, across modules and
 * the cfg; bags; and how VIEW, SYMMETRY, constraints and fairness combine.
 */
import { Random } from "../../../src/tla/values/random.js";

/** Some of these are also identifiers of the standard modules, or names that TLC itself knows. */
const WORDS = "ack commit Prepare west east idle Done read zeta alpha Head Seq e s B state name value key".split(" ");
const FIELDS = "kind from to term id val type seq mid ack west idle".split(" ");
const TYPES = ["int", "int", "bool", "str", "str", "proc", "strs", "procs", "rec", "recs", "seq", "bag", "fun", "fun"];
const STANDARD = ["Integers", "Sequences", "FiniteSets", "TLC", "Bags"];

export class Dice extends Random {
  pick = (items) => items[this.below(items.length)];
  chance = (percent) => this.below(100) < percent;
  times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
  /** Calls one of the makers, of which `false` ones are left out. */
  one = (...makers) => this.pick(makers.filter(Boolean))();
  shuffled = (items) =>
    items
      .map((item) => [this.below(1 << 20), item])
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item);
}

/** Expressions by type. `scope` lists the `[name, type]` that may be read. Each type has few values, so models are finite. */
class Expressions {
  constructor(dice, { words, fields, symmetric }) {
    Object.assign(this, { dice, words, fields, symmetric });
  }

  of(type, scope, depth = 2) {
    const names = scope.filter(([, it]) => it === type);
    if (names.length > 0 && this.dice.chance(depth > 0 ? 30 : 85)) return this.dice.pick(names)[0];
    return depth > 0 ? `(${this.compound(type, scope, depth - 1)})` : this.literal(type, scope);
  }

  literal(type, scope) {
    const { pick, one, shuffled, chance } = this.dice;
    const [number, text] = this.fields;
    const of = (inner) => this.of(inner, scope, 0);
    return {
      int: () => `${pick([0, 1, 2])}`,
      bool: () => pick(["TRUE", "FALSE"]),
      str: () => `"${pick(this.words)}"`,
      proc: () => (chance(50) || this.symmetric ? "Nobody" : "(CHOOSE q \\in P : TRUE)"),
      strs: () =>
        one(
          () => "Words",
          () => "{}",
          () => `{${of("str")}, ${of("str")}}`,
        ),
      procs: () => pick(["P", "{}"]),
      rec: () => `[${shuffled([`${number} |-> ${of("int")} % 2`, `${text} |-> ${of("str")}`]).join(", ")}]`,
      recs: () =>
        one(
          () => "{}",
          () => `{${of("rec")}}`,
        ),
      seq: () =>
        one(
          () => "<<>>",
          () => `<<${of("str")}>>`,
        ),
      bag: () =>
        one(
          () => "EmptyBag",
          () => `SetToBag({${of("str")}})`,
        ),
      fun: () => `[q \\in P |-> ${of("int")}]`,
    }[type]();
  }

  compound(type, scope, depth) {
    const { pick, one, shuffled, chance } = this.dice;
    const [number, text] = this.fields;
    const v = `v${depth}_${scope.length}`;
    const of = (inner) => this.of(inner, scope, depth);
    const under = (bound, inner) => this.of(inner, [...scope, [v, bound]], depth);
    const choose = (set, otherwise) =>
      `LET ${v}s == ${set} IN IF ${v}s = {} THEN ${otherwise} ELSE CHOOSE ${v} \\in ${v}s : TRUE`;
    const records = () => `[${shuffled([`${number} : 0..1`, `${text} : Words`]).join(", ")}]`;
    const setOperator = () => pick(["\\cup", "\\cap", "\\"]);
    if (chance(8)) return `IF ${of("bool")} THEN ${of(type)} ELSE ${of(type)}`;
    return {
      int: () =>
        one(
          () => `(${of("int")} ${pick(["+", "-", "*"])} ${of("int")} + 1) % 3`,
          () => `Cardinality(${of(pick(["strs", "procs", "recs"]))}) % 3`,
          () => `Len(${of("seq")})`,
          () => `${of("rec")}.${number}`,
          () => `CopiesIn(${of("str")}, ${of("bag")})`,
          () => `BagCardinality(${of("bag")}) % 3`,
          () => `At(${of("fun")}, ${of("proc")})`,
          () => `Rank(${of("str")})`,
        ),
      bool: () =>
        one(
          () => `${of("int")} ${pick(["<", "<=", "=", "#"])} ${of("int")}`,
          ...this.dice.times(3, () => () => {
            const [name, same] = scope.length > 0 ? pick(scope) : ["0", "int"];
            return `${name} ${pick(["=", "#", "#"])} ${of(same)}`;
          }),
          () => `${of("str")} ${pick(["\\in", "\\notin"])} ${of("strs")}`,
          () => `${of("proc")} \\notin ${of("procs")}`,
          () => `${of("bool")} ${pick(["\\/", "\\/", "/\\", "=>"])} ${of("bool")}`,
          () => `${pick(["\\A", "\\E"])} ${v} \\in ${of("strs")} : ${under("str", "bool")}`,
          () => `${pick(["\\A", "\\E"])} ${v} \\in P : ${under("proc", "bool")}`,
          () => `${pick(["", "~"])}BagIn(${of("str")}, ${of("bag")})`,
          () => `${of("bag")} \\sqsubseteq ${of("bag")}`,
        ),
      str: () =>
        one(
          () => choose(of("strs"), of("str")),
          () => `CHOOSE ${v} \\in Words : ${v} # ${of("str")}`,
          () => `CHOOSE ${v} \\in {${of("str")}, ${of("str")}} : TRUE`,
          () => `${of("rec")}.${text}`,
          () => `LET ${v} == ${of("seq")} IN IF ${v} = <<>> THEN ${of("str")} ELSE Head(${v})`,
          () => choose(`DOMAIN ${of("bag")}`, of("str")),
        ),
      proc: () => one(() => of("proc"), !this.symmetric && (() => choose(of("procs"), "Nobody"))),
      strs: () =>
        one(
          () => `${of("strs")} ${setOperator()} {${of("str")}}`,
          () => `{${v} \\in Words : ${under("str", "bool")}}`,
          () => `{${v}.${text} : ${v} \\in ${of("recs")}}`,
          () => `BagToSet(${of("bag")})`,
          () => `CHOOSE ${v} \\in SUBSET Words : Cardinality(${v}) >= ${of("int")}`,
        ),
      procs: () =>
        one(
          () => `(${of("procs")} ${setOperator()} {${of("proc")}}) \\cap P`,
          () => `{${v} \\in P : ${under("proc", "bool")}}`,
        ),
      rec: () =>
        one(
          () => `[${of("rec")} EXCEPT !.${number} = 1 - @]`,
          () => `[${of("rec")} EXCEPT !.${text} = ${of("str")}]`,
          () => `CHOOSE ${v} \\in {${of("rec")}, ${of("rec")}} : TRUE`,
          () => `CHOOSE ${v} \\in ${records()} : ${v} # ${of("rec")}`,
          () => choose(of("recs"), of("rec")),
        ),
      recs: () =>
        one(
          () => `LET ${v} == ${of("recs")} IN IF Cardinality(${v}) < 2 THEN ${v} \\cup {${of("rec")}} ELSE ${v}`,
          () => `{${v} \\in ${of("recs")} : ${under("rec", "bool")}}`,
        ),
      seq: () =>
        one(
          () => `LET ${v} == ${of("seq")} IN Append(IF Len(${v}) < 2 THEN ${v} ELSE Tail(${v}), ${of("str")})`,
          () => `SelectSeq(${of("seq")}, LAMBDA ${v} : ${under("str", "bool")})`,
          () => `CHOOSE ${v} \\in {${of("seq")}, ${of("seq")}} : TRUE`,
          () => `CHOOSE ${v} \\in [1..2 -> Words] : ${v}[1] # ${v}[2]`,
          // This one can fail.
          chance(15) && (() => `Tail(${of("seq")})`),
        ),
      bag: () =>
        one(
          () => `Capped(${of("bag")} (+) SetToBag({${of("str")}}))`,
          () => `${of("bag")} (-) SetToBag(${of("strs")})`,
          () => `Capped(BagUnion({${of("bag")}, ${of("bag")}}))`,
          () => `BagOfAll(LAMBDA ${v} : IF ${v} = ${of("str")} THEN ${of("str")} ELSE ${v}, ${of("bag")})`,
          () => `CHOOSE ${v} \\in {${of("bag")}, ${of("bag")}} : TRUE`,
          // A count of 0 makes a function that is no bag, which each operator treats in its own way.
          chance(10) && (() => `LET ${v} == ${of("bag")} IN [${v}e \\in DOMAIN ${v} |-> ${v}[${v}e] \\div 2]`),
        ),
      fun: () =>
        one(
          () => `LET ${v} == ${of("proc")} IN [${of("fun")} EXCEPT ![${v}] = (@ + 1) % 3]`,
          () => `[${v} \\in P |-> ${under("proc", "int")}]`,
          !this.symmetric && (() => `CHOOSE ${v} \\in {${of("fun")}, ${of("fun")}} : TRUE`),
        ),
    }[type]();
  }
}

/**
 * `files` has M.tla, M.cfg and the other modules, by name. With `hole`, the first action has the guard `Hole` or an
 * update by it, and `holes` is a holes.json for that.
 */
export function randomModel(seed, { hole = false } = {}) {
  const dice = new Dice(seed);
  const { pick, one, chance, times, shuffled } = dice;
  const hasLiveness = chance(35);
  // With both, TLC's verdict cannot be trusted, and ours differs on purpose.
  const symmetric = !hasLiveness && chance(35);
  const words = shuffled(WORDS).slice(0, 3);
  const make = new Expressions(dice, { words, fields: shuffled(FIELDS).slice(0, 2), symmetric });
  const variables = times(2 + dice.below(3), (i) => [pick(["x", "log", "box", "zed"]) + i, pick(TYPES)]);
  if (symmetric) variables[0][1] = pick(["fun", "procs", "proc"]);
  const names = variables.map(([name]) => name);
  const withProcess = [...variables, ["p", "proc"]];
  // TLC takes a constant formula apart in other ways, and mostly refuses it.
  const predicate = (scope = variables) => {
    const text = `(${make.compound("bool", scope, 1)})`;
    return names.some((name) => text.includes(name)) ? text : predicate(scope);
  };

  const hasHistory = chance(30);
  const declared = shuffled([...names, ...(hasHistory ? ["last"] : [])]);
  const choices = { int: "0..2", bool: "BOOLEAN", str: "Words", proc: "P", procs: "SUBSET P" };
  const update = ([name, type]) =>
    one(
      () => `UNCHANGED ${name}`,
      ...times(3, () => () => `${name}' = (${make.compound(type, withProcess, 1)})`),
      () => `\\E w \\in Words : ${name}' = (${make.compound(type, [...withProcess, ["w", "str"]], 1)})`,
      choices[type] && (() => `${name}' \\in ${choices[type]}`),
    );
  const holeType = chance(60) ? undefined : variables[0][1];
  // An action or a definition that is named as a string puts that string among the identifiers.
  const free = shuffled(words.filter((word) => !["Head", "Seq", "e", "s", "B"].includes(word)));
  const actions = times(2 + dice.below(2), (i) => (chance(30) && free.pop()) || `Act${i}`);
  const actionTexts = actions.map((name, i) => {
    const conjuncts = [...times(dice.below(2), () => predicate(withProcess)), ...variables.map(update)];
    if (hole && i === 0 && holeType) conjuncts.splice(-variables.length, 1, `${names[0]}' = Hole`);
    if (hole && i === 0 && !holeType) conjuncts.unshift("Hole");
    if (hasHistory) conjuncts.push(`last' = ${pick(["{p}", "{}", "last"])}`);
    if (chance(4)) conjuncts.push(`Assert(${predicate()} \\/ ${predicate()}, "odd")`);
    return `${name}(p) ==\n${conjuncts.map((it) => `  /\\ (${it})`).join("\n")}`;
  });
  const initial = variables.map(([name, type]) =>
    choices[type] && chance(25) ? `${name} \\in ${choices[type]}` : `${name} = ${make.of(type, [], 1)}`,
  );
  const fair = () => `${pick(["WF", "WF", "SF"])}_vars(${pick(actions)}(p))`;
  const condition = () =>
    one(
      () => `(\\A p \\in P : ${fair()})`,
      () => "WF_vars(Next)",
      () => `(\\E p \\in P : ${fair()})`,
    );
  const conditions = times(hasLiveness ? dice.below(3) : 0, () =>
    one(
      () => `(\\A p \\in P : ${fair()})`,
      () => "WF_vars(Next)",
    ),
  );
  const spec = ["Init", "[][Next]_vars", ...conditions].join(" /\\ ");
  const protocol = [
    `vars == <<${declared.join(", ")}>>`,
    `Init == ${[...initial, ...(hasHistory ? ["last = {}"] : [])].map((it) => `(${it})`).join(" /\\ ")}`,
    ...actionTexts,
    `Next == \\E p \\in P : ${actions.map((name) => `${name}(p)`).join(" \\/ ")}`,
    `Spec == ${spec}`,
  ];

  const some = (count) => times(count, () => predicate()).join(" \\/ ");
  const liveness = () =>
    one(
      () => `<>${predicate()}`,
      () => `[]<>${predicate()}`,
      () => `<>[](${some(2)})`,
      () => `${predicate()} ~> ${predicate()}`,
      () => `\\A p \\in P : ${predicate(withProcess)} ~> ${predicate(withProcess)}`,
      () => `${condition()} => []<>${predicate()}`,
    );
  // A view that hides more than history merges states that differ, so the count depends on the order of the search.
  const seen = hasLiveness || hole || chance(60) ? names : names.slice(1);
  const parts = [
    ["INVARIANT", "Inv", (hole || chance(40)) && some(hole ? 2 : 3)],
    ["PROPERTY", "Step", chance(12) && `[][${some(2)} \\/ UNCHANGED ${pick(names)}]_vars`],
    ["PROPERTY", "Live", hasLiveness && liveness()],
    ["CONSTRAINT", "Bound", chance(25) && some(2)],
    ["ACTION_CONSTRAINT", "Allowed", chance(12) && `${predicate()} \\/ ${predicate()}'`],
    ["VIEW", "Seen", chance(hasHistory ? 75 : 8) && `<<${seen.join(", ")}>>`],
    ["SYMMETRY", "Perms", symmetric && "Permutations(P)"],
  ].filter(([, , text]) => text);
  const claims = parts.map(([, name, text]) => `${name} == ${text}`);

  const wordSet = `{${shuffled(words)
    .map((word) => `"${word}"`)
    .join(", ")}}`;
  const wordsInCfg = chance(25);
  const decoy = () =>
    one(
      () =>
        `[${shuffled([...words.slice(1), ...make.fields.filter((it) => !words.includes(it))])
          .map((it) => `${it} |-> 0`)
          .join(", ")}]`,
      () =>
        `<<${shuffled([...words, ...make.fields])
          .map((it) => `"${it}"`)
          .join(", ")}>>`,
      () => "0",
    );
  const base = [
    `CONSTANTS P, Nobody${wordsInCfg ? ", Words" : ""}`,
    `Early == ${decoy()}`,
    ...(wordsInCfg ? [] : [`Words == ${wordSet}`]),
    "At(fn, who) == IF who \\in DOMAIN fn THEN fn[who] ELSE 0",
    "Capped(bg) == IF BagCardinality(bg) > 2 THEN EmptyBag ELSE bg",
    "Rank(wd) == LET fst == CHOOSE wa \\in Words : TRUE IN IF wd = fst THEN 0 ELSE IF wd = (CHOOSE wb \\in Words \\ {fst} : TRUE) THEN 1 ELSE 2",
  ];
  const standard = () => `EXTENDS ${shuffled(STANDARD).join(", ")}`;
  const declarations = [...(hole ? ["CONSTANT Hole"] : []), `VARIABLES ${declared.join(", ")}`];
  const late = `Late == ${decoy()}`;
  const modules = one(
    () => ({ M: [standard(), ...base, ...declarations, ...protocol, ...claims, late] }),
    () => ({ Base: [standard(), ...base], M: ["EXTENDS Base", ...declarations, ...protocol, ...claims, late] }),
    () => ({
      Base: [standard(), ...base, ...declarations, ...protocol],
      Side: [`Aside == ${decoy()}`],
      M: [`EXTENDS ${shuffled(["Base", "Side"]).join(", ")}`, late, ...claims],
    }),
    !hole &&
      (() => ({
        Base: [standard(), ...base],
        Inner: ["EXTENDS Base", ...declarations, ...protocol],
        M: [
          "EXTENDS Base",
          `VARIABLES ${shuffled(declared).join(", ")}`,
          late,
          "I == INSTANCE Inner",
          "Spec == I!Spec",
          "vars == I!vars",
          "Next == I!Next",
          ...actions.map((name) => `${name}(p) == I!${name}(p)`),
          ...claims,
        ],
      })),
  );
  const processes = shuffled(["n1", "n2", ...(chance(40) ? ["n3"] : [])]);
  const constants = [`P = {${processes.join(", ")}}`, "Nobody = Nobody", ...(wordsInCfg ? [`Words = ${wordSet}`] : [])];
  const cfg = [
    "SPECIFICATION Spec",
    `CONSTANTS ${shuffled(constants).join(" ")}`,
    `CHECK_DEADLOCK ${chance(20) ? "TRUE" : "FALSE"}`,
    ...parts.map(([keyword, name]) => `${keyword} ${name}`),
  ];
  const texts = Object.entries(modules).map(([name, lines]) => [
    `${name}.tla`,
    `---- MODULE ${name} ----\n${lines.join("\n")}\n====\n`,
  ]);
  const files = Object.fromEntries([...texts, ["M.cfg", `${cfg.join("\n")}\n`]]);
  if (!hole) return { files };
  // A term may read the history variable, which a VIEW hides.
  const readable = [...withProcess, ...(hasHistory ? [["last", "procs"]] : [])];
  const terms = times(6, () => make.compound(holeType ?? "bool", readable, 1));
  return { files, holes: { holes: { Hole: chance(25) ? {} : { grammar: { E: terms } } } } };
}
