const DECAY = 0.95;
const RESCALE_ABOVE = 1e100;

/** A heap of variables, first those that took part in recent conflicts. */
export class ActivityOrder {
  private readonly activity: number[] = [];
  private readonly heap: number[] = [];
  /** By variable; -1 when it is not in the heap. */
  private readonly position: number[] = [];
  private increment = 1;

  addVariable(): void {
    this.activity.push(0);
    this.position.push(-1);
  }

  insert(variable: number): void {
    if (this.position[variable] < 0) this.rise(variable, this.heap.length);
  }

  bump(variable: number): void {
    this.activity[variable] += this.increment;
    if (this.position[variable] >= 0) this.rise(variable, this.position[variable]);
  }

  decay(): void {
    this.increment /= DECAY;
    if (this.increment < RESCALE_ABOVE) return;
    for (let variable = 0; variable < this.activity.length; variable++) this.activity[variable] /= RESCALE_ABOVE;
    this.increment /= RESCALE_ABOVE;
  }

  pop(): number | undefined {
    const { heap, activity } = this;
    const last = heap.pop();
    if (last === undefined) return undefined;
    const top = heap.length > 0 ? heap[0] : last;
    this.position[top] = -1;
    if (top === last) return top;
    let at = 0;
    for (let child = 1; child < heap.length; child = 2 * at + 1) {
      if (child + 1 < heap.length && activity[heap[child + 1]] > activity[heap[child]]) child++;
      if (activity[heap[child]] <= activity[last]) break;
      this.place(heap[child], at);
      at = child;
    }
    this.place(last, at);
    return top;
  }

  private rise(variable: number, from: number): void {
    const { heap, activity } = this;
    let at = from;
    while (at > 0 && activity[heap[(at - 1) >> 1]] < activity[variable]) {
      this.place(heap[(at - 1) >> 1], at);
      at = (at - 1) >> 1;
    }
    this.place(variable, at);
  }

  private place(variable: number, at: number): void {
    this.heap[at] = variable;
    this.position[variable] = at;
  }
}
