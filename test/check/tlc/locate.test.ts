import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { findJar, findJava } from "../../../src/check/tlc/locate.js";
import { hasLivenessFix } from "../../../src/check/tlc/toolchain.js";

let home = "";
vi.mock("env-paths", () => ({ default: () => ({ cache: join(home, "cache") }) }));

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), "scythe-home-"));
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home);
  for (const name of ["TLA2TOOLS_JAR", "CLASSPATH"]) vi.stubEnv(name, "");
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(home, { recursive: true });
});

function jarIn(folder) {
  const path = join(home, folder, "tla2tools.jar");
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, "");
  return path;
}

const withHint = (pattern) =>
  expect.objectContaining({ diagnostic: expect.objectContaining({ hint: expect.stringMatching(pattern) }) });

describe("finding the tools", () => {
  it("prefers each place for the jar to those after it", () => {
    const expectFound = (path, given) => expect(findJar(given).path).toBe(path);
    expectFound(jarIn(".cache/tla/tools/1.7.4"));
    expectFound(jarIn(".vscode/extensions/tlaplus.vscode-ide-2025.9.1/tools"));
    expectFound(jarIn(".vscode/extensions/tlaplus.vscode-ide-2025.10.1/tools"));
    vi.stubEnv("CLASSPATH", ["other.jar", join(home, "lib", "tla2tools.jar")].join(delimiter));
    expectFound(jarIn("lib"));
    expectFound(jarIn("cache"));
    vi.stubEnv("TLA2TOOLS_JAR", join(home, "named", "tla2tools.jar"));
    expectFound(jarIn("named"));
    expectFound(jarIn("given"), jarIn("given"));
  });

  it("uses no other jar in place of one that was named", () => {
    jarIn("cache");
    expect(() => findJar(join(home, "typo.jar"))).toThrow(/--tlc-jar names .*typo.jar/);
  });

  it("says what to run without a jar", () => {
    expect(() => findJar()).toThrow(withHint(/scythe tlc install/));
  });

  it("says what to run without Java", async () => {
    vi.stubEnv("JAVA_HOME", home);
    await expect(findJava()).rejects.toEqual(withHint(/apt install/));
  });

  it.each([
    ["TLC2 Version 2.16 of 31 December 2020", false],
    ["TLC2 Version 2.19 of Day Month 20??", false],
    ["TLC2 Version 2.19 of 08 August 2024", true],
    ["TLC2 Version 2.20 of Day Month 20??", true],
    ["TLC2 Version 2026.01.15.120000", true],
    ["", false],
  ])("trusts several workers with liveness in %j: %s", (version, trusted) => {
    expect(hasLivenessFix(version)).toBe(trusted);
  });
});
