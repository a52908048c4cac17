/**
 * TLC's order of strings, field names and model values, which decides what CHOOSE picks. TLC numbers a text when it
 * first meets it, in whatever role, so `"Commit"` comes early if an action is named Commit. It meets:
 *
 * 1. the values of the cfg;
 * 2. the words and symbols of the language;
 * 3. the tokens of each module, the root first, and the standard modules too;
 * 4. the contents of string literals, of imported modules first;
 * 5. what evaluation makes.
 *
 * A thread has one order, that of the first spec that it resolves. Another cfg, an edited text or another root module
 * can have another: `hasOrderInForce` tells, and `pinningLine` keeps the order under a module that wraps the spec.
 */
import { cached } from "../cached.js";
import { textOf } from "../source.js";
import type * as ast from "../syntax/ast.js";
import type { Config } from "../syntax/config/config.js";
import { unquoteString } from "../syntax/literals.js";
import { childrenOf, expressionsIn, nodesOf, unitsOf } from "../syntax/tree.js";
import { rankName } from "../values/names.js";
import { importsOf, type Modules } from "./modules.js";

/** The constant that `pinningLine` assigns. No spec declares it, and TLC reads such a value and ignores it. */
export const PINNING_CONSTANT = "ScytheNameOrder";

/** What the order needs to know of a module. */
interface Outline {
  readonly extended: readonly string[];
  readonly instantiated: readonly string[];
  readonly tokens: readonly string[];
  readonly strings: readonly string[];
}

const split = (words: string) => words.match(/\S+/g) ?? [];

/** Without those that have a backslash or are not ASCII, which hardly anyone uses as a string. */
const LANGUAGE = split(`STRING FALSE TRUE BOOLEAN = /= . ' => SUBSET UNION DOMAIN ~> [] <> ENABLED UNCHANGED [ ^ / * - +
  < > ... .. | || && & ?? %% % ## ++ -- ** // ^^ @@ !! |- |= -| =| <: :> := ::= ~ <=> # <= =< >= @`);

function standard(extended: string, instantiated: string, words: string, ...strings: string[]): Outline {
  return { extended: split(extended), instantiated: split(instantiated), tokens: split(words), strings };
}

