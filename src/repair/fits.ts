/** Which types may stand for each other in an edit. A wrong yes costs one replay, so this errs on that side. */
import { cached } from "../tla/cached.js";
import { isFunction, isOpen, isText, type Type } from "../tla/types/type.js";

export function fits(a: Type, b: Type): boolean {
  if (isOpen(a.kind) || isOpen(b.kind)) return true;
  if (isText(a.kind) && isText(b.kind)) return a.name === b.name || (a.kind === b.kind && !(a.name && b.name));
  if (!isFunction(a.kind) || !isFunction(b.kind)) {
    return a.kind === b.kind && a.parts.every((part, i) => fits(part, b.parts[i]));
  }
  if (a.fields || b.fields) return hasFieldsOf(a, b) || hasFieldsOf(b, a);
  if (a.kind === "tuple" && b.kind === "tuple" && a.parts.length > 1 && b.parts.length > 1) {
    return a.parts.length === b.parts.length && a.parts.every((part, i) => fits(part, b.parts[i]));
  }
  const [[key, ...values], [otherKey, ...others]] = [a.parts, b.parts];
  return fits(key, otherKey) && values.every((value) => others.every((other) => fits(value, other)));
}

function hasFieldsOf({ fields }: Type, other: Type): boolean {
  return fields !== undefined && other.fields?.every((field) => fields.includes(field)) === true;
}

export const typeKey: (type: Type) => string = cached(
  ({ kind, name = "", fields = [], parts }: Type) => `${kind}${name}${fields}(${parts.map(typeKey)})`,
);

export function setType(element: Type): Type {
  return { kind: "set", parts: [element] };
}
