/** The arguments of a script. A mistake in them prints the usage and exits with status 2. */
import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { parseArgs } from "node:util";

export class CommandLine {
  private readonly flags: Record<string, unknown>;
  private readonly positionals: string[];

  /** The script takes the flags that `usage` shows: `[--all]`, or with a value, `[--seed N]`. */
  constructor(private readonly usage: string) {
    const options = Object.fromEntries(
      [...usage.matchAll(/\[--([\w-]+)( \w+)?\]/g)].map(([, name, value]) => [
        name,
        { type: value ? "string" : "boolean" } as const,
      ]),
    );
    try {
      ({ values: this.flags, positionals: this.positionals } = parseArgs({ options, allowPositionals: true }));
    } catch (error) {
      this.refuse((error as Error).message);
    }
  }

  has(flag: string): boolean {
    return this.flags[flag] === true;
  }

  /** The value of a flag, or the positional argument at an index. */
  text(key: string | number): string | undefined {
    return typeof key === "number" ? this.positionals[key] : (this.flags[key] as string | undefined);
  }

  count(key: string | number, fallback?: number): number {
    const text = this.text(key) ?? `${fallback ?? "nothing"}`;
    return /^\d+$/.test(text) ? Number(text) : this.refuse(`Expected a whole number, found ${text}.`);
  }

  /** The first positional argument: the folder that holds corpus/ and table1/. */
  sharedFolder(): string {
    const folder = this.text(0) ?? this.refuse("Name the shared folder.");
    return existsSync(join(folder, "corpus")) ? resolve(folder) : this.refuse(`${folder} has no corpus/ in it.`);
  }

  private refuse(reason: string): never {
    console.error(`${reason}\nUsage: tsx ${relative("", dirname(process.argv[1]))}/${this.usage}`);
    process.exit(2);
  }
}
