/** The user's modules as text with gaps. */
import { type Diagnostic, diagnostic } from "../../tla/diagnostic.js";
import type { Modules } from "../../tla/semantics/modules.js";
import type { Source, Span } from "../../tla/source.js";
import type * as ast from "../../tla/syntax/ast.js";
import { type Edit, editModule } from "../../tla/syntax/edit/edit.js";
import type { Hole } from "../sketch.js";
import { type Cut, editsOf, encloses, unitsOf } from "./at.js";
import type { CutSpec } from "./sites.js";

export class Template {
  private readonly modules: readonly ast.Module[];
  private readonly units: readonly ast.Unit[];
  private readonly cuts: readonly Cut[];
  private readonly declarations: readonly ast.Signature[];

  /** `cuts` are those of the holes with `at`. */
  constructor(modules: Modules, cuts: readonly Cut[], { sites, constants }: CutSpec) {
    this.modules = [...modules.byName.values()];
    this.units = this.modules.flatMap(unitsOf);
    const uses = sites.flatMap(({ written, declaration }, hole): Cut[] =>
      declaration ? [{ kind: "replace", hole, node: written }] : [],
    );
    this.cuts = [...cuts, ...uses];
    const own = new Set([...constants.map(({ span }) => span), ...sites.map(({ declaration }) => declaration)]);
    const substituted = this.units.flatMap((unit) => (unit.kind === "instance" ? unit.instance.substitutions : []));
    // An instantiated module declares a hole again, unless WITH gives it something else for that name.
    const repeatsHole = (name: string) =>
      constants.some((it) => it.name === name) && !substituted.some((it) => it.name.name === name);
    this.declarations = this.units
      .flatMap((unit) => (unit.kind === "constants" ? unit.names : []))
      .filter(({ name, span }) => own.has(span) || repeatsHole(name));
  }

  /** The name of the definition, or of the instantiated module, in which a hole stands. */
  actionAt(span: Span): string {
    const unit = this.units.find((it) => encloses(it.span, span));
    if (unit?.kind === "instance") return unit.instance.module.name;
    return (unit && "name" in unit && unit.name?.name) || "";
  }

  /** Every module, root first, with an expression in each hole. */
  fill(fillers: readonly ast.Expr[]): Source[] {
    const edits: Edit[] = [
      ...editsOf(this.cuts, fillers),
      ...this.declarations.map((name) => ({ kind: "undeclare", name }) as const),
    ];
    return this.modules.map((module) => {
      const { source } = module.span;
      const own = edits.filter((edit) => (edit.kind === "undeclare" ? edit.name : edit.node).span.source === source);
      return own.length === 0 ? source : editModule(module, own);
    });
  }
}

/** A warning if the hole is in text that the PlusCal translator writes. */
export function translationWarnings({ name, span }: Hole): Diagnostic[] {
  const before = span.source.text.slice(0, span.start);
  if (before.lastIndexOf("BEGIN TRANSLATION") <= before.lastIndexOf("END TRANSLATION")) return [];
  const message = `The hole ${name} is in a PlusCal translation, so translating again loses what fills it.`;
  return [diagnostic("pluscal-translation", message, span, "Make the same change in the algorithm.")];
}
