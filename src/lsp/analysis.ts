/** What can be said of a project without checking it: its errors and holes, and what each name means. */

import { failureOf } from "../library/protocol.js";
import { loadSpec } from "../library/stages/inputs.js";
import { cached } from "../tla/cached.js";
import type { Diagnostic } from "../tla/diagnostic.js";
import { diagnostic } from "../tla/diagnostic.js";
import { requireWellLevelled } from "../tla/model/levels.js";
import { buildModel } from "../tla/model/model.js";
import { Roles } from "../tla/roles/roles.js";
import { factsOf, hasBit } from "../tla/semantics/facts.js";
import type { Definition } from "../tla/semantics/ir.js";
import type { Interceptor, Meaning, ScopeEntry } from "../tla/semantics/scope.js";
import type { Spec } from "../tla/semantics/spec.js";
import { resolveSpec } from "../tla/semantics/spec.js";
import type { Span } from "../tla/source.js";
import { savedSpan } from "../tla/source.js";
import { ModelTypes } from "../tla/types/model-types.js";
import type { Type } from "../tla/types/type.js";
import { ANY, NOTHING } from "../tla/types/type.js";
import type { Project } from "./project.js";

/** A name in the text, and where it is declared. */
interface Mention {
  readonly span: Span;
  readonly name: string;
  readonly entry: ScopeEntry;
}

export const HOLE = "hole";

export class Analysis {
  readonly errors: readonly Diagnostic[] = [];
  readonly warnings: readonly Diagnostic[] = [];
  private readonly mentions: Mention[] = [];
  private readonly spec?: Spec;
  private readonly holes: readonly Definition[] = [];
  /** It is made for the first hover, and is absent if the cfg gives no model. */
  private readonly rolesOf = cached((spec: Spec) => {
    try {
      const model = buildModel(spec, { holes: spec.constants.filter(({ body }) => body.kind === "unassigned") });
      return new Roles(model, new ModelTypes(model));
    } catch {
      return undefined;
    }
  });

  constructor(project: Project) {
    const note: Interceptor = (node, scope, proceed) => {
      const selectors = node.kind === "name" ? [node] : node.kind === "path" ? node.selectors : [];
      let entry: ScopeEntry | undefined;
      for (const [i, { name, span }] of selectors.entries()) {
        entry =
          i === 0 ? scope.find(name) : entry?.meaning.kind === "instance" ? entry.meaning.members.get(name) : undefined;
        if (entry) this.mentions.push({ span: { ...span, end: span.start + name.length }, name, entry });
      }
      return proceed();
    };
    try {
      const { spec, modules: given, lib } = project;
      const { modules, config } = loadSpec({ spec, modules: given, lib, config: project.config ?? { text: "" } });
      this.spec = resolveSpec(modules, config, note);
      requireWellLevelled(this.spec.definitions());
      for (const [name, entry] of this.spec.scope.module.entries)
        if (entry.span) this.mentions.push({ span: entry.span, name, entry });
      this.holes = project.config ? this.spec.constants.filter(({ body }) => body.kind === "unassigned") : [];
      const hint = 'Give it a value in the cfg, or choose "Fill this hole".';
      const holes = this.holes.map(({ name, span }) =>
        diagnostic(HOLE, `${name} has no value, so it is a hole.`, span, hint),
      );
      this.warnings = [...modules.warnings, ...holes];
    } catch (error) {
      this.errors = failureOf(error).diagnostics;
    }
  }

  get isSketch(): boolean {
    return this.holes.length > 0;
  }

  isHoleAt(file: string, offset: number): boolean {
    const meaning = this.mentionAt(file, offset)?.entry.meaning;
    return meaning?.kind === "definition" && this.holes.includes(meaning.definition);
  }

  declarationAt(file: string, offset: number): Span | undefined {
    const { entry } = this.mentionAt(file, offset) ?? {};
    return entry?.span ?? (entry?.meaning.kind === "local" ? entry.meaning.local.span : undefined);
  }

  /** As Markdown. */
  descriptionAt(file: string, offset: number): string | undefined {
    const { name, entry } = this.mentionAt(file, offset) ?? {};
    if (entry === undefined || this.spec === undefined) return undefined;
    const { meaning } = entry;
    const roles = this.rolesOf(this.spec);
    const params = "definition" in meaning ? meaning.definition.params.map((it) => it.name) : [];
    const type = roles && typeOfMeaning(meaning, roles.types);
    const typed = type && type !== NOTHING && type !== ANY ? `: ${roles.types.format(type)}` : "";
    const isHole = meaning.kind === "definition" && this.holes.includes(meaning.definition);
    const role = isHole ? "A hole." : roles && roleOf(meaning, roles);
    return [`    ${name}${params.length > 0 ? `(${params.join(", ")})` : ""}${typed}`, role]
      .filter(Boolean)
      .join("\n\n");
  }

  private mentionAt(file: string, offset: number): Mention | undefined {
    return this.mentions.find(({ span, name }) => {
      const { source, start } = savedSpan(span);
      return (
        source.file === file && start <= offset && offset <= start + name.length && source.text.startsWith(name, start)
      );
    });
  }
}

function typeOfMeaning(meaning: Meaning, types: ModelTypes): Type | undefined {
  if (meaning.kind === "variable") return types.variable(meaning.variable.index);
  if (meaning.kind === "local") return types.locals.get(meaning.local);
  if (meaning.kind !== "definition" || meaning.definition.params.length > 0) return undefined;
  const { body } = meaning.definition;
  return factsOf(body).flags === 0 && factsOf(body).locals.size === 0 ? types.of(body) : undefined;
}

function roleOf(meaning: Meaning, roles: Roles): string | undefined {
  const { indexing, channels, ghosts, shared, bounds, environment, flows } = roles;
  if (meaning.kind === "variable") {
    const { variable } = meaning;
    if (hasBit(channels, variable)) return "A channel.";
    if (hasBit(ghosts, variable)) return "A ghost: it is kept only for the properties.";
    if (hasBit(shared, variable)) return "Shared: any process may read it.";
    const sort = indexing.sorts.get(variable);
    return sort !== undefined && indexing.nodes.has(sort)
      ? `State of each process in \`${sort}\`.`
      : "State of the protocol.";
  }
  if (meaning.kind !== "definition") return undefined;
  const { definition } = meaning;
  const flow = flows.find(({ span }) => span === definition.span);
  if (flow) return environment.has(flow) ? "An action of the environment." : "An action of the protocol.";
  if (bounds.has(definition)) return "A bound: it only makes the model finite.";
  return indexing.nodes.has(definition.name) ? "A set of processes." : undefined;
}
