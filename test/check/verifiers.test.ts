import { describe } from "vitest";
import { EmbeddedVerifier } from "../../src/check/embedded.js";
import { verifierSuite } from "./verifier-suite.js";

describe("the embedded checker", () => verifierSuite((model) => new EmbeddedVerifier(model)));
