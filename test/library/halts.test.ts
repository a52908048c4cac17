import { expect, test } from "vitest";
import { ToolError } from "../../src/check/tlc/errors.js";
import { haltOf } from "../../src/library/protocol.js";

function thrownBy(work) {
  try {
    return work();
  } catch (error) {
    return error;
  }
}

test.each([
  [thrownBy(() => new Int32Array(2 ** 50)), { status: "limit", limit: { kind: "memory" } }],
  [thrownBy(() => new ArrayBuffer(2 ** 52)), { status: "limit", limit: { kind: "memory" } }],
  [thrownBy(() => "a".repeat(2 ** 40)), { status: "limit", limit: { kind: "memory" } }],
  [Object.assign(new Error(), { code: "ERR_WORKER_OUT_OF_MEMORY" }), { status: "limit", limit: { kind: "memory" } }],
  [new ToolError("no-java", "No Java."), { status: "error", cause: "tool" }],
  [new TypeError("oops"), { status: "error", cause: "internal", diagnostics: [{ code: "internal-error" }] }],
  [undefined, { status: "error", cause: "internal" }],
])("%s becomes a result", (error, result) => {
  expect(haltOf(error)).toMatchObject(result);
});
