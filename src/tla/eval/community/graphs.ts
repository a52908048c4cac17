/** The modules Graphs, UndirectedGraphs and VectorClocks. An edge of the wrong form, or to no node, is left out. */

import { apply, fieldOf, tupleOf } from "../../values/functions.js";
import { itemsOf, kindOf, lengthOf, SET, TUPLE } from "../../values/heap.js";
import { booleanValue, numberOf } from "../../values/scalars.js";
import { checkSetSize, elementsOf, setOf } from "../../values/sets.js";
import type { Value } from "../../values/value.js";
import type { Implementations } from "../builtins.js";
import { sequenceItems } from "../modules/sequences.js";

/** For each node, those that an edge leads to. */
type Adjacency = ReadonlyMap<Value, readonly Value[]>;

export const Graphs: Implementations<"Graphs"> = {
  SimplePath: (graph) => simplePaths(directed(graph)),
  AreConnectedIn: (from, to, graph) => booleanValue(reachable(from, directed(graph)).has(to)),
  IsStronglyConnected: (graph) => {
    const adjacency = directed(graph);
    return booleanValue([...adjacency.keys()].every((node) => reachable(node, adjacency).size === adjacency.size));
  },
};

export const UndirectedGraphs: Implementations<"UndirectedGraphs"> = {
  SimplePath: (graph) => simplePaths(undirected(graph)),
  AreConnectedIn: (from, to, graph) => booleanValue(reachable(from, undirected(graph)).has(to)),
  ConnectedComponents: (graph) => {
    const adjacency = undirected(graph);
    return setOf([...adjacency.keys()].map((node) => setOf([...reachable(node, adjacency)])));
  },
};

export const VectorClocks: Implementations<"VectorClocks"> = {
  // What happened before has a clock with a smaller sum.
  CausalOrder: (log, clockOf, _, nodesOf) => {
    const timed = sequenceItems(log).map((entry) => {
      const clock = clockOf(entry);
      return { entry, time: elementsOf(nodesOf(clock)).reduce((sum, node) => sum + numberOf(apply(clock, node)), 0) };
    });
    return tupleOf(timed.sort((a, b) => a.time - b.time).map(({ entry }) => entry));
  },
};

function adjacencyOf(graph: Value, arcsOf: (edge: Value) => Value[][]): Adjacency {
  const adjacency = new Map(elementsOf(fieldOf(graph, "node")).map((node): [Value, Value[]] => [node, []]));
  for (const [from, to] of elementsOf(fieldOf(graph, "edge")).flatMap(arcsOf))
    if (adjacency.has(to)) adjacency.get(from)?.push(to);
  return adjacency;
}

function directed(graph: Value): Adjacency {
  return adjacencyOf(graph, (edge) => (kindOf(edge) === TUPLE && lengthOf(edge) === 2 ? [itemsOf(edge)] : []));
}

function undirected(graph: Value): Adjacency {
  return adjacencyOf(graph, (edge) =>
    kindOf(edge) === SET && lengthOf(edge) === 2 ? [itemsOf(edge), itemsOf(edge).reverse()] : [],
  );
}

function reachable(start: Value, adjacency: Adjacency): Set<Value> {
  const reached = new Set(adjacency.has(start) ? [start] : []);
  for (const node of reached) for (const next of adjacency.get(node) ?? []) reached.add(next);
  return reached;
}

function simplePaths(adjacency: Adjacency): Value {
  const paths = [...adjacency.keys()].map((node) => [node]);
  for (const path of paths) {
    for (const next of adjacency.get(path[path.length - 1]) ?? [])
      if (!path.includes(next)) checkSetSize(paths.push([...path, next]));
  }
  return setOf(paths.map(tupleOf));
}
