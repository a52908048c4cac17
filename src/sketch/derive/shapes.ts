/** The shapes of the messages that only a hole makes. They are known from the actions that read them. */

import { expressionsOf } from "../../tla/model/formulas.js";
import type { Model } from "../../tla/model/model.js";
import { type Expr, isConnective, reachableNodes } from "../../tla/semantics/ir.js";
import type { ModelTypes } from "../../tla/types/model-types.js";
import { joinAll, recordType, type Type, typeOf } from "../../tla/types/type.js";
import { isString, nameOf } from "../../tla/values/names.js";

/** One for each tag that an action tests for, as in `m.type = "Ack"`, and that no record of the spec has. */
export function shapesOnlyRead(model: Model, types: ModelTypes): Type[] {
  const nodes = [...reachableNodes(expressionsOf(model, ["init", "next"]))];
  const fieldOf = (node: Expr) => {
    const [target, key] = node.kind === "builtin" && node.name === "[]" ? node.args : [];
    const isField = target?.kind === "local" && key.kind === "literal" && isString(key.value);
    return isField ? { local: target.local, field: nameOf(key.value), node } : undefined;
  };
  const reads = nodes.flatMap((node) => fieldOf(node) ?? []);
  const records = nodes.flatMap((node) => (node.kind === "builtin" && node.name === "[|->]" ? node.args : []));
  const written = records.flatMap((it) => types.of(it).atoms);
  const shapes = new Map<string, Map<string, Type>>();
  for (const node of nodes) {
    const [subject, tag] = isConnective(node, "equal") ? [fieldOf(node.args[0]), types.of(node.args[1])] : [];
    if (!subject || tag?.atoms.length !== 1 || written.includes(tag.atoms[0])) continue;
    const fields = shapes.get(tag.atoms[0]) ?? new Map<string, Type>();
    for (const { local, field, node: read } of reads) if (local === subject.local) fields.set(field, types.of(read));
    shapes.set(tag.atoms[0], fields.set(subject.field, tag));
  }
  return [...shapes.values()].map((fields) => recordType([...fields]));
}

/** The type with these shapes in the place of its records that are known only in part. */
export function withShapes(type: Type, shapes: readonly Type[]): Type {
  const { element, item, map, rows } = type;
  const inner = (part: Type) => withShapes(part, shapes);
  const shares = (shape: Type) => rows.some(({ fields }) => fields?.some((it) => shape.rows[0].fields?.includes(it)));
  const own = shapes.filter(shares);
  const rest = typeOf({
    ...type,
    element: element && inner(element),
    item: item && inner(item),
    map: map && { key: map.key, value: inner(map.value) },
    rows: rows.filter(({ partial }) => !partial || own.length === 0),
  });
  return joinAll([rest, ...own]);
}
