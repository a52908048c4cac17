/**
 * The order in which TLC compares the variables of two states. It decides which image of a state is the least, and so,
 * under both SYMMETRY and a VIEW, how many states there are.
 *
 * TLC lists the variables as they lie in a `java.util.Hashtable` of all names of the root module. Their order thus
 * depends on the hashes of their names, and through the size of the table on how many other names there are.
 */
import type { Entry } from "../../tla/semantics/scope.js";
import type { Spec } from "../../tla/semantics/spec.js";

/** The built-in operators, which the table starts with, and the number of buckets that it has then. */
const BUILT_IN_NAMES = 72;
const FIRST_CAPACITY = 191;
const LOAD_FACTOR = 0.75;

/** The indices of the variables, first to last. */
export function tlcVariableOrder({ variables, scope }: Spec): number[] {
  const order: number[] = [];
  let [names, capacity] = [BUILT_IN_NAMES, FIRST_CAPACITY];
  const bucketOf = (index: number) => (javaHash(variables[index].name) & 0x7fffffff) % capacity;
  const sort = () => order.sort((a, b) => bucketOf(a) - bucketOf(b));
  for (const entry of scope.module.entries.values()) {
    for (names += namesIn(entry); names > Math.floor(capacity * LOAD_FACTOR); capacity = 2 * capacity + 1) {
      // Growing the table turns the chain of each bucket round.
      sort().reverse();
    }
    if (entry.meaning.kind === "variable") order.push(entry.meaning.variable.index);
  }
  return sort();
}

/** `I == INSTANCE M` brings in `I`, and `I!Op` for each operator of M. */
function namesIn({ meaning }: Entry): number {
  return meaning.kind === "instance" ? [...meaning.members.values()].reduce((sum, it) => sum + namesIn(it), 1) : 1;
}

function javaHash(text: string): number {
  return text.split("").reduce((hash, unit) => (Math.imul(hash, 31) + unit.charCodeAt(0)) | 0, 0);
}
