/** One bottom-up pass over a grammar, by size. It can stop after any expression and go on later. */
import { type NormalForm, NormalForms } from "./normal-form.js";
import type { EnumerationPlan, PlannedRule, Representative } from "./plan.js";
import type { Reduction } from "./reduction.js";
import type { Vectors } from "./vectors.js";

/** Work is counted in cells of vectors. This is what an expression costs besides its own. */
const WORK_PER_EXPRESSION = 32;
const BYTES_PER_CLASS = 200;
const BYTES_PER_FORM = 500;

export class Enumeration {
  /** By non-terminal, smallest first. */
  readonly classes: Representative[][];
  /** Every term of the start up to this size is in a class. */
  size = 0;
  /** How many classes of the start have at most that size. */
  complete = 0;
  /** Every term of any size is in a class. */
  closed = false;
  generated = 0;
  work = 0;
  /** By non-terminal and size. */
  private readonly bySize: Representative[][][];
  private readonly seen: Set<NormalForm | Representative>[];
  private forms: NormalForms | undefined;
  /** By unit rule: how many classes of its slot it has passed on. */
  private readonly passed: number[] = [];
  private readonly steps = this.run();

  constructor(
    private readonly plan: EnumerationPlan,
    private readonly reduction: Reduction,
    readonly vectors: Vectors | undefined,
  ) {
    this.classes = plan.rules.map(() => []);
    this.bySize = plan.rules.map(() => []);
    this.seen = plan.rules.map(() => new Set());
  }

  get bytes(): number {
    const classes = this.classes.reduce((sum, list) => sum + list.length, 0);
    return classes * BYTES_PER_CLASS + (this.forms?.count ?? 0) * BYTES_PER_FORM + (this.vectors?.bytes ?? 0);
  }

  /** Tries one more expression or ends a size. False if the pass is closed, or void since it lacked a point. */
  step(): boolean {
    return !this.steps.next().done;
  }

  /** A non-terminal is taken only as far as it fits into a term of the start of the current size. */
  private *run(): Generator<void> {
    const { layers, rules, context } = this.plan;
    const layerRules = layers.map((layer) => layer.flatMap((nonTerminal) => rules[nonTerminal]));
    for (let size = 1; ; size++) {
      for (const [index, layer] of layers.entries()) {
        if (size > context[layer[0]]) yield* this.build(layerRules[index], size - context[layer[0]]);
      }
      if (this.vectors?.missed) return;
      this.size = size;
      this.complete = this.classes[0].length;
      this.work += size * WORK_PER_EXPRESSION;
      this.closed = rules.every((own) => own.every((rule) => this.spent(rule)));
      if (this.closed) return;
      yield;
    }
  }

  private *build(rules: readonly PlannedRule[], size: number): Generator<void> {
    for (const rule of rules) {
      if (rule.cost > 0) yield* this.combine(rule, [], size - rule.cost, size);
    }
    const units = rules.filter((rule) => rule.cost === 0);
    for (let moved = true; moved; ) {
      moved = false;
      for (const rule of units) {
        const source = this.classes[rule.slots[0]];
        this.passed[rule.id] ??= 0;
        while (this.passed[rule.id] < source.length && source[this.passed[rule.id]].size <= size) {
          const operand = source[this.passed[rule.id]++];
          if (this.offer(rule, [operand], size)) moved = true;
          yield;
        }
      }
    }
  }

  /** Offers the rule on every way to extend `chosen` by operands whose sizes add up to `left`. */
  private *combine(rule: PlannedRule, chosen: Representative[], left: number, size: number): Generator<void> {
    const slot = chosen.length;
    if (slot === rule.slots.length) {
      if (left === 0) this.offer(rule, [], size);
      return;
    }
    const bySize = this.bySize[rule.slots[slot]];
    if (slot === rule.slots.length - 1) {
      const skipsMirrors = rule.mirrored && this.reduction !== "none" && chosen[0].safe;
      for (const operand of bySize[left] ?? []) {
        if (skipsMirrors && operand.index < chosen[0].index && operand.safe) continue;
        this.offer(rule, [...chosen, operand], size);
        yield;
      }
      return;
    }
    for (let part = 1; part < left; part++) {
      for (const operand of bySize[part] ?? []) yield* this.combine(rule, [...chosen, operand], left - part, size);
    }
  }

  /** Keeps the term if it starts a class, and says whether it did. */
  private offer(rule: PlannedRule, operands: readonly Representative[], size: number): boolean {
    const { head, production } = rule;
    const vectors = this.vectors?.covers(head) ? this.vectors : undefined;
    if (!production.unit) this.generated++;
    this.work += WORK_PER_EXPRESSION + (vectors?.width(head) ?? 0);
    if (!(vectors?.admit(rule, operands) ?? this.admitByText(rule, operands))) return false;
    const index = this.classes[head].length;
    const total = (production.unit || production.total) && operands.every((operand) => operand.total);
    const safe = total || (vectors?.neverFails(head, index) ?? false);
    const term = { production, operands, size, rule, index, total, safe };
    this.classes[head].push(term);
    this.bySize[head][size] ??= [];
    this.bySize[head][size].push(term);
    return true;
  }

  private admitByText({ head, production }: PlannedRule, operands: readonly Representative[]): boolean {
    if (this.reduction !== "none") {
      this.forms ??= new NormalForms();
      return this.firstSight(head, this.forms.of(production, operands));
    }
    if (!production.unit) return true;
    // Units may form cycles, and several chains of them may bring the same term.
    const term = withoutUnits(operands[0]);
    return term.rule.head !== head && this.firstSight(head, term);
  }

  private firstSight(nonTerminal: number, key: NormalForm | Representative): boolean {
    if (this.seen[nonTerminal].has(key)) return false;
    this.seen[nonTerminal].add(key);
    return true;
  }

  /** The rule has been tried on all tuples of the present classes. */
  private spent({ head, slots, cost }: PlannedRule): boolean {
    const largest = slots.reduce((sum, slot) => sum + (this.classes[slot].at(-1)?.size ?? Infinity), cost);
    return largest <= this.size - this.plan.context[head];
  }
}

function withoutUnits(term: Representative): Representative {
  return term.production.unit ? withoutUnits(term.operands[0]) : term;
}
