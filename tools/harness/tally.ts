/** Counts the cases of a script. It prints a line for each failure, and at the end the totals. */
export class Tally {
  private passed = 0;
  private failed = 0;

  /** `fault` is absent if the case passed. */
  record(name: string, fault: string | undefined): void {
    if (fault === undefined) {
      this.passed++;
    } else {
      this.failed++;
      console.log(`FAIL ${name}: ${fault.replace(/\s+/g, " ")}`);
    }
  }

  compare(name: string, expected: string, actual: string): void {
    this.record(name, actual === expected ? undefined : `expected ${expected}, got ${actual}`);
  }

  /** A run without cases fails too, since a wrong folder or filter must not look like a pass. */
  finish(): void {
    console.log(`${this.passed} passed, ${this.failed} failed`);
    if (this.failed > 0 || this.passed === 0) process.exitCode = 1;
  }
}
