/** The modules SVG and GraphViz. As in TLC, only `<<` and `>>` are escaped. */

import { entriesOf, fieldOf, recordOf } from "../../values/functions.js";
import { formatValue } from "../../values/inspect.js";
import { stringValue } from "../../values/names.js";
import { integerValue, numberOf, stringOf } from "../../values/scalars.js";
import { elementsOf } from "../../values/sets.js";
import type { Value } from "../../values/value.js";
import type { Implementations } from "../builtins.js";
import { sequenceItems } from "../modules/sequences.js";

export const SVG: Implementations<"SVG"> = {
  SVGElemToString: (element) => stringValue(markupOf(element)),
  NodeOfRingNetwork: (x, y, radius, node, count) => {
    const angle = ((2 * Math.PI) / numberOf(count)) * numberOf(node);
    const along = (centre: Value, share: number) =>
      integerValue(Math.trunc(numberOf(centre) + numberOf(radius) * share));
    return recordOf({ x: along(x, Math.cos(angle)), y: along(y, Math.sin(angle)) });
  },
  NodesOfDirectedMultiGraph: "unsupported",
};

export const GraphViz: Implementations<"GraphViz"> = {
  // TLC names a node by its fingerprint. Here they are numbered.
  DotDiGraph: (graph, nodeLabel, edgeLabel) => {
    const nodes = elementsOf(fieldOf(graph, "node"));
    const statements = [
      ...nodes.map((node, i) => `${i}[label=${formatValue(nodeLabel(node))}];`),
      ...elementsOf(fieldOf(graph, "edge")).map((edge) => {
        const [from, to] = sequenceItems(edge).map((node) => nodes.indexOf(node));
        return `${from}->${to}[label=${formatValue(edgeLabel(edge))}];`;
      }),
    ];
    return stringValue(`digraph MyGraph {${statements.join("")}}`);
  },
};

function markupOf(element: Value): string {
  const name = stringOf(fieldOf(element, "name"));
  const attributes = entriesOf(fieldOf(element, "attrs")).map(
    ([key, text]) => ` ${stringOf(key).replaceAll("_", "-")}='${stringOf(text)}'`,
  );
  const text = stringOf(fieldOf(element, "innerText")).replaceAll("<<", "&lt;&lt;").replaceAll(">>", "&gt;&gt;");
  const children = entriesOf(fieldOf(element, "children")).map(([, child]) => markupOf(child));
  return `<${name}${attributes.join("")}>${text}${children.join("")}</${name}>`;
}
