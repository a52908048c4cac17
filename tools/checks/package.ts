/** Installs the package outside the checkout, from `npm pack` and from a git URL, and uses it there without Java. */
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { $ } from "execa";
import { PACKAGE_ROOT } from "../../src/library/package-root.js";
import { Tally } from "../harness/tally.js";

const CARRIED = /^(docs\/|editors\/|grammars\/|modules\/|protocols\/|holes\.schema\.json$|LICENSE$|README\.md$)/;
const SKETCH = "node_modules/scythe/protocols/raft-reconfig/raft-reconfig.tla";

/** It is compiled against the declarations, with no types of Node's, and then run. */
const CONSUMER = String.raw`
import { type CheckResult, check, findAttack, repair, synthesize } from "scythe";

const text = "---- MODULE Bit ----\nVARIABLE b\nInit == b = FALSE\nNext == b' = ~b\n====";
const result: CheckResult = await check({ spec: { text }, config: { text: "INIT Init NEXT Next" } });
console.log(result.status === "ok" && result.distinctStates, ...[findAttack, repair, synthesize].map((call) => typeof call));
`;

const ALGORITHM = "---- MODULE Flip ----\n(* --algorithm Flip { variable b = TRUE; { b := ~b } } *)\n====\n";

const scratch = mkdtempSync(join(tmpdir(), "scythe-package-"));
const { stdout: listed } = await $({ cwd: PACKAGE_ROOT })`git ls-files -z --cached --others --exclude-standard`;
const files = listed.split("\0").filter((file) => file !== "" && existsSync(join(PACKAGE_ROOT, file)));

/** The checkout builds the tarball, as it has its dependencies already. */
async function tarball(): Promise<string> {
  const { stdout } = await $({ cwd: PACKAGE_ROOT, lines: true })`npm pack --silent --pack-destination ${scratch}`;
  return join(scratch, stdout[stdout.length - 1]);
}

/** A new repository, so that changes that are not committed are tried too. */
async function gitUrl(): Promise<string> {
  const cwd = join(scratch, "repository");
  for (const file of files) cpSync(join(PACKAGE_ROOT, file), join(cwd, file));
  await $({ cwd })`git init --quiet`;
  await $({ cwd })`git add --all`;
  const identity = ["-c", "user.name=Scythe", "-c", "user.email=scythe@example.invalid"];
  await $({ cwd })`git ${identity} commit --quiet --no-gpg-sign --message Package`;
  return `git+${pathToFileURL(cwd)}`;
}

async function tryInstalled(cwd: string, source: string): Promise<void> {
  const bin = join(cwd, "only-node");
  mkdirSync(bin, { recursive: true });
  symlinkSync(process.execPath, join(bin, "node"));
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await $({ cwd })`npm install --no-audit --no-fund --prefer-offline ${source}`;

  const installed = (file: string) => join(cwd, "node_modules", "scythe", file);
  const missing = files.filter((file) => CARRIED.test(file) && !existsSync(installed(file)));
  assert.deepEqual(missing, []);
  assert.match(readFileSync(installed("dist/THIRD-PARTY-LICENSES.md"), "utf8"), /^## yargs /m);

  const run = $({ cwd, extendEnv: false, env: { PATH: bin } });
  const scythe = join(cwd, "node_modules", ".bin", "scythe");
  assert.match((await run`${scythe} synth ${SKETCH} --no-extra-checks --report page.html`).stdout, /^Solved\./);
  assert.match(readFileSync(join(cwd, "page.html"), "utf8"), /<h1>Solved\./);
  assert.match((await run`${scythe} bench --filter lock-server/599`).stdout, /1 of 1/);

  const election = [installed("protocols/election/election.tla"), "--const", "MaxTerm=1"];
  const lock = installed("protocols/lock-server/lock-server.tla");
  writeFileSync(join(cwd, "Flip.tla"), ALGORITHM);
  const commands: [string[], RegExp][] = [
    [["check", ...election], /^No violation\./],
    [["simulate", ...election, "--runs", "10"], /^No violation found/m],
    [["faults", ...election, "--fault", "crash"], /^No attack/m],
    [["repair", lock], /^Already correct/],
    [["prove", lock], /^Proved/],
    [["grammar", ...election, "--holes", installed("protocols/election/vote.holes.json")], /"MayVote"/],
    [["translate", "Flip.tla"], /BEGIN TRANSLATION/],
    [["completion", "bash"], /scythe/],
  ];
  for (const [args, output] of commands) assert.match((await run`${scythe} ${args}`).stdout, output);
  assert.match((await run`${`${scythe}-tlc`} ${lock}`).stdout, /80 distinct states found/);
  assert.equal((await run({ reject: false })`${scythe} tlc status`).exitCode, 4);
  const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params: { capabilities: {} } });
  const server = run({ reject: false, stdin: "pipe" })`${scythe} lsp`;
  server.stdin.write(`Content-Length: ${request.length}\r\n\r\n${request}`);
  server.stdout.on("data", (text) => `${text}`.includes("}") && server.stdin.end());
  assert.match((await server).stdout, /"hoverProvider":true/);

  writeFileSync(join(cwd, "use.ts"), CONSUMER);
  await $({ cwd, preferLocal: true, localDir: PACKAGE_ROOT })`tsc --strict --module nodenext --target es2022 use.ts`;
  assert.equal((await run`node use.js`).stdout, "2 function function function");
}

const tally = new Tally();
for (const [name, source] of Object.entries({ tarball, git: gitUrl })) {
  const fault = await source()
    .then((from) => tryInstalled(join(scratch, name), from))
    .catch((error: Error) => error.message);
  tally.record(name, fault ?? undefined);
}
rmSync(scratch, { recursive: true });
tally.finish();
