/** A finite instance with its samples, and a solver for each of its transitions. */

import type { Literal } from "../../sat/literal.js";
import { cached } from "../../tla/cached.js";
import type { Random } from "../../tla/values/random.js";
import { isInteger, numberOf } from "../../tla/values/scalars.js";
import type { Statement, Transition } from "../encode/system.js";
import { bitCount } from "../encode/vocabulary.js";
import { StepSolver } from "../finite/induction.js";
import type { Bits, Instance } from "../finite/instance.js";
import { Sampler } from "../finite/sampler.js";
import { Samples } from "../finite/samples.js";
import { BOOL } from "../logic/sorts.js";
import type { Atom } from "./atoms.js";
import { TruthTable } from "./blocking.js";
import { Grounding } from "./diagram.js";

const INITIAL_DRAWS = 40;
const MOST_STATES = 25_000;
/** How many states are taken to follow a state that no lemma excludes. */
const SEQUEL = 64;

export class SampledInstance {
  /** They are reachable. */
  readonly samples: Samples;
  /** With these, the states that no lemma can tell from reachable ones. */
  tables: TruthTable[] = [];
  readonly solverOf = cached((transition: Transition) => new StepSolver(this.instance, transition));
  private assumed: Samples;
  private readonly sampler: Sampler;

  /** `work` is in steps of the simulator. */
  constructor(
    readonly instance: Instance,
    conditions: readonly Pick<Statement, "formula">[],
    work: number,
    private readonly random: Random,
    private readonly poll: () => void,
  ) {
    this.samples = new Samples(instance);
    this.assumed = new Samples(instance);
    this.sampler = new Sampler(instance, random, poll);
    const given = conditions.map(({ formula }) => instance.now.formula(formula));
    const most = Math.min(this.sampler.affords(work), MOST_STATES);
    const typical = this.initialStates(given, true);
    const isExhausted = this.sampler.search(this.samples, typical, most);
    if (!isExhausted) this.sampler.walk(this.samples, typical, most);
    if (instance.cells.some(({ symbol }) => symbol.role === "constant"))
      this.sampler.walk(this.samples, this.initialStates(given, false), most / 3);
  }

  get grounding(): Grounding {
    return this.tables[0].grounding;
  }

  /** Starts over with the reachable samples alone. */
  useAtoms(atoms: readonly Atom[]): void {
    this.assumed = new Samples(this.instance);
    this.tables = [new TruthTable(new Grounding(this.instance, atoms, this.poll), this.samples)];
  }

  anySample(): Bits {
    return this.samples.at(this.random.below(this.samples.count));
  }

  /** Treats the states, and some that follow them, as reachable. Returns them. */
  assume(states: readonly Bits[]): Samples {
    const added = new Samples(this.instance);
    this.sampler.forget();
    this.sampler.search(added, states, SEQUEL);
    this.sampler.walk(added, states, 4 * SEQUEL);
    for (let i = 0; i < added.count; i++) this.assumed.add(added.at(i));
    this.tables[1] = new TruthTable(this.grounding, this.assumed);
    return added;
  }

  private initialStates(given: readonly Literal[], isTypical: boolean): Bits[] {
    const solvers = this.instance.system.transitions
      .filter(({ kind, isInitial }) => kind === "step" && isInitial)
      .map(this.solverOf);
    return solvers.flatMap((solver) => {
      const draw = (wires: readonly Literal[]) => {
        const answer = solver.solve(wires, 2000, this.random);
        return answer.kind === "broken" ? [answer.after] : [];
      };
      const wishes = isTypical ? this.typicalConstants() : [];
      const wires = [...given];
      for (const wish of wishes) if (draw([...wires, wish]).length > 0) wires.push(wish);
      return Array.from({ length: Math.ceil(INITIAL_DRAWS / solvers.length) }, () => draw(wires)).flat();
    });
  }

  /** What a cfg would say: quorums are the majorities, other sets are full, and a number is the cfg's own or, if it is a bound, the largest. */
  private typicalConstants(): Literal[] {
    const { instance } = this;
    const { given } = instance.system.problem;
    return instance.cells.flatMap(({ symbol: { role, name, params, result }, args, value }) => {
      if (role !== "constant") return [];
      const [sort] = params.map((it) => it.sort);
      if (result === BOOL)
        return (
          value[0][1] ^ +(sort?.kind === "subsets" && 2 * bitCount(args[0]) <= instance.domainOf(sort.base).length)
        );
      const own = given.find((it) => it.definition.name === name && isInteger(it.value));
      const wanted = own && numberOf(own.value) <= 1 ? value.filter(([it]) => it === numberOf(own.value)) : [];
      return [...wanted, ...value.toReversed()].map(([, wire]) => wire);
    });
  }
}
