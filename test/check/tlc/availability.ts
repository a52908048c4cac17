import { ToolError } from "../../../src/check/tlc/errors.js";
import { findToolchain } from "../../../src/check/tlc/toolchain.js";

/** A jar that is there but does not run fails the tests, and so does a TLA2TOOLS_JAR that cannot be used. */
export const hasTlc = await findToolchain().then(
  () => true,
  (error) => {
    if (error instanceof ToolError && error.diagnostic.code.endsWith("not-found") && !process.env.TLA2TOOLS_JAR)
      return false;
    throw error;
  },
);
