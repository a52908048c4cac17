/** Walks expressions and the definitions that they use. Unlike `factsOf`, it is safe before a hole has its arguments. */
import { childrenOf, type Definition, type Expr } from "../tla/semantics/ir.js";

/** Every node that the roots reach. The bodies of the definitions in `seen` are left out, and others are added to it. */
export function nodesReached(roots: readonly Expr[], seen = new Set<Definition>()): Expr[] {
  const nodes = [...roots];
  for (const node of nodes) {
    for (const child of childrenOf(node)) nodes.push(child);
    if ((node.kind === "call" || node.kind === "operator") && !seen.has(node.definition)) {
      seen.add(node.definition);
      nodes.push(node.definition.body);
    }
  }
  return nodes;
}
