import { describe } from "vitest";
import { TlcVerifier } from "../../src/check/tlc/verifier.js";
import { hasTlc } from "./tlc/availability.js";
import { verifierSuite } from "./verifier-suite.js";

describe.skipIf(!hasTlc).concurrent("TLC (skipped without Java and a jar)", () => {
  verifierSuite((model) => new TlcVerifier(model, { workers: 1, signal: new AbortController().signal }));
});
