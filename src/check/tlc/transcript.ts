/** What one run of TLC said, gathered message by message. Messages are told apart by their codes alone. */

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

export const MessageCode = {
  exception: 1000,
  outOfMemory: [1001, 1002, 1003],
  stackOverflow: 1005,
  initialStateFailed: 2102,
  falseAssumption: 2104,
  initialInvariant: 2107,
  initialProperty: 2108,
  incompleteSuccessor: 2109,
  invariant: 2110,
  actionProperty: 2112,
  deadlock: 2114,
  temporalProperty: 2116,
  /** It comes with no reason from distributed TLC, and when a temporal formula cannot be evaluated. */
  traceFollows: 2121,
  backToState: 2122,
  assert: 2132,
  starting: 2185,
  finished: 2186,
  computingInitialStates: 2189,
  success: 2193,
  finalCounts: 2199,
  progress: 2200,
  state: 2217,
  stuttering: 2218,
  /** An invariant or property is a constant, and FALSE. TLC then checks nothing. */
  constantClaim: 2230,
  /** Some part of a property cannot fail. TLC then checks nothing. */
  tautology: 2253,
  version: 2262,
  falsePostcondition: 2404,
  serverReady: 7000,
  /** One of these comes with every expression that TLC cannot evaluate. */
  evaluationFailed: [2102, 2103, 2105, 2106, 2109, 2111, 2113, 2147, 2148, 2251, 2405],
  /** TLC could not rebuild its own trace. */
  traceLost: [2117, 2123, 2128],
} as const;

const KEPT_LINES = 40;

export class Transcript {
  readonly errors: Message[] = [];
  /** The text of each state of the trace. */
  readonly states: string[] = [];
  /** The index of the state to which a lasso returns. */
  loopStart?: number;
  distinctStates = 0;
  version = "";
  private queued?: number;
  private readonly codes = new Set<number>();
  private readonly unframed: string[] = [];

  add(message: Message): void {
    const { code, text } = message;
    this.codes.add(code);
    if (message.isError) this.errors.push(message);
    switch (code) {
      case UNFRAMED:
        if (!/^(Parsing file|Semantic processing|Linting of|\s*$)/.test(text)) this.unframed.push(text);
        if (this.unframed.length > KEPT_LINES) this.unframed.shift();
        break;
      case MessageCode.version:
        this.version = text;
        break;
      case MessageCode.state:
        this.states.push(text.slice(text.indexOf("\n") + 1));
        break;
      case MessageCode.initialInvariant:
      case MessageCode.initialProperty:
      case MessageCode.initialStateFailed:
        this.states.push(text.slice(text.lastIndexOf(":\n") + 2));
        break;
      case MessageCode.backToState:
        this.loopStart = Number(/\d+/.exec(text)?.[0]) - 1;
        break;
      case MessageCode.stuttering:
        this.loopStart = this.states.length - 1;
        break;
      case MessageCode.progress:
        this.distinctStates = count(text, "distinct state");
        break;
      case MessageCode.finalCounts:
        this.distinctStates = count(text, "distinct state");
        this.queued = count(text, "states? left");
    }
  }

  has(code: number): boolean {
    return this.codes.has(code);
  }

  /** TLC can report success after an error, or when it was stopped early. */
  get passed(): boolean {
    return this.has(MessageCode.success) && this.errors.length === 0 && this.queued === 0;
  }

  /** The search ended in an exception, and TLC does not say in which state. */
  get failedSomewhere(): boolean {
    return (
      this.errors[0]?.code === MessageCode.exception &&
      this.has(MessageCode.computingInitialStates) &&
      this.states.length === 0
    );
  }

  /** Why the run failed, in TLC's words. */
  get complaint(): string {
    const first = this.errors.slice(0, 1).map(({ text }) => text);
    const searched = this.has(MessageCode.computingInitialStates) && first.length > 0;
    return [...(searched ? [] : this.unframed), ...first].join("\n") || "It gave no reason.";
  }
}

function count(text: string, noun: string): number {
  return Number(new RegExp(`(\\d[\\d,]*) ${noun}`).exec(text)?.[1].replaceAll(",", ""));
}
