/** The one way to name a user's file to the file system, and the one way to write it. */

/** The one way to name a user's file to the file system, and the one way to write it. */
import fs, { statSync } from "node:fs";
import { dirname, isAbsolute, resolve, sep } from "node:path";
import writeFileAtomic from "write-file-atomic";

/**
 * The path to hand to `node:fs`; messages keep the name that the user gave. In the thread of a call, `process.cwd()`
 * stays the folder in which the call was made, whereas the file system follows the caller's later `chdir`.
 */
export function onDisk(file: string): string {
  // `resolve` would shorten `link/..` without following the link.
  return isAbsolute(file) ? file : `${process.cwd()}${sep}${file}`;
}

export function fileExists(file: string): boolean {
  return fs.existsSync(onDisk(file));
}

/**
 * Writes all of `data` or leaves the file as it was. Its mode, owner and links stay. A device or a pipe, such as
 * /dev/stdout, is simply written to. Throws the errors of `node:fs`.
 */
export function writeWhole(file: string, data: string | Uint8Array): void {
  const path = onDisk(file);
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  // A rename asks only whether the folder may be written.
  if (stats) fs.accessSync(path, fs.constants.W_OK);
  if (stats === undefined) replace(linkTarget(path), data);
  else if (!stats.isFile()) fs.writeFileSync(path, data);
  else if (stats.nlink > 1) overwrite(path, Buffer.from(data), stats.mode);
  else replace(path, data);
}

function replace(path: string, data: string | Uint8Array, mode?: number): void {
  // The library writes with one system call, and would take the short write of a full disk for success.
  writeFileAtomic.sync(path, "", { mode, tmpfileCreated: (temporary) => fs.writeFileSync(temporary, data) });
}

/** Where a symbolic link to a file that does not exist yet leads. */
function linkTarget(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return linkTarget(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
}

/**
 * A rename would part a file from its other hard links, so such a file is written in place. A failure is undone, and a
 * copy of the old text stands beside the file meanwhile, in case the process is killed.
 */
function overwrite(path: string, data: Buffer, mode: number): void {
  const old = fs.readFileSync(path);
  const backup = `${path}.${crypto.randomUUID()}.backup`;
  const put = (bytes: Buffer) => {
    fs.writeFileSync(path, bytes, { flag: "r+", flush: true });
    fs.truncateSync(path, bytes.length);
  };
  replace(backup, old, mode);
  try {
    put(data);
  } catch (error) {
    put(old);
    fs.rmSync(backup);
    throw error;
  }
  fs.rmSync(backup);
}

export function isFolder(path: string): boolean {
  return fileExists(path) && statSync(onDisk(path)).isDirectory();
}
