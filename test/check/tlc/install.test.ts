import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { installJar } from "../../../src/check/tlc/install.js";
import { inScratchFolder } from "../../../src/check/tlc/jvm.js";

const JAR = "the bytes of a jar";
const sha256 = createHash("sha256").update(JAR).digest("base64");

const server = createServer(({ url }, response) => {
  if (url === "/release") response.writeHead(302, { location: "/jar" }).end();
  else if (url === "/jar") response.end(JAR);
  else if (url === "/changed") response.end("other bytes");
  else if (url === "/cut") response.writeHead(200, { "content-length": 99 }).write("the", () => response.destroy());
  else response.writeHead(404).end();
}).listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(() => server.close());

const release = (path) => ({ version: "0", url: `http://127.0.0.1:${server.address().port}${path}`, sha256 });

describe("installing the jar", () => {
  it("follows a redirect, and makes the folder", () =>
    inScratchFolder(async ({ folder }) => {
      await installJar(release("/release"), join(folder, "cache", "tla2tools.jar"));
      expect(readdirSync(join(folder, "cache"))).toEqual(["tla2tools.jar"]);
      expect(readFileSync(join(folder, "cache", "tla2tools.jar"), "utf8")).toBe(JAR);
    }));

  it.each([
    ["/changed", /SHA-256 .* not installed/],
    ["/cut", /Cannot download/],
    ["/missing", /404/],
  ])("leaves the old jar alone when the server gives %s", (path, message) =>
    inScratchFolder(async ({ folder }) => {
      const jar = join(folder, "tla2tools.jar");
      writeFileSync(jar, "old");
      await expect(installJar(release(path), jar)).rejects.toThrow(message);
      expect(readFileSync(jar, "utf8")).toBe("old");
    }),
  );

  it("says so when the folder cannot be made", () =>
    inScratchFolder(async ({ folder }) => {
      writeFileSync(join(folder, "file"), "");
      await expect(installJar(release("/jar"), join(folder, "file", "tla2tools.jar"))).rejects.toThrow(/Cannot write/);
    }));
});
