/**
 * The diagram of a state (Karbyshev et al., CAV 2015) has a variable for each element of the instance, and says which atoms
 * hold of them. A lemma that excludes the state is the negation of a part of it that no sample matches.
 */

import type { Literal } from "../../sat/literal.js";
import { cached } from "../../tla/cached.js";
import { Random } from "../../tla/values/random.js";
import { Simulator } from "../finite/circuit.js";
import { type Bits, type Instance, tuplesOf, valuationOf } from "../finite/instance.js";
import { setAtRandom } from "../finite/sampler.js";
import { canonical, type Sort } from "../logic/sorts.js";
import { FALSITY, pairing, substitute, type Term, TRUTH, variable } from "../logic/terms.js";
import type { Atom } from "./atoms.js";

/** An atom at some of the elements. */
export interface Fact {
  /** Its position in the list of atoms. */
  readonly atom: number;
  /** For each free variable of the atom, the position of an element. */
  readonly elements: readonly number[];
  readonly formula: Term;
  readonly wire: Literal;
}

export interface Element {
  readonly variable: Term;
  /** Its position in the domain of its sort. */
  readonly index: number;
}

const ARBITRARY_STATES = 1024;

/** All atoms at all arguments, in one instance. */
export class Grounding {
  /** Those of one atom lie together, its last variable varying fastest. */
  readonly wires: Literal[] = [];
  /** By atom: where its wires start, and how far apart those of each variable's values are. */
  readonly layouts: readonly { readonly start: number; readonly strides: readonly number[] }[];
  readonly simulator: Simulator;
  private signatures?: Int32Array[];
  private diagram?: { elements: Element[]; facts: Fact[] };

  constructor(
    readonly instance: Instance,
    readonly atoms: readonly Atom[],
    poll: () => void,
  ) {
    this.layouts = atoms.map(({ formula }) => {
      poll();
      const { free } = formula;
      const start = this.wires.length;
      for (const args of instance.argumentsOf(free))
        this.wires.push(instance.now.formula(formula, valuationOf(free, args)));
      return { start, strides: free.map((_, i) => instance.countOf(free.slice(i + 1))) };
    });
    this.simulator = new Simulator(instance.circuit, this.wires);
  }

  diagramOf(state: Bits): { elements: readonly Element[]; facts: readonly (Fact & { isTrue: boolean })[] } {
    this.diagram ??= this.allFacts();
    const words = this.simulator.run(this.instance.bits, state);
    const facts = this.diagram.facts.map((it) => ({ ...it, isTrue: words[it.wire] !== 0 }));
    return {
      elements: this.diagram.elements,
      facts: facts.filter(({ atom, isTrue }) => !isTrue || !this.atoms[atom].isProjection),
    };
  }

  /** Whether the first wire seems to imply the second, and not the other way round, by some arbitrary states. */
  isStronger(first: Literal, second: Literal): boolean {
    this.signatures ??= this.arbitraryWords();
    const { signatures } = this;
    return (
      signatures.every((words) => (words[first] & ~words[second]) === 0) &&
      signatures.some((words) => words[first] !== words[second])
    );
  }

  private arbitraryWords(): Int32Array[] {
    const { instance, simulator } = this;
    const random = new Random(1);
    return Array.from({ length: ARBITRARY_STATES / 32 }, () => {
      for (const cell of instance.cells) setAtRandom(cell, simulator, random);
      return simulator.run([], []).slice();
    });
  }

  private allFacts(): { elements: Element[]; facts: Fact[] } {
    const elements: Element[] = [];
    const elementsOf = cached((sort: Sort) =>
      this.instance.domainOf(sort).map((_, index) => elements.push({ variable: variable(sort), index }) - 1),
    );
    const seen = new Set([TRUTH, FALSITY]);
    const facts = this.atoms.flatMap(({ formula: pattern }, atom) =>
      tuplesOf(pattern.free.map(({ sort }) => elementsOf(canonical(sort)))).flatMap((own, i) => {
        const formula = substitute(
          pattern,
          pairing(
            pattern.free,
            own.map((it) => elements[it].variable),
          ),
        );
        if (seen.has(formula)) return [];
        seen.add(formula);
        return { atom, elements: own, formula, wire: this.wires[this.layouts[atom].start + i] };
      }),
    );
    return { elements, facts };
  }
}
