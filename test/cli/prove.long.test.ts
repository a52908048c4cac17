import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf } from "../library/specs.js";
import { moduleText } from "../models.js";
import { cfgWith, election, TICKETS } from "../prove/specs.js";
import { scythe } from "./scythe.js";

const folderWith = (body, cfg, more = {}) => folderOf({ "M.tla": moduleText(body), "M.cfg": cfg, ...more });

test("a proof names what it leaves out, and writes lemmas that check passes", async () => {
  const folder = folderWith(`${TICKETS[0]}\nLive == <>(drawn > 0)`, `${TICKETS[1]} PROPERTY Live`);
  const { stdout, exitCode } = await scythe(folder, ["prove", "M.tla", "--out", "proof", "--report", "proof.html"]);
  expect([exitCode, stdout]).toEqual([
    0,
    expect.stringMatching(/^Proved: Safe holds for every finite, non-empty Node\..*Left out: Live\./s),
  ]);
  expect(readdirSync(join(folder, "proof", "queries")).length).toBeGreaterThan(3);
  expect(readFileSync(join(folder, "proof", "MLemmas.cfg"), "utf8")).toContain("INVARIANT Lemma1");
  expect((await scythe(join(folder, "proof"), ["check", "MLemmas.tla"])).exitCode).toBe(0);
  expect(
    (await scythe(join(folder, "proof"), ["check", "MLemmasProof.tla", "--config", "MLemmas.cfg"])).stderr,
  ).not.toContain("error");
});

test("with --prove, an answer that fails on a larger instance gives way to one that is proved", async () => {
  const grammar = { B: ["Cardinality(votes[n]) >= 2", "2 * Cardinality(votes[n]) > Cardinality(Node) /\\ TRUE"] };
  const folder = folderWith(election("Enough", ", Enough"), cfgWith("Node = {n1, n2, n3}"), {
    "holes.json": JSON.stringify({ holes: { Enough: { grammar } } }),
  });
  expect((await scythe(folder, ["synth", "M.tla"])).stdout).toMatch(/>= 2.*scythe synth M.tla --prove$/s);
  const { holes, proof, verifiedBy } = JSON.parse(
    (await scythe(folder, ["synth", "M.tla", "--prove", "--json"])).stdout,
  );
  expect([holes.Enough, proof.status, verifiedBy.length]).toEqual([
    expect.stringContaining("Cardinality(Node)"),
    "proved",
    2,
  ]);
});

test.each([
  [["--invariant", "Safes"], "Did you mean Safe?"],
  [["--config", "None.cfg"], "There is no invariant to prove."],
])("%s is refused", async (args, message) => {
  const folder = folderWith(...TICKETS, { "None.cfg": TICKETS[1].replace("INVARIANT Safe", "") });
  expect(await scythe(folder, ["prove", "M.tla", ...args])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
});
