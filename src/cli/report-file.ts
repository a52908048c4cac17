/** The file of `--report`. */

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { PACKAGE_ROOT, VERSION } from "../library/package-root.js";
import { requireReplaceable, writeOutput } from "../library/stages/outputs.js";
import type { Reportable } from "../report/html/page.js";
import { reportPage } from "../report/html/page.js";
import { InputError } from "../tla/diagnostic.js";

const ASSETS = join(PACKAGE_ROOT, "src", "report", "html", "assets");
const STYLES = ["page.css", "trace.css", "patch.css", "bench.css"];
const REPORT = { noun: "report", mark: /<footer>Made by Scythe / };

export interface ReportArguments {
  readonly _: readonly (string | number)[];
  readonly report?: string;
  readonly spec?: string;
  readonly trace?: string;
  readonly out?: string;
}

export class ReportFile {
  /** Throws if the file cannot be written, or is no earlier report. */
  constructor(
    readonly file: string,
    private readonly argv: ReportArguments,
  ) {
    const hint = "Give the report a name of its own that ends in .html.";
    const { trace, out } = argv;
    // yargs reads --no-report as false.
    if (!file || /[\\/]$/.test(file)) throw new InputError("bad-option", "--report needs a file.", undefined, hint);
    if ([trace, out].some((other) => other !== undefined && resolve(other) === resolve(file))) {
      throw new InputError("bad-option", "--report needs a file that no other option names.", undefined, hint);
    }
    requireReplaceable(file, REPORT);
  }

  write(page: Buffer): void {
    writeOutput(this.file, page, REPORT);
  }

  pageOf(result: Reportable): Buffer {
    const { _: words, spec: subject } = this.argv;
    const run = { command: words.join(" "), subject, args: process.argv.slice(2), version: VERSION };
    const asset = (name: string) => readFileSync(join(ASSETS, name), "utf8");
    return Buffer.from(reportPage(result, run, { style: STYLES.map(asset).join(""), script: asset("stepper.js") }));
  }
}