/** TLC's own modules, with their words in order. The names of their parameters count: `"b"` comes before `"c"`. */
const STANDARD = new Map(
  Object.entries({
    Naturals: standard("", "", "Nat a b CHOOSE n"),
    Integers: standard("Naturals", "", "EXTENDS Naturals Int a 0"),
    Reals: standard("Integers", "", "EXTENDS Integers Real a b CHOOSE m Infinity i r"),
    RealTime: standard(
      "Reals",
      "",
      "EXTENDS Reals VARIABLE now RTBound A v D E LET TNext t IF THEN 0 ELSE Timer MaxTime MinTime IN RTnow NowNext r Real",
    ),
    Sequences: standard(
      "",
      "Naturals",
      "LOCAL INSTANCE Naturals Seq S 1 n Nat Len s CHOOSE t i IF THEN ELSE Append e Head Tail CASE SubSeq m SelectSeq Test _ LET F 0 IN",
    ),
    FiniteSets: standard(
      "",
      "Naturals Sequences",
      "LOCAL INSTANCE Naturals Sequences IsFiniteSet S seq Seq s n 1 Len Cardinality LET CS T IF THEN 0 ELSE CHOOSE x IN",
    ),
    Bags: standard(
      "TLC",
      "Naturals",
      `EXTENDS TLC LOCAL INSTANCE Naturals IsABag B n Nat 0 BagToSet SetToBag S e 1 BagIn EmptyBag B1 B2 IF THEN ELSE LET
      IN d Sum f DSum elt CHOOSE BagUnion SubBag RemoveFromDom x y Combine BagSet i Biggest Range r s RSB BB BagOfAll F _
      BagCardinality CopiesIn`,
    ),
    TLC: standard(
      "",
      "Naturals Sequences FiniteSets",
      `LOCAL INSTANCE Naturals Sequences FiniteSets Print out val PrintT Assert IF THEN ELSE CHOOSE v JavaTime n Nat TLCGet
      i TLCSet d e x f g Permutations S w SortSeq s Op _ LET Perm p 1 Len j IN RandomElement Any ToString a b TLCEval`,
    ),
    TLCExt: standard(
      "",
      "TLC Integers",
      `LOCAL INSTANCE TLC Integers AssertEq a b IF THEN PrintT ELSE AssertError err exp LET FailsEval e CHOOSE TLCError s
      IN Assert TLCGetOrDefault key defaultVal n TLCGetAndSet Op _ val oldVal v TLCSet Trace CounterExample ToTrace CE
      TLCModelValue str ToString TLCDefer expression TLCNoOp PickSuccessor bool TLCCache closure TLCFP var i Int
      TLCEvalDefinition definitionName`,
    ),
    Json: standard(
      "",
      "Sequences FiniteSets TLC",
      `LOCAL INSTANCE Sequences FiniteSets TLC IsSequence F D ToJsonKeyValue d ToString RECURSIVE ToJsonObjectString _ LET
      CHOOSE IN IF THEN ELSE ToJsonArrayString ToJsonString IsFiniteSet ToJson value ToJsonArray ToJsonObject
      JsonSerialize absoluteFilename JsonDeserialize val ndJsonSerialize ndJsonDeserialize`,
    ),
    Randomization: standard(
      "",
      "Naturals FiniteSets",
      "LOCAL INSTANCE Naturals FiniteSets RandomSubset k S CHOOSE T Cardinality RandomSetOfSubsets n TestRandomSetOfSubsets i 1 5",
    ),
    Toolbox: standard(
      "",
      "Naturals FiniteSets TLC",
      "LOCAL INSTANCE Naturals FiniteSets TLC _TETrace CHOOSE f Nat 0 _TETraceLength Cardinality _TEPosition IF TLCGet THEN ELSE 1",
      "level",
    ),
  }),
);

/** Every text that TLC has met when it starts to evaluate, in its order. */
export function nameOrder(modules: Modules, config: Config): string[] {
  const outline = (name: string) => {
    const own = modules.byName.get(name);
    return own ? outlineOf(own) : (STANDARD.get(name) ?? standard("", "", ""));
  };
  const root = modules.root.name.name;
  return [
    ...new Set([
      ...namesInValues(config),
      ...LANGUAGE,
      ...parsingOrder(root, outline).flatMap((name) => outline(name).tokens),
      ...importsFirst(root, outline).flatMap((name) => outline(name).strings),
    ]),
  ];
}

/** Makes it the order of this thread, for the names that have no place yet. */
export function adoptOrder(modules: Modules, config: Config): void {
  for (const name of nameOrder(modules, config)) rankName(name);
}

/**
 * Whether a check of these modules with this cfg, in this thread, orders values as TLC does. If it does not, and the
 * model can see the order, check it in a new thread. `among` narrows the question to the names that a CHOOSE compares.
 */
export function hasOrderInForce(modules: Modules, config: Config, among = valueNames(modules, config)): boolean {
  const ranks = nameOrder(modules, config)
    .filter((name) => among.has(name))
    .map(rankName);
  return ranks.every((rank, i) => i === 0 || ranks[i - 1] < rank);
}

/**
 * A line to put first in a cfg, so that the values of a spec keep their order whatever module becomes the root. It
 * leaves out the strings with an escape, as a cfg has no way to write those.
 */
