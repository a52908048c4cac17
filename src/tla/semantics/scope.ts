/** What names mean at a place. A scope never changes, so one that is kept still describes its place later. */
import { InputError, locate } from "../diagnostic.js";
import type { Span } from "../source.js";
import type * as ast from "../syntax/ast.js";
import type { Definition, Expr, Local, Variable } from "./ir.js";

export type Meaning =
  | { readonly kind: "variable"; readonly variable: Variable }
  | { readonly kind: "local"; readonly local: Local }
  /** `written` lets `Op!1` select from the definition. */
  | { readonly kind: "definition"; readonly definition: Definition; written?: { body: ast.Expr; scope: Scope } }
  /** An operator of a standard module that the cfg does not override. */
  | { readonly kind: "builtin"; readonly definition: Definition }
  | { readonly kind: "instance"; readonly params: readonly Local[]; readonly members: ReadonlyMap<string, ScopeEntry> };

export interface ScopeEntry {
  readonly meaning: Meaning;
  /** Where the name was introduced; nowhere for a standard operator. */
  readonly span?: Span;
  /** A CONSTANT or VARIABLE, which EXTENDS passes on and INSTANCE does not. */
  readonly declared?: boolean;
  readonly local?: boolean;
  /** It is a copy of a definition of an instantiated module, so that the cfg can override one without the other. */
  readonly copied?: boolean;
}

/** Lets a caller put an expression of its own, such as a hole, in the place of a node. */
export type Interceptor = (node: ast.Expr, scope: Scope, proceed: () => Expr) => Expr;

/** What the expressions of one module share. */
export interface ModuleContext {
  /** In the order of their introduction. */
  readonly entries: Map<string, ScopeEntry & { readonly position: number }>;
  /** The scope around a nested module. */
  readonly outer?: Scope;
  readonly intercept?: Interceptor;
  /** The module's variables for which an INSTANCE substitutes something other than a variable. */
  readonly substituted: readonly Variable[];
  /** A proof library that it extends is not at hand, so an unknown name may be that library's. */
  incomplete: boolean;
  /** Resolves the units of a LET. `values` are its definitions without parameters. */
  resolveLet(units: readonly ast.Unit[], scope: Scope): { scope: Scope; values: { local: Local; value: Expr }[] };
}

interface Link {
  readonly name: string;
  readonly entry: ScopeEntry;
  readonly next?: Link;
}

export class Scope {
  constructor(
    readonly module: ModuleContext,
    private readonly visible = module.entries.size,
    private readonly innermost?: Link,
  ) {}

  find(name: string): ScopeEntry | undefined {
    for (let link = this.innermost; link !== undefined; link = link.next) if (link.name === name) return link.entry;
    const entry = this.module.entries.get(name);
    return entry !== undefined && entry.position < this.visible ? entry : this.module.outer?.find(name);
  }

  lookup(name: string): Meaning | undefined {
    return this.find(name)?.meaning;
  }

  /** Every name in scope, innermost first. */
  names(): string[] {
    const names: string[] = [];
    for (let link = this.innermost; link !== undefined; link = link.next) names.push(link.name);
    const own = [...this.module.entries.keys()].slice(0, this.visible).reverse();
    return [...names, ...own, ...(this.module.outer?.names() ?? [])];
  }

  with(name: string, entry: ScopeEntry): Scope {
    return new Scope(this.module, this.visible, { name, entry, next: this.innermost });
  }

  /** Adds locals. TLA+ lets no name but `@` hide another. */
  withLocals(locals: readonly Local[]): Scope {
    return locals.reduce<Scope>((scope, local) => {
      if (local.name !== "@") scope.requireFresh(local);
      return scope.with(local.name, { meaning: { kind: "local", local }, span: local.span });
    }, this);
  }

  requireFresh({ name, span }: ast.Name): void {
    const earlier = this.find(name);
    if (earlier === undefined) return;
    const place = earlier.span && locate(earlier.span);
    const where = place ? `at line ${place.line} of ${place.file}` : "in a standard module";
    throw new InputError(
      "duplicate-name",
      `${name} already has a meaning, given ${where}.`,
      span,
      "Rename one of them.",
    );
  }
}

/** Where the units of a module or a LET put their names. */
export interface DeclarationBlock {
  scope(): Scope;
  add(name: string, entry: ScopeEntry): void;
  /** Announced by RECURSIVE and not yet defined. */
  readonly announced: Map<string, Definition>;
}

export function moduleBlock(context: ModuleContext): DeclarationBlock {
  const add = (name: string, entry: ScopeEntry) => {
    const earlier = context.entries.get(name);
    if (earlier === undefined) context.entries.set(name, { ...entry, position: context.entries.size });
    else if (earlier.local && !entry.local) context.entries.set(name, { ...earlier, local: false });
  };
  return { scope: () => new Scope(context), add, announced: new Map() };
}

/** A name that arrives twice keeps its first meaning, as in SANY. */
export function importAll(from: ModuleContext, block: DeclarationBlock, wanted: (entry: ScopeEntry) => boolean): void {
  for (const [name, entry] of from.entries) if (wanted(entry)) block.add(name, entry);
}

/** The parameters, bound names and LET definitions around a place, outermost first. */
export function localsOf(scope: Scope): Local[] {
  return [...new Set(scope.names())].reverse().flatMap((name) => {
    const meaning = scope.lookup(name);
    return meaning?.kind === "local" && meaning.local.arity === 0 && name !== "@" ? [meaning.local] : [];
  });
}
