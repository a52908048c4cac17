/** Z3, from npm's `z3-solver`. */
import { createRequire } from "node:module";
import { ToolError } from "../../check/tlc/errors.js";

/** The part of its WebAssembly module that is used. */
interface Native {
  readonly HEAPU8: Uint8Array;
  _malloc(bytes: number): number;
  _free(address: number): void;
  UTF8ToString(address: number): string;
  _Z3_mk_config(): number;
  _Z3_mk_context(config: number): number;
  _Z3_del_context(context: number): void;
  _set_noop_error_handler(context: number): void;
  _Z3_eval_smtlib2_string(context: number, text: number): number;
}

/** Runs an SMT-LIB script, and returns what it prints. */
export type Z3 = (script: string) => string;

let loaded: Promise<Z3> | undefined;

/**
 * The package's own `eval_smtlib2_string` hands the text to another thread, which can garble it. So the C function is called
 * here, on a copy.
 */
export function loadZ3(): Promise<Z3> {
  const load = async (): Promise<Z3> => {
    const native: Native = await createRequire(import.meta.url)("z3-solver/build/z3-built.js")({ printErr() {} });
    const config = native._Z3_mk_config();
    return (script) => {
      const bytes = Buffer.from(`${script}\0`);
      const [context, text] = [native._Z3_mk_context(config), native._malloc(bytes.length)];
      native._set_noop_error_handler(context);
      native.HEAPU8.set(bytes, text);
      const reply = native.UTF8ToString(native._Z3_eval_smtlib2_string(context, text));
      native._free(text);
      native._Z3_del_context(context);
      return reply;
    };
  };
  loaded ??= load().catch((error: Error) => {
    throw new ToolError(
      "z3-failed",
      `Z3 could not be started: ${error.message.split("\n")[0]}`,
      "It comes with the package z3-solver. Run npm install again.",
    );
  });
  return loaded;
}
