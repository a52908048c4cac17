/**
 * Resolves the units of modules. A module is resolved afresh for each INSTANCE of it, with its declared names meaning
 * what is substituted for them, so nothing after this knows of instances.
 */
import { InputError } from "../diagnostic.js";
import type { Span } from "../source.js";
import type * as ast from "../syntax/ast.js";
import { resolveBinding, resolveExpression } from "./expressions.js";
import type { Definition, Expr, Local, Variable } from "./ir.js";
import type { Modules } from "./modules.js";
import { argumentFor, newLocal, placeholderParams, resolveArgument } from "./names.js";
import { type Entry, type Interceptor, type Meaning, type ModuleContext, Scope } from "./scope.js";
import { proofLibrary, STANDARD_MODULES } from "./standard.js";

/** The most times that modules are resolved, since nested instances multiply. */
const MAX_INSTANTIATIONS = 20_000;

export interface Assumption {
  readonly name?: string;
  readonly body: Expr;
}

/** The root with what it extends, or an instantiated module with what that extends. */
interface Instantiation {
  readonly substitute?: (declared: ast.Signature) => Expr;
  readonly substituted: Variable[];
  /** The variables that are substituted for a variable as they are. */
  readonly renamed: Set<Variable>;
  readonly resolved: Map<ast.Module | ModuleContext, ModuleContext>;
}

function instantiationBy(substitute?: Instantiation["substitute"]): Instantiation {
  return { substitute, substituted: [], renamed: new Set(), resolved: new Map() };
}

/** Where the units of a module or a LET put their names. */
interface Block {
  scope(): Scope;
  add(name: string, entry: Entry): void;
  /** Announced by RECURSIVE and not yet defined. */
  readonly announced: Map<string, Definition>;
}

type DefiningUnit = Extract<ast.Unit, { kind: "definition" | "functionDefinition" }>;

export class Linker {
  readonly variables: Variable[] = [];
  readonly substituted: Variable[] = [];
  readonly constants: Definition[] = [];
  /** The copies of definitions that instances export; see `Entry.copied`. */
  readonly copies: { readonly original: Definition; readonly copy: Definition }[] = [];
  readonly assumptions: Assumption[] = [];
  /** Every resolution of every module, standard ones included. */
  readonly contexts: { readonly name: string; readonly context: ModuleContext }[] = [];
  private readonly standard = new Map<string, ModuleContext>();
  private readonly nested = new Map<string, { module: ast.Module; outer: Scope }>();

  /** `overridden` has the names that the cfg assigns. */
  constructor(
    private readonly modules: Modules,
    private readonly overridden: ReadonlySet<string>,
    private readonly intercept?: Interceptor,
  ) {}

  resolveRoot(): Scope {
    const context = this.resolveModule(this.modules.root, instantiationBy());
    for (const [i, variable] of this.substituted.entries()) variable.index = this.variables.length + i;
    return new Scope(context);
  }

  standardModule(name: string): ModuleContext | undefined {
    const standard = STANDARD_MODULES.get(name) ?? (this.modules.byName.has(name) ? undefined : proofLibrary(name));
    if (standard === undefined) return undefined;
    const known = this.standard.get(name);
    if (known !== undefined) return known;
    const context = this.newContext(name);
    this.standard.set(name, context);
    context.incomplete = standard.forProofs === true;
    const block = moduleBlock(context);
    for (const base of standard.extends) importAll(this.standardModule(base) as ModuleContext, block, () => true);
    const span: Span = { source: { file: `${name}.tla`, text: "" }, start: 0, end: 0 };
    for (const [symbol, arities] of Object.entries(standard.operators)) {
      const params = arities.map((arity, i) => newLocal({ name: `p${i + 1}`, span }, arity));
      const body: Expr = { kind: "builtin", name: symbol, args: params.map(argumentFor), span };
      const kind = this.overridden.has(symbol) ? "definition" : "builtin";
      block.add(symbol, { meaning: { kind, definition: { name: symbol, params, body, span } } });
    }
    return context;
  }

  private newContext(name: string, substituted: readonly Variable[] = [], outer?: Scope): ModuleContext {
    const resolveLet = this.resolveLet.bind(this);
    const context = {
      entries: new Map(),
      outer,
      intercept: this.intercept,
      substituted,
      incomplete: false,
      resolveLet,
    };
    this.contexts.push({ name, context });
    return context;
  }

  private import({ name, span }: ast.Name, instantiation: Instantiation): ModuleContext {
    if (this.contexts.length > MAX_INSTANTIATIONS) {
      throw new InputError(
        "too-many-instances",
        `The spec is over the limit of ${MAX_INSTANTIATIONS} instances.`,
        span,
      );
    }
    const nested = this.nested.get(name);
    if (nested !== undefined) return this.resolveModule(nested.module, instantiation, nested.outer);
    const standard = this.standardModule(name);
    if (standard !== undefined) return this.withVariables(standard, { name, span }, instantiation);
    const module = this.modules.byName.get(name);
    if (module === undefined) throw new InputError("module-not-found", `The module ${name} is not defined yet.`, span);
    return this.resolveModule(module, instantiation);
  }

