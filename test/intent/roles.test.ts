import { describe, expect, test } from "vitest";
import { assumedRoles } from "../../src/library/synthesis/intent.js";
import { HORIZONS } from "../../src/tla/roles/viewpoint.js";
import { printExpression } from "../../src/tla/syntax/print.js";
import { refusal } from "../sketch/sketches.js";
import { cache, FLAGS, sketchOf } from "./protocols.js";

const rolesOf = (protocol, given) => assumedRoles(sketchOf(protocol, given).roles);

/** By the text of each building block. */
function horizonsOf(protocol, given) {
  const { vocabulary } = sketchOf(protocol, given).holes[0].derived;
  return Object.fromEntries(
    vocabulary.blocks.map(({ expr }) => [printExpression(expr), HORIZONS[vocabulary.horizonOf(expr)]]),
  );
}

describe("roles", () => {
  test("are read from how the spec uses its names", () => {
    expect(rolesOf(cache())).toEqual({
      nodes: ["Cache"],
      channels: ["net"],
      ghosts: ["applied"],
      bounds: ["MaxVer"],
      shared: [],
      environment: ["Lose"],
    });
  });

  test("do not need a telling name for a bound", () => {
    const { spec, config } = cache();
    const renamed = (text) => text.replaceAll("MaxVer", "K");
    expect(rolesOf({ spec: renamed(spec), config: renamed(config) }).bounds).toEqual(["K"]);
  });

  test("take a constant that the protocol computes with for its own", () => {
    expect(rolesOf(cache({ update: "m.ver % MaxVer" })).bounds).toEqual([]);
  });

  test.each([
    ["behind the name", { latest: "\\* @shared" }],
    ["in brackets", { latest: "(* @shared *)" }],
  ])("follow a comment %s, which is about no other name", (_, notes) => {
    expect(rolesOf(cache({ notes })).shared).toEqual(["latest"]);
  });

  test("follow a comment above a definition, with CRLF too", () => {
    const { spec, config } = cache();
    const noted = spec.replace("Publish ==", "\\* The clients. @fixed\nPublish ==").replaceAll("\n", "\r\n");
    expect(rolesOf({ spec: noted, config }).environment).toEqual(["Publish", "Lose"]);
  });

  test("follow an option rather than a comment", () => {
    const roles = rolesOf(cache({ notes: { latest: "\\* @ghost" } }), { shared: ["latest"] });
    expect(roles).toMatchObject({ shared: ["latest"], ghosts: ["applied"] });
  });

  test("refuse an option that names nothing", () => {
    expect(refusal(() => sketchOf(cache(), { ghost: ["aplied"] }))).toMatchObject({
      code: "bad-option",
      hint: "Did you mean applied?",
    });
  });
});

describe("what a process knows", () => {
  test("is its own state and the message in hand", () => {
    expect(horizonsOf(cache())).toMatchObject({
      "have[c]": "own",
      "m.ver": "own",
      latest: "shared",
      net: "shared",
      "have[m.to]": "remote",
      "applied[c]": "shared",
      applied: "all",
      MaxVer: "all",
    });
  });

  test("has no other process in it", () => {
    expect(horizonsOf(FLAGS)).toMatchObject({ "pc[p]": "own", pc: "remote" });
  });

  test("leaves out for good what the user calls a ghost or a bound", () => {
    const horizons = horizonsOf(cache(), { ghost: ["applied"], bound: ["MaxVer"] });
    expect(Object.keys(horizons).filter((text) => /applied|MaxVer/.test(text))).toEqual([]);
  });

  test("is exactly the arguments of a hole that has some", () => {
    const horizons = horizonsOf(cache({ declare: "MayApply(_, _)", guard: "MayApply(m.ver, applied[c])" }));
    expect(horizons).toMatchObject({ "m.ver": "own", "applied[c]": "own", "Len(applied[c])": "own" });
    expect(Object.keys(horizons).filter((text) => /have|m\.to|applied(?!\[c\])|^[cm]$/.test(text))).toEqual([]);
  });

  test("comes with the names that were written for the hole", () => {
    const unusedIn = (protocol) => [...sketchOf(protocol).holes[0].derived.vocabulary.unused];
    expect(unusedIn(cache())).toEqual(["have"]);
  });
});
