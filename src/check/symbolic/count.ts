/** Counts the states of a set as TLC would. */
import { Bits } from "./bitsets.js";
import type { Flow, StateSet } from "./flow.js";
import type { SharedList } from "./shared-list.js";

const bits = new Bits();

/**
 * A node stands for one outer valuation for each coset of its stabilizer. With `orbits`, states that the group maps to
 * each other count as one; by Burnside's lemma they are as many as a member of the stabilizer fixes on average.
 */
export function countStates(states: StateSet, flow: Flow, orbits: boolean): number {
  const known = new Map<SharedList<number>, Map<number, number>>();
  const count = (set: number, members: readonly number[]) => {
    if (!orbits) return (flow.sets.sizeOf(set) * flow.group.size) / members.length;
    if (members.length === 1) return flow.sets.sizeOf(set);
    const values = flow.load(bits, set).values();
    const fixed = (member: number) => values.filter((value) => flow.inner.image(value, member) === value).length;
    return members.reduce((sum, member) => sum + fixed(member), 0) / members.length;
  };
  return states.reduce((total, set, node) => {
    const stabilizer = flow.graph.stabilizer[node];
    const counts = known.get(stabilizer) ?? new Map<number, number>();
    if (!counts.has(set)) known.set(stabilizer, counts.set(set, count(set, stabilizer.items)));
    return total + (counts.get(set) as number);
  }, 0);
}
