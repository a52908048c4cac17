/** A spec under one cfg, with the scope, meaning and type of each expression of its text. */

import { Arguments } from "../sketch/holes/arguments.js";
import { expressionsOf } from "../tla/model/formulas.js";
import { buildModel, type Model } from "../tla/model/model.js";
import { factsOf } from "../tla/semantics/facts.js";
import type { Expr, Local } from "../tla/semantics/ir.js";
import type { Modules } from "../tla/semantics/modules.js";
import type { ModuleContext, Scope } from "../tla/semantics/scope.js";
import { resolveSpec } from "../tla/semantics/spec.js";
import type * as ast from "../tla/syntax/ast.js";
import type { Config } from "../tla/syntax/config/config.js";
import { Evidence } from "../tla/types/evidence.js";
import { Inference } from "../tla/types/inference.js";
import { ModelTypes } from "../tla/types/model-types.js";
import { ANY, isText, type Type, UNKNOWN } from "../tla/types/type.js";
import { Cell } from "../tla/types/unifier.js";

/** One resolution of a node. A module has one for each instance of it. */
export interface Resolved {
  readonly node: ast.Expr;
  readonly scope: Scope;
  readonly expr: Expr;
}

const MAX_TYPE_DEPTH = 5;

class RecordingInference extends Inference {
  readonly cells = new Map<Expr, Cell>();

  override infer(expr: Expr): Cell {
    const cell = super.infer(expr);
    this.cells.set(expr, cell);
    return cell;
  }
}

export class Reading {
  readonly model: Model;
  readonly args: Arguments;
  /** Inner nodes come before those around them. */
  readonly all: Resolved[] = [];
  private readonly byNode = new Map<ast.Expr, Resolved[]>();
  private readonly byExpr = new Map<Expr, Resolved>();
  private readonly types = new Map<Expr | Local, Type>();
  private readonly variableTypes: readonly Type[];
  private readonly constants: ModelTypes;
  private readonly families = new Map<object, string>();

  constructor(modules: Modules, config: Config) {
    let loading = true;
    const spec = resolveSpec(modules, config, (node, scope, proceed) => {
      const resolved = { node, scope, expr: proceed() };
      if (loading) this.record(resolved);
      return resolved.expr;
    });
    loading = false;
    this.model = buildModel(spec);
    this.args = new Arguments(expressionsOf(this.model, ["next"]));
    this.constants = new ModelTypes(this.model);
    const { behaviours, invariants, actionProperties, variables } = this.model;
    const cells = variables.map(() => Cell.of("unknown"));
    const claims = [...invariants, ...actionProperties].map(({ expr }) => expr);
    this.infer(behaviours ? [behaviours.init, ...claims, behaviours.next] : [], (index) => cells[index]);
    this.variableTypes = cells.map((cell) => this.read(cell));
    // What the behaviours do not use is typed on copies, so that it changes nothing.
    for (const { expr } of this.all.toReversed()) {
      if (!this.types.has(expr)) this.infer([expr], (index) => Cell.from(this.variableType(index)));
    }
  }

  resolved(node: ast.Expr, context: ModuleContext): Resolved | undefined {
    return this.byNode.get(node)?.find(({ scope }) => scope.module === context);
  }

  /** The outermost node that means `expr`, if the text has one. */
  writtenAs(expr: Expr): Resolved | undefined {
    return this.byExpr.get(expr);
  }

  /** Strings and model values are named after their family: those that the spec compares or stores together. */
  typeOf(subject: Expr | Local): Type {
    return this.types.get(subject) ?? UNKNOWN;
  }

  variableType(index: number): Type {
    return this.variableTypes[index] ?? UNKNOWN;
  }

  /** The type of an expression that the text need not have. */
  assess(expr: Expr): Type {
    this.infer([expr], (index) => Cell.from(this.variableType(index)));
    return this.typeOf(expr);
  }

  /** Gives a type to a local that the text does not have. */
  declare(local: Local, type: Type): void {
    this.types.set(local, type);
  }

  private record(resolved: Resolved): void {
    this.all.push(resolved);
    this.byNode.set(resolved.node, [...(this.byNode.get(resolved.node) ?? []), resolved]);
    this.byExpr.set(resolved.expr, resolved);
  }

  private infer(roots: readonly Expr[], variable: (index: number) => Cell): void {
    const evidence = new Evidence(false);
    const inference = new RecordingInference(
      {
        variable: ({ index }) => variable(index),
        hole: () => Cell.of("any"),
        constant: (definition) => this.constants.constant(definition),
      },
      evidence,
    );
    for (const root of roots) {
      for (const local of factsOf(root).locals) {
        inference.locals.set(local, { cell: Cell.from(this.typeOf(local)), total: true });
      }
      inference.infer(root);
    }
    evidence.settle();
    const locals = [...inference.locals].map(([local, { cell }]) => [local, cell] as const);
    for (const [subject, cell] of [...inference.cells, ...locals]) {
      if (!this.types.has(subject)) this.types.set(subject, this.read(cell));
    }
  }

  private read({ shape }: Cell, depth = 0): Type {
    if (depth === MAX_TYPE_DEPTH && shape.parts.length > 0) return ANY;
    if (!isText(shape.kind)) return { ...shape, parts: shape.parts.map((part) => this.read(part, depth + 1)) };
    if (!this.families.has(shape)) this.families.set(shape, shape.name ?? `#${this.families.size}`);
    return { kind: shape.kind, parts: [], name: this.families.get(shape) };
  }
}
