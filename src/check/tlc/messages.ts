/** The framing of TLC's `-tool` output. */

export interface Message {
  readonly code: number;
  readonly isError: boolean;
  readonly text: string;
  /** The codes of the messages that TLC put inside this one. */
  readonly causes: readonly number[];
}

/** The code of a line outside any message, such as SANY's errors, or what Print writes. */
export const UNFRAMED = 0;

const START = /@!@!@STARTMSG (\d+):(\d+) @!@!@$/;
const END = /^@!@!@ENDMSG (\d+) @!@!@/;
/** The classes of TLC's errors and of its own bugs. */
const ERROR_CLASSES = ["1", "2"];

export class MessageReader {
  private open?: { code: number; isError: boolean; lines: string[]; causes: number[] };

  /** Returns the message that the line completes, if any. */
  read(line: string): Message | undefined {
    const { open } = this;
    const start = START.exec(line);
    if (open === undefined) {
      if (start === null) return { code: UNFRAMED, isError: false, text: line, causes: [] };
      this.open = { code: Number(start[1]), isError: ERROR_CLASSES.includes(start[2]), lines: [], causes: [] };
      return undefined;
    }
    if (Number(END.exec(line)?.[1]) === open.code) {
      this.open = undefined;
      return { code: open.code, isError: open.isError, text: open.lines.join("\n").trim(), causes: open.causes };
    }
    if (start) open.causes.push(Number(start[1]));
    const text = line.replace(START, "").replace(END, "");
    if (text !== "") open.lines.push(text);
    return undefined;
  }
}
