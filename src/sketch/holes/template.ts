/** The user's modules as text with gaps. */
import { type Diagnostic, diagnostic } from "../../tla/diagnostic.js";
import type { Modules } from "../../tla/semantics/modules.js";
import type { Source, Span } from "../../tla/source.js";
import type * as ast from "../../tla/syntax/ast.js";
import { unitsOf } from "../../tla/syntax/tree.js";
import type { HoleRequest } from "../holes-file/holes-file.js";
import { encloses, type Place } from "./place.js";
import type { CutSpec } from "./sites.js";
import { filledSources } from "./write.js";

export class Template {
  private readonly units: readonly ast.Unit[];
  /** By hole. */
  private readonly places: readonly Place[];
  private readonly declarations: readonly ast.Signature[];

  constructor(
    private readonly modules: Modules,
    requests: readonly HoleRequest[],
    { sites, constants }: CutSpec,
  ) {
    this.units = [...modules.byName.values()].flatMap(unitsOf);
    this.places = requests.map(({ place }, hole) => place ?? { kind: "value", node: sites[hole].written });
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
    const fillings = this.places.map((place, hole) => ({ place, by: fillers[hole] }));
    return filledSources(this.modules, fillings, this.declarations);
  }
}

export function isTranslated({ source, start }: Span): boolean {
  const before = source.text.slice(0, start);
  return before.lastIndexOf("BEGIN TRANSLATION") > before.lastIndexOf("END TRANSLATION");
}

/** A warning if a hole or an edit is in text that the PlusCal translator writes. */
export function translationWarnings(subject: string, span: Span): Diagnostic[] {
  const message = `${subject} is in a PlusCal translation, so translating again loses it.`;
  return isTranslated(span)
    ? [diagnostic("pluscal-translation", message, span, "Make the same change in the algorithm.")]
    : [];
}
