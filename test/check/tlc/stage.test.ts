import { describe, expect, it } from "vitest";
import { checkOf, stage as stageFiles } from "../../../src/check/tlc/stage.js";
import { asWritten } from "../../../src/check/verifier.js";
import { buildModel } from "../../../src/tla/model/model.js";
import { loadModules } from "../../../src/tla/semantics/modules.js";
import { resolveSpec } from "../../../src/tla/semantics/spec.js";
import { parseConfig } from "../../../src/tla/syntax/config/parse.js";
import { parseModule } from "../../../src/tla/syntax/parse/parse.js";
import { sameTree } from "../../../src/tla/syntax/tree.js";

const moduleOf = (body) => `---- MODULE Lock ----\nEXTENDS TLC\nCONSTANT N\nVARIABLE x\n${body}\n====\n`;
const LOCK = moduleOf(`Init == x \\in N
Take(n) == x' = n
Spec == Init /\\ [][\\E n \\in N : Take(n)]_x /\\ \\A n \\in N : WF_x(Take(n))
Live == \\A n \\in N : <>(x = n)
Shown == [x |-> x]
Symmetry == Permutations(N)`);

/** The staged texts by file name, and the names of the module and the cfgs. */
function stage(text, cfgs, file = "Lock.tla") {
  const modules = loadModules({ file, text });
  const [model, ...others] = Object.entries(cfgs).map(([file, text]) =>
    buildModel(resolveSpec(modules, parseConfig({ file, text }))),
  );
  const checks = [model, ...others].map((it) => checkOf(it));
  const { files, module, configs } = stageFiles(checks, asWritten(model).sources());
  return { texts: Object.fromEntries(files.map(({ name, text }) => [name, text])), module, configs };
}

describe("staging", () => {
  it("keeps what TLC accepts byte for byte", () => {
    const text = `\uFEFFabove ∈\r\n${LOCK.replaceAll("\n", "\r\n")}below`;
    const cfg = '\\* é\r\nSPECIFICATION\tSpec (* c *)\r\nCONSTANT N = {a, b} Other = {1, "s", TRUE} SYMMETRY Symmetry';
    expect(stage(text, { "small.cfg": cfg }).texts).toEqual({ "Lock.tla": text, "small.cfg": cfg });
  });

  it("names the module's file, and the cfg named after it, as the module", () => {
    const cfg = "CONSTANT N = {a}";
    const cfgs = { "my-lock.cfg": cfg, "large/lock.cfg": cfg, "other.txt": cfg };
    expect(stage(LOCK, cfgs, "my-lock.tla")).toMatchObject({
      module: "Lock.tla",
      configs: ["Lock.cfg", "lock_2.cfg", "other.cfg"],
    });
  });

  it.each([
    ["a BOM", "\uFEFFCONSTANT N = {a}", "CONSTANT N = {a}"],
    ["ALIAS", "CONSTANT N = {a} ALIAS Shown", "CONSTANT N = {a} (* ALIAS Shown *)"],
    ["a Unicode arrow", "CONSTANT N = {a} Live←Spec", "CONSTANT N = {a} Live <- Spec"],
    [
      "a symmetry that liveness does not respect",
      "CONSTANT N = {a, b} SYMMETRY Symmetry SPECIFICATION Spec PROPERTY Live",
      "CONSTANT N = {a, b} (* SYMMETRY Symmetry *) SPECIFICATION Spec PROPERTY Live",
    ],
  ])("rids a cfg of %s", (_, cfg, expected) => {
    expect(stage(LOCK, { "Lock.cfg": cfg }).texts["Lock.cfg"]).toBe(expected);
  });

  it("moves expressions to one wrapper, which serves every cfg", () => {
    const { texts, module } = stage(moduleOf("MC_N == 0"), {
      "Lock.cfg": "CONSTANT N = 0..4",
      "large.cfg": "CONSTANT N = <<x>> \\* a model value",
    });
    expect(module).toBe("MCLock.tla");
    expect(texts["MCLock.tla"]).toContain("EXTENDS Lock, Integers\nCONSTANTS MC_x\nMC_N2 == 0..4\nMC_N3 == <<MC_x>>\n");
    expect(texts["MCLock.cfg"]).toBe("CONSTANT N <- MC_N2\nCONSTANT MC_x = x\n");
    expect(texts["large.cfg"]).toBe("CONSTANT N <- MC_N3 \\* a model value\nCONSTANT MC_x = x\n");
  });

  it("keeps the order that a CHOOSE goes by when values move to the wrapper", () => {
    const { texts } = stage(moduleOf('First == CHOOSE s \\in {"b", "a"} : TRUE'), {
      "Lock.cfg": 'CONSTANT N = <<"a">>',
    });
    expect(texts["MCLock.cfg"]).toMatch(/^CONSTANT ScytheNameOrder = \{"a", "b"\}\n/);
  });

  it("spells Unicode operators in ASCII, and keeps the lists aligned", () => {
    const text = moduleOf('A ≜ ∀ n∈N : ∧ ∨ n ≠ x\n              ∨ n = "≠"\n            ∧ ⟨n⟩ = x');
    const staged = stage(text, { "Lock.cfg": "CONSTANT N = {}" }).texts["Lock.tla"];
    expect(staged.match(/\P{ASCII}/gu)).toEqual(["≠"]);
    expect(sameTree(parseModule({ file: "", text: staged }), parseModule({ file: "", text }))).toBe(true);
  });

  it("stands in for a proof library, with the names that proofs cite", () => {
    const text = moduleOf("INSTANCE FiniteSetTheorems\nLEMMA Own == TRUE OBVIOUS\nTHEOREM TRUE BY Own, FS_Subset");
    const { texts } = stage(text, { "Lock.cfg": "CONSTANT N = {}" });
    expect(texts["FiniteSetTheorems.tla"]).toContain("EXTENDS Integers, FiniteSets, Sequences, CitedInProofs\n====");
    expect(texts["CitedInProofs.tla"].match(/\w+ == /g)).toEqual(["FS_Subset == "]);
  });
});
