/** Records what a jar says of the small specs: `TLA2TOOLS_JAR=... npx tsx test/check/tlc/record.ts NAME`. */
import { writeFileSync } from "node:fs";
import { execa } from "execa";
import { localCommand } from "../../../src/check/tlc/command.js";
import { inScratchFolder } from "../../../src/check/tlc/jvm.js";
import { checkOf, stage, writeStaged } from "../../../src/check/tlc/stage.js";
import { findToolchain } from "../../../src/check/tlc/toolchain.js";
import { asWritten } from "../../../src/check/verifier.js";
import { modelOf, SMALL_SPECS } from "../small-specs.js";

/** What tells of the machine: the files that SANY read, and the description of the JVM. */
const LOCAL = /^Parsing file .*\n|@!@!@STARTMSG 2187:[\s\S]*?@!@!@ENDMSG 2187 @!@!@\n/gm;

const toolchain = await findToolchain();
let recording = "";
for (const { name, body, cfg, severalRuns } of SMALL_SPECS) {
  if (severalRuns) continue;
  const model = modelOf(body, cfg);
  const { stdout } = await inScratchFolder(({ folder }) => {
    const staged = writeStaged(stage([checkOf(model)], asWritten(model).sources()), folder);
    const command = localCommand(toolchain, staged, 1, { isShort: true });
    const options = [`-Duser.home=${folder}`, `-Djava.io.tmpdir=${folder}`, "-cp", toolchain.jar.path];
    return execa(toolchain.java.command, [...options, ...command], { cwd: folder, reject: false });
  });
  recording += `### ${name}\n${stdout.replace(LOCAL, "")}\n`;
}
writeFileSync(new URL(`transcripts/${process.argv[2]}.txt`, import.meta.url), recording);
