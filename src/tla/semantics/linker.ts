/**
 * Resolves the units of modules. A module is resolved afresh for each INSTANCE of it, with its declared names meaning
 * what is substituted for them, so nothing after this knows of instances.
 */

import { InputError } from "../diagnostic.js";
import { proofLibrary, STANDARD_MODULES } from "../stdlib/table.js";
import type * as ast from "../syntax/ast.js";
import { Declarations, type Instantiation, instantiationBy } from "./declarations.js";
import { announce, applyOverrides, defineBuiltins, defineOperator, requireDefined } from "./definitions.js";
import { resolveExpression } from "./expressions.js";
import type { Definition, Expr, Local, Variable } from "./ir.js";
import type { Modules } from "./modules.js";
import { withSubjects } from "./modules.js";
import { newLocal, resolveArgument, signatureOf } from "./names.js";
import {
  type DeclarationBlock,
  type Interceptor,
  importAll,
  type Meaning,
  type ModuleContext,
  moduleBlock,
  Scope,
  type ScopeEntry,
} from "./scope.js";

/** The most times that modules are resolved, since nested instances multiply. */
const MAX_INSTANTIATIONS = 20_000;

/** The standard modules that TLC evaluates from their text. */
const WITHOUT_JAVA_CODE = new Set(["Reals", "RealTime", "Toolbox"]);

export interface Assumption {
  readonly name?: string;
  readonly body: Expr;
}

export class Linker {
  readonly declarations = new Declarations();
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
    this.declarations.numberSubstituted();
    return new Scope(context);
  }

  standardModule(name: string): ModuleContext | undefined {
    const standard = STANDARD_MODULES.get(name) ?? proofLibrary(name);
    if (standard === undefined) return undefined;
    const known = this.standard.get(name);
    if (known !== undefined) return known;
    const context = this.newContext(name);
    this.standard.set(name, context);
    context.incomplete = standard.forProofs === true;
    const block = moduleBlock(context);
    for (const base of standard.extends) importAll(this.standardModule(base) as ModuleContext, block, () => true);
    defineBuiltins(name, standard.operators, this.overridden, block);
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
    const module = this.modules.byName.get(name);
    if (module !== undefined) return this.resolveModule(module, instantiation);
    const standard = this.standardModule(name);
    if (standard === undefined)
      throw new InputError("module-not-found", `The module ${name} is not defined yet.`, span);
    return this.withVariables(standard, { name, span }, instantiation);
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
    this.declarations.declare("variables", signatures, block, within);
    within.resolved.set(standard, context);
    return context;
  }

  private resolveModule(module: ast.Module, instantiation: Instantiation, outer?: Scope): ModuleContext {
    const known = instantiation.resolved.get(module);
    if (known !== undefined) return known;
    const context = this.newContext(module.name.name, instantiation.substituted, outer);
    context.incomplete = outer?.module.incomplete ?? false;
    const block = moduleBlock(context);
    for (const name of withSubjects(module.extends, this.modules.byName)) {
      const base = this.import(name, instantiation);
      context.incomplete ||= base.incomplete;
      importAll(base, block, (entry) => !entry.local);
    }
    for (const unit of module.units) {
      if (unit.kind === "constants" || unit.kind === "variables")
        this.declarations.declare(unit.kind, unit.names, block, instantiation);
      else if (unit.kind === "assumption" || unit.kind === "theorem") this.state(unit, block, instantiation);
      else if (unit.kind === "module")
        this.nested.set(unit.module.name.name, { module: unit.module, outer: block.scope() });
      else if (outer !== undefined || !this.defineNatively(module, unit, block)) this.define(unit, block);
    }
    requireDefined(block);
    applyOverrides(module, context, this.overridden);
    instantiation.resolved.set(module, context);
    return context;
  }

  /**
   * TLC reads a user's own Sequences.tla, and still puts its Java code for `Len` and the other operators that it knows
   * under that module's name. Copies of the standard modules rely on that: their definitions are placeholders.
   */
  private defineNatively(module: ast.Module, unit: ast.Unit, block: DeclarationBlock): boolean {
    const { name } = module.name;
    if (unit.kind !== "definition" || !STANDARD_MODULES.has(name) || WITHOUT_JAVA_CODE.has(name)) return false;
    const entry = this.standardModule(name)?.entries.get(unit.name.name);
    if (entry === undefined || signatureOf(entry.meaning).length !== unit.params.length) return false;
    block.add(unit.name.name, { ...entry, local: unit.local });
    return true;
  }

  private resolveLet(units: readonly ast.Unit[], outside: Scope): ReturnType<ModuleContext["resolveLet"]> {
    let scope = outside;
    const values: { local: Local; value: Expr }[] = [];
    const add = (name: string, entry: ScopeEntry) => {
      scope = scope.with(name, entry);
    };
    const block: DeclarationBlock = { scope: () => scope, add, announced: new Map() };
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

  /** Like TLC, this keeps the assumptions of the root and of what it extends, and not those of instances. */
  private state(
    unit: Extract<ast.Unit, { kind: "assumption" | "theorem" }>,
    block: DeclarationBlock,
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

  private define(unit: ast.Unit, block: DeclarationBlock): void {
    if (unit.kind === "definition" || unit.kind === "functionDefinition") defineOperator(unit, block);
    if (unit.kind === "instance") this.instantiate(unit, block);
    if (unit.kind === "recursive") announce(unit.names, block);
  }

  private instantiate(unit: Extract<ast.Unit, { kind: "instance" }>, block: DeclarationBlock): void {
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
  private exported(name: string, entry: ScopeEntry): ScopeEntry {
    const { meaning, span } = entry;
    if (meaning.kind !== "definition" || span === undefined || !this.overridden.has(name)) return entry;
    const copy = { ...meaning.definition };
    this.copies.push({ original: meaning.definition, copy });
    return { ...entry, meaning: { ...meaning, definition: copy }, copied: true };
  }
}
