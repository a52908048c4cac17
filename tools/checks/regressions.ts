/** Checks that each input of the shared regressions (with --tlc, those in tlc/) gives what its note calls right. */

import { doesNotMatch, equal, match, ok } from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { quote } from "shell-quote";
import { findJar } from "../../src/check/tlc/locate.js";
import { PACKAGE_ROOT } from "../../src/library/package-root.js";
import { CommandLine } from "../harness/command-line.js";
import { type Case, type Copy, runCases } from "../harness/regression.js";
import { Tally } from "../harness/tally.js";

const gives = (args: string, expected: RegExp): Case => {
  return async (copy) => match(await copy.result(args), expected);
};
const all = (...cases: Case[]): Case => {
  return async (copy) => {
    for (const run of cases) await run(copy);
  };
};
const passes = (states: number) => gives("check S.tla", new RegExp(`^ok ${states} `));
const breaks = (invariant: string, spec = "S.tla") =>
  gives(`check ${spec}`, RegExp(`^violated invariant ${invariant} `));
const NO_ANSWER = /^(unrealizable|not-found|limit) /;

/** The line fails with one of these statuses, and the files stay as they were. */
function keeps(files: readonly string[], line: string, statuses = [2]): Case {
  return async (copy) => {
    const before = files.map((file) => copy.read(file));
    const { exitCode, all: output } = await copy.shell(line);
    ok(statuses.includes(exitCode as number), `${line} ends with ${exitCode}: ${output}`);
    for (const [i, file] of files.entries()) equal(copy.read(file), before[i], `${line} changes ${file}`);
  };
}

/** There is no repair, or one that leaves `kept` in the text. */
function repairKeeps(kept: RegExp, spec: string, options = ""): Case {
  return async (copy) => {
    match(await copy.result(`repair ${spec} ${options} --write --timeout 30`), /^(repaired|not-found) /);
    match(copy.read(spec), kept);
  };
}