export function pinningLine(modules: Modules, config: Config): string {
  const values = valueNames(modules, config);
  const names = nameOrder(modules, config).filter((name) => values.has(name) && !/["\\\t\n\f\r]/.test(name));
  return `CONSTANT ${PINNING_CONSTANT} = {${names.map((name) => `"${name}"`).join(", ")}}`;
}

/** The strings, field names and model values that the modules and the cfg write, and the numerals if ToString is used. */
export function valueNames(modules: Modules, config: Config): ReadonlySet<string> {
  const all = [...modules.byName.values()];
  const tokens = all.flatMap((module) => outlineOf(module).tokens);
  return new Set([
    ...namesInValues(config),
    ...all.flatMap((module) => unitsOf(module).flatMap(expressionsIn).flatMap(nodesOf).flatMap(stringsAt)),
    ...(tokens.includes("ToString") ? tokens.filter((token) => /^\d+$/.test(token)) : []),
  ]);
}

/** The strings and field names that a node has itself. */
function stringsAt(node: ast.Expr): string[] {
  if (node.kind === "string") return [node.value];
  if (node.kind === "field") return [node.field.name];
  if ("fields" in node) return node.fields.map(({ name }) => name.name);
  const steps = node.kind === "except" ? node.updates.flatMap(({ path }) => path) : [];
  return steps.flatMap((step) => ("field" in step ? step.field.name : []));
}

function namesInValues({ assignments }: Config): string[] {
  const values = assignments.flatMap((it) => (it.kind === "value" ? [...it.args, it.value] : []));
  return values.flatMap(inOrderOfAnalysis).flatMap((node) => {
    return node.kind === "name" && node.name !== "TRUE" && node.name !== "FALSE" ? node.name : stringsAt(node);
  });
}

const outlineOf = cached((module: ast.Module): Outline => {
  const { extended, instantiated } = importsOf(module);
  const texts = module.tokens.map(textOf);
  // The tree has no proofs, so their strings come from the tokens, and its own strings only change places.
  const inTree = unitsOf(module)
    .flatMap(expressionsIn)
    .flatMap(inOrderOfAnalysis)
    .filter((node) => node.kind === "string");
  const starts = new Set(inTree.map(({ span }) => span.start));
  let next = 0;
  return {
    extended: extended.map(({ name }) => name),
    instantiated: instantiated.map(({ name }) => name),
    tokens: [...new Set(texts)],
    strings: texts.flatMap((text, i) => {
      if (text[0] !== '"') return [];
      return starts.has(module.tokens[i].start) ? inTree[next++].value : unquoteString(text);
    }),
  };
});

/** The nodes in the order of the text, but for `{e : x \in S}`, of which SANY analyses S first. */
function inOrderOfAnalysis(expr: ast.Expr): ast.Expr[] {
  const nodes: ast.Expr[] = [];
  const pending = [expr];
  for (let node = pending.pop(); node; node = pending.pop()) {
    nodes.push(node);
    const children = childrenOf(node);
    if (node.kind === "map") children.push(children.shift() as ast.Expr);
    for (const child of children.reverse()) pending.push(child);
  }
  return nodes;
}

/** SANY reads all that the known modules extend before it reads the next module that one of them instantiates. */
function parsingOrder(root: string, outline: (name: string) => Outline): string[] {
  const parsed = new Set([root]);
  const [extensionsRead, instancesRead] = [new Set<string>(), new Set<string>()];
  const readExtended = (name: string): void => {
    if (extensionsRead.has(name)) return;
    extensionsRead.add(name);
    const { extended } = outline(name);
    for (const base of extended) parsed.add(base);
    extended.forEach(readExtended);
  };
  const readInstantiated = (name: string): void => {
    if (instancesRead.has(name)) return;
    instancesRead.add(name);
    const { extended, instantiated } = outline(name);
    for (const other of instantiated) {
      parsed.add(other);
      readExtended(other);
    }
    [...extended, ...instantiated].forEach(readInstantiated);
  };
  readExtended(root);
  readInstantiated(root);
  return [...parsed];
}

function importsFirst(name: string, outline: (name: string) => Outline, seen = new Set<string>()): string[] {
  if (seen.has(name)) return [];
  seen.add(name);
  const { extended, instantiated } = outline(name);
  return [...[...extended, ...instantiated].flatMap((other) => importsFirst(other, outline, seen)), name];
}
