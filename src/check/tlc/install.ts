/** Downloads the jar. */

import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { writeWhole } from "../../tla/files.js";
import { ToolError } from "./errors.js";

export interface Release {
  readonly version: string;
  readonly url: string;
  /** In base64. */
  readonly sha256: string;
}

export const OFFICIAL_RELEASE: Release = {
  version: "1.7.4",
  url: "https://github.com/tlaplus/tlaplus/releases/download/v1.7.4/tla2tools.jar",
  sha256: "k2omIGHJFGlN/WaaVDviRXPEXVqg/yCouWsj0B4FDog=",
};

const DOWNLOAD_TIMEOUT_MS = 300_000;

/** `destination` ends up as the whole, checked jar, or stays as it was. */
export async function installJar({ url, sha256 }: Release, destination: string): Promise<void> {
  const bytes = await download(url);
  const actual = createHash("sha256").update(bytes).digest("base64");
  if (actual !== sha256) {
    const message = `The file from ${url} has the SHA-256 ${actual}, not ${sha256}. It was not installed.`;
    throw new ToolError("tlc-checksum", message, "Try again; a proxy may have changed it on the way.");
  }
  try {
    mkdirSync(dirname(destination), { recursive: true });
    writeWhole(destination, bytes);
  } catch (error) {
    throw new ToolError("tlc-install", `Cannot write ${destination}: ${(error as Error).message}.`, byHand(url));
  }
}

async function download(url: string): Promise<Uint8Array> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
    if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    const { message, cause } = error as Error;
    const reason = (cause instanceof Error && cause.message) || message;
    throw new ToolError("tlc-download", `Cannot download ${url}: ${reason}.`, byHand(url));
  }
}

function byHand(url: string): string {
  return `Download ${url} yourself, and name the file with --tlc-jar or TLA2TOOLS_JAR.`;
}