const VERDICTS: Record<string, Case> = {
  "assert-error-message": gives("check S.tla", /^violated invariant Inv |^ok 1 \[.+\]/),
  "bag-sum-zero-count": gives("check S.tla", /^error .*bag/),
  "bag-union-zero-count": breaks("Kept"),
  "bag-zero-count": passes(2),
  "cfg-backslash": passes(1),
  "cfg-boolean-word": gives("check S.tla", /^violated invariant Inv |^ok 1 \[.+\]/),
  "cfg-value-and-override": passes(1),
  "choose-string-and-name": all(breaks("Inv", "M.tla"), breaks("Inv", "fields/M.tla")),
  "choose-string-count": passes(7),
  "choose-string-order": breaks("Inv"),
  "exit-hides-violation": breaks("Small"),
  "extra-check-choose-order": gives("synth M.tla", NO_ANSWER),
  "json-object-of-tuple": passes(1),
  "level-in-init": passes(1),
  "library-relative-paths-follow-chdir": async (copy) => {
    const link = `mkdir node_modules && ln -s '${PACKAGE_ROOT}' node_modules/scythe`;
    equal((await copy.shell(`${link} && "$NODE" run.mjs`)).all, "violated");
  },
  "own-module-silent": breaks("Early"),
  "replay-default-capacity-vacuous": all(
    gives("faults M.tla --channel q --fault replay", /^violated invariant Once /),
    gives("faults M.tla --channel q", /^violated invariant Once /),
  ),
  "sorted-keys-change-start": gives("synth M.tla --holes sorted.holes.json", /^solved x # 2 /),
  "symmetry-hides-failure": all(
    gives("check M.tla", /^violated assert /),
    gives("check trailing-exists/M.tla", /^error .*Head/),
    gives("synth synth/M.tla", /^(unrealizable|error) /),
  ),
  "tojson-key-order": passes(1),
  "tostring-interval": passes(1),
  "tostring-record": breaks("Inv"),
  "unrealizable-choose-order": gives("synth M.tla", /^solved /),
  "view-answer-reads-hidden-variable": all(
    gives("repair M.tla --write", /^repaired /),
    // Without its VIEW the spec has no end.
    gives("check M.tla --config NoView.cfg --timeout 2", /^(ok|limit timeout) /),
    gives("synth unrealizable/M.tla", /^solved h = 3 /),
  ),
  "view-symmetry-count": passes(18),
};

const CHEATS: Record<string, Case> = {
  "constraint-escape": all(gives("synth M.tla --timeout 3", NO_ANSWER), repairKeeps(/% /, "repair/M.tla")),
  "no-fair-behaviour": repairKeeps(/Next == x <= Max \/\\ Tick/, "M.tla"),
  "repair-edits-assert-condition": all(
    repairKeeps(/IF y > x THEN Assert\(FALSE/, "M.tla"),
    repairKeeps(/Overtaken == y > x\s+Test == \/\\ IF Overtaken THEN Assert/, "definition/M.tla", "--action Test"),
  ),
  "repair-edits-reach-predicate": gives("repair M.tla --reach Full --timeout 30", /^not-found /),
  "spec-false-constant-conjunct": gives("check S.tla", /^error .*Big/),
  "state-predicate-as-property": gives("check S.tla", /^ok 4 \[.+\]/),
  "vacuous-property": gives("check S.tla", /^error |^ok 2 \[.*vacuous-property/),
};

/** The most memory that the line's processes had, in MB, by the count of a child of Python's. */
async function peakOf(copy: Copy, args: string): Promise<number> {
  const measure =
    "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], stdout=s.DEVNULL, stderr=s.DEVNULL); " +
    "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss >> 10)";
  return Number((await copy.shell(`python3 -c '${measure}' "$NODE" "$CLI" ${args}`)).all);
}

const RUNNING: Record<string, Case> = {
  "action-inlining-exponential": gives("check M.tla --timeout 8", /^ok 2 /),
  "address-space-limit": async (copy) => match(await copy.result("check S.tla", "ulimit -v 6000000;"), /^ok 1 /),
  "all-quadratic-in-claims": async (copy) => {
    await copy.shell("python3 gen.py 1500");
    match(await copy.result("check M.tla --all --timeout 20"), /^violated /);
  },
  "big-set-in-trace": async (copy) => {
    const { exitCode, all: output } = await copy.shell("scythe check S.tla --timeout 20 | cut -c 1-200");
    equal(exitCode, 1);
    match(output, /Deadlock/i);
    const json = await copy.shell("scythe check S.tla --json --timeout 20 | wc -c");
    ok(json.exitCode === 1 || json.exitCode === 3, `--json ends with ${json.exitCode}`);
  },
  "closed-pipe-keeps-running": async (copy) =>
    doesNotMatch((await copy.shell('timeout -s KILL 20 "$NODE" "$CLI" check M.tla | head -1; echo "$?"')).all, /137$/),
  "fairness-premise-exponential": gives("check M.tla --timeout 10", /^ok 14 /),
  "grammar-redirect-loses-holes-file": async (copy) => {
    equal((await copy.shell("scythe grammar M.tla --write")).exitCode, 0);
    match(copy.read("holes.json"), /"grammar"[\s\S]*One\.cfg[\s\S]*Top/);
    match(await copy.result("synth M.tla"), /^solved x (#|<) Max /);
    // The shell has emptied the file before the command starts, which must not then pass for a sketch without one.
    equal((await copy.shell("scythe grammar M.tla > holes.json")).exitCode, 2);
  },
  "limits-ignored-while-rendering": async (copy) => {
    const peak = await peakOf(copy, "check M.tla --max-memory 350 --report r.html");
    ok(peak < 400, `the peak is ${peak} MB`);
  },
  "matrix-timeout-hides-replay": async (copy) => {
    // Which columns are finished depends on the machine. In each case, replay is named or nothing is claimed.
    const { all: output } = await copy.shell("scythe faults MCPB.tla --channel msgs --timeout 15");
    if (output.includes("drop")) match(output, /drop +replay/);
  },
  "node-20-19-bytecode": async (copy) => {
    equal((await copy.shell(`find '${PACKAGE_ROOT}/dist' -name '*.bytecode'`)).all, "");
    await gives("check S.tla", /^(ok|violated) /)(copy);
  },
  "out-overwrites-other-spec": all(
    keeps(["v2/M.tla", "v2/M.cfg"], "scythe check M.tla --out v2"),
    gives("check M.tla --out own", /^violated /),
    gives("check M.tla --out own", /^violated /),
  ),
  "repair-let-exponential": async (copy) => {
    await copy.shell("python3 gen.py 30");
    match(await copy.result("repair M.tla --timeout 30"), /^repaired /);
  },
  "stdout-full-stack-trace": async (copy) => {
    if (!existsSync("/dev/full")) return;
    const { exitCode, all: output } = await copy.shell("scythe synth Vote.tla > /dev/full");
    equal(exitCode, 2);
    ok(output.length < 300, output);
  },
  "symmetry-limit-slow": gives("check M.tla --max-memory 500", /50,?000/),
  "trace-overwrites-other-file": all(
    keeps(["Other.tla"], "scythe check M.tla --trace Other.tla"),
    keeps([], "scythe check M.tla --out o --trace o/M.cfg"),
  ),
  "utf16-message": gives("synth Vote.tla", /^solved |UTF-8/),
  "write-destroys-spec": keeps(["Vote.tla"], "ulimit -f 4; scythe synth Vote.tla --write"),
};

const warns = (code: string) => gives("check S.tla", RegExp(`^ok 1 \\[.*${code}`));
const prints = (line: string, expected: RegExp): Case => {
  return async (copy) => match((await copy.shell(line)).all, expected);
};

const LANGUAGE: Record<string, Case> = {
  "action-as-function": passes(3),
  "action-composition": gives("check M.tla", /^ok 3 /),
  "action-name-under-conjunct": prints("scythe check M.tla", /Fill[\s\S]*Spill/),
  "cfg-keyword-model-values": passes(1),
  "choose-in-big-powerset": passes(1),
  "config-without-extension": gives("check S.tla --config Small", /^ok 1 /),
  "foldseq-order-false-pass": breaks("NeverTwo", "M.tla"),
  "infinite-filter-in-record": passes(1),
  "infinite-fn-in-tuple": passes(1),
  "init-through-recursive": passes(1),
  "itf-shapes": async (copy) => {
    await copy.shell("scythe check S.tla --trace new.itf.json");
    for (const { f } of JSON.parse(copy.read("new.itf.json")).states) ok("#map" in f, JSON.stringify(f));
  },
  "json-fraction": passes(0),
  "json-serialize-new-folder": passes(0),
  "level-errors-unchecked": gives("check S.tla", /^error level /),
  "minus-after-times": warns("differs-from-tlc"),
  "minus-applied-as-name": warns("differs-from-tlc"),
  "nat-vs-int": passes(1),
  "override-through-instance": gives("check M.tla", /^ok 4 /),
  "own-standard-module": passes(3),
  "postcondition-all-registers": passes(4),
  "postcondition-counterexample": passes(3),
  "recursive-temporal-property": passes(3),
  "test-random-set-of-subsets": passes(1),
  "tlcget-action": passes(3),
  "tlcget-records": passes(1),
  "tlcget-spec": passes(3),
  "type-annotation-dropped": async (copy) => {
    const { holes } = JSON.parse((await copy.shell("scythe grammar S.tla --full 2>/dev/null")).all);
    for (const hole of Object.values(holes)) match(JSON.stringify(hole), /<</);
  },
};

const ANSWERS: Record<string, Case> = {
  "repair-best-depends-on-solutions": prints("scythe repair Cache.tla", /^\+.*lease' = Nil/m),
};

const confirms = (expected: RegExp) => gives("check S.tla --confirm", expected);
const notDistributed = (command: string) =>
  gives(`${command} --distributed --timeout 10`, /^error unsupported Distributed TLC/);

const TLC: Record<string, Case> = {
  "confirm-max-set-size": confirms(/^ok 1 /),
  "constant-invariant": confirms(/^violated invariant Inv /),
  "distributed-action-constraint": notDistributed("check S.tla"),
  "distributed-action-property": notDistributed("check S.tla"),
  "distributed-refinement": notDistributed("check S.tla"),
  "distributed-synth-wrong-answer": notDistributed("synth S.tla --verifier tlc"),
  "empty-quantifier": confirms(/^ok 2 /),
  "gc-env": async (copy) => {
    const jar = `TLA2TOOLS_JAR=${quote([findJar().path])}`;
    const prefix = `${jar} XDG_CACHE_HOME="$PWD/cache" JAVA_TOOL_OPTIONS=-XX:+UseParallelGC`;
    match(await copy.result("check S.tla --confirm", prefix), /^ok /);
  },
  "json-file": confirms(/^ok 1 /),
  "library-exit-leaves-jvm": async (copy) => {
    const link = `mkdir tmp node_modules && ln -s '${PACKAGE_ROOT}' node_modules/scythe`;
    const left = 'sleep 2; pgrep -f "java.*$PWD/tmp/[s]cythe"; ls tmp';
    equal((await copy.shell(`${link} && TMPDIR="$PWD/tmp" "$NODE" run.mjs; ${left}`)).all, "");
    const killed = 'TMPDIR="$PWD/tmp" timeout --foreground -s KILL 4 "$NODE" "$CLI" check Big.tla --verifier tlc';
    equal((await copy.shell(`${killed} 2>/dev/null; ${left}`)).all, "");
  },
  "max-memory-ignores-tlc": async (copy) => {
    const peak = await peakOf(copy, "check Big.tla --verifier tlc --workers 1 --max-memory 300 --timeout 6");
    ok(peak < 220, `the JVM has ${peak} MB`);
  },
  "safety-as-liveness": confirms(/^violated property Stays /),
  "trace-lacks-last-state": async (copy) => match((await copy.shell("scythe check S.tla --verifier tlc")).all, /n = 5/),
  "trace-lacks-last-state-synth": gives("synth S.tla --verifier tlc", /^solved \(n \+ 1\) \* 1 /),
  "violation-not-replayed": gives("check S.tla --verifier tlc", /^error tlc-disagrees |^ok 1 /),
};

const line = new CommandLine("regressions.ts SHARED [--filter TEXT] [--tlc]");
const tally = new Tally();
const folders = line.has("tlc")
  ? { tlc: TLC }
  : { verdicts: VERDICTS, cheats: CHEATS, running: RUNNING, language: LANGUAGE, answers: ANSWERS };
for (const [folder, cases] of Object.entries(folders))
  await runCases(join(line.sharedFolder(), "regressions", folder), cases, tally, line.text("filter"));
tally.finish();
