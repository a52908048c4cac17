import { chmodSync, existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { exitStatusOf } from "../../src/cli/terminal.js";
import { PACKAGE_ROOT } from "../../src/library/package-root.js";
import { failureOf } from "../../src/library/protocol.js";
import { COUNTER, folderOf, INIT_NEXT, moduleOf, RING, SKETCH_FILES } from "../library/specs.js";
import { scythe } from "./scythe.js";

const FAILING = { "Spec.tla": moduleOf(RING), "Spec.cfg": `${INIT_NEXT}INVARIANT Small` };
const read = (folder, file, encoding = "utf8") => readFileSync(join(folder, file), encoding);

test.each([
  ["--out", "old", "old/Spec.tla"],
  ["--out", "old", "old/Spec.cfg"],
  ["--trace", "notes.json", "notes.json"],
  ["--report", "index.html", "index.html"],
])("%s %s leaves the user's %s alone", async (option, value, file) => {
  const folder = folderOf({ ...FAILING, [file]: "mine" });
  expect((await scythe(folder, ["check", "Spec.tla", option, value])).exitCode).toBe(2);
  expect(read(folder, file)).toBe("mine");
});

test("what Scythe wrote is replaced, until the user edits it", async () => {
  const folder = folderOf(FAILING);
  const run = () => scythe(folder, "check Spec.tla --out o --trace t.json --report r.html".split(" "));
  await run();
  writeFileSync(join(folder, "Spec.tla"), moduleOf(`${RING}\nNew == 1`));
  expect((await run()).exitCode).toBe(1);
  expect(read(folder, "o/Spec.tla")).toContain("New == 1");
  writeFileSync(join(folder, "o/Spec.cfg"), "edited");
  expect((await run()).stderr).toMatch(/Spec.cfg would overwrite a file that Scythe did not write/);
});

test("--write and --out keep Latin-1, CRLF, the mode and a link", async () => {
  const { "Spec.tla": spec, ...rest } = SKETCH_FILES;
  const folder = folderOf(rest);
  const real = join(folder, "real.txt");
  writeFileSync(real, spec.replace("kept", "gardé à part").replaceAll("\n", "\r\n"), "latin1");
  chmodSync(real, 0o640);
  symlinkSync("real.txt", join(folder, "Spec.tla"));
  await scythe(folder, ["synth", "Spec.tla", "--write", "--out", "o"]);
  for (const file of ["real.txt", "o/Spec.tla"])
    expect(read(folder, file, "latin1")).toContain("x < Max \\* gardé à part\r\n");
  expect(statSync(real).mode & 0o777).toBe(0o640);
});

test("--write changes no module of a library", async () => {
  const files = {
    ...SKETCH_FILES,
    "Spec.tla": "---- MODULE Spec ----\nEXTENDS Base\n====",
    "lib/Base.tla": moduleOf(COUNTER, "Base"),
  };
  const folder = folderOf(files);
  expect((await scythe(folder, ["synth", "Spec.tla", "--write", "--lib", "lib"])).stderr).toMatch(/folder of --lib/);
  expect(read(folder, "lib/Base.tla")).toBe(files["lib/Base.tla"]);
});

test("grammar --write keeps the rest of the holes file, and an emptied one is refused", async () => {
  const folder = folderOf({ ...SKETCH_FILES, "holes.json": '{"holes": {"MayGrow": {}}, "reach": ["x = 1"]}' });
  await scythe(folder, ["grammar", "Spec.tla", "--write"]);
  expect(JSON.parse(read(folder, "holes.json"))).toMatchObject({
    holes: { MayGrow: { grammar: {} } },
    reach: ["x = 1"],
  });
  writeFileSync(join(folder, "holes.json"), "");
  expect((await scythe(folder, ["grammar", "Spec.tla"])).stderr).toMatch(/holes.json is empty/);
});

test("a call goes by the working folder that it was made in", async () => {
  const folder = folderOf({ ...FAILING, "other/Spec.tla": moduleOf(RING), "other/Spec.cfg": INIT_NEXT });
  const script = `const { check } = await import(process.argv[1]);
    const result = check({ spec: "Spec.tla", traceFile: "t.json" });
    process.chdir("other");
    console.log((await result).status);`;
  const args = ["--input-type=module", "--eval", script, join(PACKAGE_ROOT, "dist", "index.js")];
  expect((await execa(process.execPath, args, { cwd: folder })).stdout).toBe("violated");
  expect(existsSync(join(folder, "t.json"))).toBe(true);
});

test("a value that is too large to show is cut short, and the violation stands", async () => {
  const body = "VARIABLE x\nInit == x = 1..300000\nNext == x = {} /\\ x' = x";
  const { stdout } = await scythe(folderOf({ "Spec.tla": moduleOf(body), "Spec.cfg": INIT_NEXT }), [
    "check",
    "Spec",
    "--json",
  ]);
  expect(JSON.parse(stdout).trace.states[0].x["#unserializable"]).toMatch(/^\{1, 2, .*, \.\.\.\}$/);
});

test("a fault in Scythe has an exit status of its own", () => {
  expect(exitStatusOf(failureOf(new TypeError("x is undefined")))).toBe(5);
});

describe.skipIf(process.platform !== "linux")("in a shell", () => {
  const shell = (files, line) => {
    const env = { NODE: process.execPath, CLI: join(PACKAGE_ROOT, "dist", "cli.js") };
    return execa("bash", ["-c", `scythe() { "$NODE" "$CLI" "$@"; }; ${line}`], {
      cwd: folderOf(files),
      env,
      reject: false,
    });
  };

  test("a run ends when its reader has gone", async () => {
    const files = {
      "Spec.tla": moduleOf("VARIABLE x\nInit == x = 0\nNext == x' = x + 1 /\\ PrintT(x)"),
      "Spec.cfg": INIT_NEXT,
    };
    const { stdout } = await shell(files, "scythe check Spec --timeout 20 --report r.html | head -1; cat r.html");
    expect(stdout).toContain("The run was interrupted.");
  });

  test("output that cannot be written is one line, and exit status 2", async () => {
    expect(await shell(SKETCH_FILES, "scythe synth Spec > /dev/full")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/^error: Cannot write the output: .*$/),
    });
  });

  test("a write that fails leaves the spec whole", async () => {
    const spec = SKETCH_FILES["Spec.tla"] + "long ".repeat(2000);
    const { stdout } = await shell(
      { ...SKETCH_FILES, "Spec.tla": spec },
      "(ulimit -f 4; scythe synth Spec --write) >/dev/null; cat Spec.tla",
    );
    expect(stdout).toBe(spec);
  });
});
