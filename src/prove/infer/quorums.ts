/** Formulas of the form "all members of some quorum satisfy P". */

import type { System, Transition } from "../encode/system.js";
import { tuplesOf } from "../finite/instance.js";
import { canonical } from "../logic/sorts.js";
import {
  and,
  conjunctsIn,
  eq,
  exists,
  forall,
  implies,
  not,
  or,
  pairing,
  substitute,
  type Term,
  TRUTH,
} from "../logic/terms.js";
import { abstracted, readsState, replaced, subterms, symbolsIn } from "../logic/walk.js";

/** What a guard or a goal asks of the members of a quorum. */
interface Demand {
  readonly member: Term;
  /** Each conjunct, and all together. */
  readonly properties: readonly Term[];
  /** The formula for any property of `member`. */
  of(property: Term): Term;
}

/**
 * `asked` has what the spec asks of a quorum, and `traced` its `sourcesOf`. `invented` has what a goal asks, or one more literal: Paxos needs "each has
 * voted for it, or still can". With `isWide` that is done for guards too, and any literal alone may be asked.
 */
export function quorumFormulas(
  system: System,
  plain: readonly Term[],
  isWide: boolean,
): { asked: Term[]; traced: Term[]; invented: Term[] } {
  const steps = system.transitions.filter(({ kind }) => kind === "step");
  const ofGoals = demandsIn(system.goals.map(({ formula }) => formula));
  const ofGuards = [
    ...demandsIn(steps.flatMap(({ guard, updates }) => [guard, ...updates.values()])),
    ...steps.flatMap(({ params, guard }) => params.flatMap((it) => demandsOn(it, guard))),
  ];
  const all = [...ofGoals, ...ofGuards];
  const asked = all.flatMap(({ member, properties, of }) =>
    properties.flatMap((it) =>
      [it, abstracted(it, ({ free, sort }) => sort.kind === "int" && !free.includes(member)).body].map(of),
    ),
  );
  const literals = plain.filter(readsState).flatMap((it) => [it, not(it)]);
  const weakened = (isWide ? all : ofGoals).flatMap(({ member, properties, of }) =>
    properties.flatMap((property) =>
      literals.flatMap((it) => instancesOf(it, member, property.free)).map((it) => of(or(property, it))),
    ),
  );
  const alone = (isWide ? all : []).flatMap(({ member, of }) =>
    literals
      .filter(({ free }) => free.length <= 3)
      .flatMap((literal) =>
        literal.free
          .filter(({ sort }) => sort === member.sort)
          .map((it) => of(substitute(literal, pairing([it], [member])))),
      ),
  );
  const traced = ofGuards.flatMap((it) => sourcesOf(it, steps, plain).map(it.of));
  return { asked, traced, invented: [...weakened, ...alone] };
}

/**
 * A tally is emptied in the end, and the messages that filled it stay. So what is asked of the members of a tally is asked of
 * what the steps that change it read: that a member has sent such a message, or is the one to whom it was sent.
 */
function sourcesOf({ member, properties }: Demand, steps: readonly Transition[], plain: readonly Term[]): Term[] {
  const tallies = properties.flatMap(({ op, symbol }) => (op === "apply" && symbol ? symbol : []));
  const guards = steps.filter(({ updates, isInitial }) => !isInitial && tallies.some((it) => updates.has(it)));
  const read = new Set(guards.flatMap(({ guard }) => [...symbolsIn(guard)]));
  const facts = plain.filter(
    ({ op, symbol }) => op === "apply" && symbol?.role === "state" && read.has(symbol) && !tallies.includes(symbol),
  );
  return facts.flatMap((fact) => {
    const members = fact.free.filter(({ sort }) => sort === member.sort);
    return members.flatMap((sender) => {
      const sent = substitute(fact, pairing([sender], [member]));
      return [sent, ...members.filter((it) => it !== sender).map((receiver) => or(sent, eq(member, receiver)))];
    });
  });
}

function demandsIn(roots: readonly Term[]): Demand[] {
  const quantifiers = subterms(roots).filter(({ op }) => op === "exists" || op === "forall");
  return quantifiers.flatMap(({ op, args: [bound, body] }) => demandsOn(bound, op === "exists" ? body : not(body)));
}

/** A quorum is a subset, or whatever a constant relation gives members to. */
function demandsOn(quorum: Term, formula: Term): Demand[] {
  const own = conjunctsIn(formula).filter(({ free }) => free.includes(quorum));
  const isMembership = (it: Term, member: Term) =>
    it.op === "apply" && it.symbol?.role !== "state" && it.args.includes(quorum) && it.args.includes(member);
  const asked = own.flatMap(({ op, args: [member, body] }) => {
    const membership = op === "forall" && subterms([body]).find((it) => isMembership(it, member));
    return membership ? { member, membership, property: replaced(body, membership, TRUTH) } : [];
  });
  const restrictions = own.filter(({ op, symbol }) => op === "apply" && symbol !== asked[0]?.membership.symbol);
  return asked.map(({ member, membership, property }) => ({
    member,
    properties: [...new Set([...conjunctsIn(property), property])].filter(
      (it) => readsState(it) && !it.free.includes(quorum),
    ),
    of: (it) => exists([quorum], and(...restrictions, forall([member], implies(membership, it)))),
  }));
}

/** The literal over these variables, in each way that uses the member. */
function instancesOf(literal: Term, member: Term, variables: readonly Term[]): Term[] {
  const choices = literal.free.map(({ sort }) =>
    [...new Set([member, ...variables])].filter((it) => canonical(it.sort) === canonical(sort)),
  );
  return tuplesOf(choices).flatMap((values) =>
    values.includes(member) ? substitute(literal, pairing(literal.free, values)) : [],
  );
}