  /** A standard module's operators are shared, but each instantiation has its own variables. */
  private withVariables(standard: ModuleContext, { name, span }: ast.Name, within: Instantiation): ModuleContext {
    const variables = STANDARD_MODULES.get(name)?.variables;
    if (variables === undefined) return standard;
    const known = within.resolved.get(standard);
    if (known !== undefined) return known;
    const context = this.newContext(name);
    const block = moduleBlock(context);
    importAll(standard, block, () => true);
    const signatures = variables.map((variable) => ({ name: variable, arity: 0, span }));
    this.declare("variables", signatures, block, within);
    within.resolved.set(standard, context);
    return context;
  }

  private resolveModule(module: ast.Module, instantiation: Instantiation, outer?: Scope): ModuleContext {
    const known = instantiation.resolved.get(module);
    if (known !== undefined) return known;
    const context = this.newContext(module.name.name, instantiation.substituted, outer);
    context.incomplete = outer?.module.incomplete ?? false;
    const block = moduleBlock(context);
    for (const name of module.extends) {
      const base = this.import(name, instantiation);
      context.incomplete ||= base.incomplete;
      importAll(base, block, (entry) => !entry.local);
    }
    for (const unit of module.units) {
      if (unit.kind === "constants" || unit.kind === "variables")
        this.declare(unit.kind, unit.names, block, instantiation);
      else if (unit.kind === "assumption" || unit.kind === "theorem") this.state(unit, block, instantiation);
      else if (unit.kind === "module")
        this.nested.set(unit.module.name.name, { module: unit.module, outer: block.scope() });
      else this.define(unit, block);
    }
    requireDefined(block);
    instantiation.resolved.set(module, context);
    return context;
  }

  private resolveLet(units: readonly ast.Unit[], outside: Scope): ReturnType<ModuleContext["resolveLet"]> {
    let scope = outside;
    const values: { local: Local; value: Expr }[] = [];
    const add = (name: string, entry: Entry) => {
      scope = scope.with(name, entry);
    };
    const block: Block = { scope: () => scope, add, announced: new Map() };
    for (const unit of units) {
      // A local is evaluated at most once. Between RECURSIVE and its definition it could depend on itself.
      if (unit.kind === "definition" && unit.params.length === 0 && block.announced.size === 0) {
        const local = newLocal(unit.name);
        values.push({ local, value: resolveExpression(unit.body, scope) });
        scope = scope.withLocals([local]);
      } else {
        this.define(unit, block);
      }
    }
    requireDefined(block);
    return { scope, values };
  }

  private declare(kind: string, names: readonly ast.Signature[], block: Block, within: Instantiation): void {
    for (const signature of names) {
      const { name, span } = signature;
      block.scope().requireFresh(signature);
      const value = within.substitute?.(signature);
      let meaning: Meaning;
      if (value !== undefined) {
        meaning = kind === "variables" ? this.substituteVariable(signature, value, within) : meaningOf(name, value);
      } else if (kind === "variables") {
        meaning = { kind: "variable", variable: { name, index: this.variables.length, span } };
        this.variables.push(meaning.variable);
      } else {
        meaning = { kind: "definition", definition: placeholder(signature) };
        this.constants.push(meaning.definition);
      }
      block.add(name, { meaning, span, declared: true });
    }
  }

  private substituteVariable({ name, span }: ast.Signature, value: Expr, within: Instantiation): Meaning {
    if (value.kind === "variable" && !within.renamed.has(value.variable)) {
      within.renamed.add(value.variable);
      return { kind: "variable", variable: value.variable };
    }
    const variable = { name, index: -1, span };
    within.substituted.push(variable);
    this.substituted.push(variable);
    return meaningOf(name, { kind: "substituted", variable, value, span: value.span });
  }

  /** Like TLC, this keeps the assumptions of the root and of what it extends, and not those of instances. */
  private state(
    unit: Extract<ast.Unit, { kind: "assumption" | "theorem" }>,
    block: Block,
    within: Instantiation,
  ): void {
    const scope = block.scope();
    const { name, body: written, span } = unit;
    if (name === undefined && unit.kind === "theorem") return;
    const body: Expr = written
      ? resolveExpression(written, scope)
      : { kind: "unsupported", construct: "ASSUME/PROVE", span };
    if (unit.kind === "assumption" && !unit.axiom && within.substitute === undefined) {
      this.assumptions.push({ name: name?.name, body });
    }
    if (name === undefined) return;
    scope.requireFresh(name);
    const definition = { name: name.name, params: [], body, span: name.span };
    const meaning: Meaning = { kind: "definition", definition, written: written && { body: written, scope } };
    block.add(name.name, { meaning, span: name.span });
  }

  private define(unit: ast.Unit, block: Block): void {
    if (unit.kind === "definition" || unit.kind === "functionDefinition") defineOperator(unit, block);
    if (unit.kind === "instance") this.instantiate(unit, block);
    if (unit.kind !== "recursive") return;
    for (const signature of unit.names) {
      block.scope().requireFresh(signature);
      const definition = placeholder(signature);
      block.announced.set(signature.name, definition);
      block.add(signature.name, { meaning: { kind: "definition", definition }, span: signature.span });
    }
  }

  private instantiate(unit: Extract<ast.Unit, { kind: "instance" }>, block: Block): void {
    const { module, substitutions } = unit.instance;
    const params = unit.params.map((param) => newLocal(param, param.arity));
    const scope = block.scope().withLocals(params);
    const unused = new Set(substitutions);
    let parameterized = false;
    const substitute = ({ name, arity }: ast.Signature): Expr => {
      parameterized = true;
      const given = substitutions.find((substitution) => substitution.name.name === name);
      if (given !== undefined) unused.delete(given);
      if (given === undefined && scope.lookup(name) === undefined) {
        const message = `${module.name} declares ${name}, and nothing here stands for it.`;
        throw new InputError("missing-substitution", message, module.span, `Add WITH ${name} <- ... to the INSTANCE.`);
      }
      const written: ast.Expr = given?.value ?? { kind: "name", name, args: [], span: module.span };
      return resolveArgument(written, arity, scope);
    };
    const context = this.import(module, instantiationBy(substitute));
    scope.module.incomplete ||= context.incomplete;
    for (const { name } of unused) {
      throw new InputError("unknown-name", `${module.name} declares no ${name.name}, or it is given twice.`, name.span);
    }
    const members = [...context.entries]
      .filter(([, entry]) => !entry.local && !entry.declared)
      .map(([name, entry]) => [name, parameterized || unit.name ? this.exported(name, entry) : entry] as const);
    if (unit.name !== undefined) {
      block.scope().requireFresh(unit.name);
      const meaning: Meaning = { kind: "instance", params, members: new Map(members) };
      block.add(unit.name.name, { meaning, span: unit.name.span, local: unit.local });
      return;
    }
    for (const [name, entry] of members) block.add(name, { ...entry, local: unit.local });
  }

  /** In TLC, what an instance exports and what the module itself uses under that name are overridden separately. */
  private exported(name: string, entry: Entry): Entry {
    const { meaning, span } = entry;
    if (meaning.kind !== "definition" || span === undefined || !this.overridden.has(name)) return entry;
    const copy = { ...meaning.definition };
    this.copies.push({ original: meaning.definition, copy });
    return { ...entry, meaning: { ...meaning, definition: copy }, copied: true };
  }
}

function moduleBlock(context: ModuleContext): Block {
  const add = (name: string, entry: Entry) => {
    const earlier = context.entries.get(name);
    if (earlier === undefined) context.entries.set(name, { ...entry, position: context.entries.size });
    else if (earlier.local && !entry.local) context.entries.set(name, { ...earlier, local: false });
  };
  return { scope: () => new Scope(context), add, announced: new Map() };
}

/** A name that arrives twice keeps its first meaning, as in SANY. */
function importAll(from: ModuleContext, block: Block, wanted: (entry: Entry) => boolean): void {
  for (const [name, entry] of from.entries) if (wanted(entry)) block.add(name, entry);
}

function placeholder({ name, arity, span }: ast.Signature): Definition {
  return { name, params: placeholderParams(arity, span), body: { kind: "unassigned", name, span }, span };
}

function requireDefined(block: Block): void {
  for (const { name, span } of block.announced.values()) {
    throw new InputError("unknown-name", `${name} is declared RECURSIVE but never defined.`, span);
  }
}

function defineOperator(unit: DefiningUnit, block: Block): void {
  const { name, span } = unit.name;
  const written = unit.kind === "definition" ? unit.params : [];
  const announced = block.announced.get(name);
  if (announced === undefined) block.scope().requireFresh(unit.name);
  if (announced !== undefined && announced.params.length !== written.length) {
    throw new InputError("arity", `${name} has other parameters than its RECURSIVE declaration.`, span);
  }
  const definition = announced ?? placeholder({ name, span, arity: 0 });
  definition.params = written.map((param) => newLocal(param, param.arity));
  const meaning: Meaning = { kind: "definition", definition };
  const entry = { meaning, span, local: unit.local };
  if (unit.kind === "functionDefinition") {
    block.add(name, entry);
    definition.body = resolveBinding("function", unit.bounds, unit.body, block.scope(), unit.span);
  } else {
    const scope = block.scope().withLocals(definition.params);
    definition.body = resolveExpression(unit.body, scope);
    meaning.written = { body: unit.body, scope };
    block.add(name, entry);
  }
  block.announced.delete(name);
}

/** What a declared name means when `value` is substituted for it. */
function meaningOf(name: string, value: Expr): Meaning {
  if (value.kind === "operator" || (value.kind === "call" && value.args.length === 0)) {
    return { kind: "definition", definition: value.definition };
  }
  return { kind: "definition", definition: { name, params: [], body: value, span: value.span } };
}
