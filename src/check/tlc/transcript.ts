/** What one run of TLC said, gathered message by message. Messages are told apart by their codes alone. */
import { type Message, UNFRAMED } from "./messages.js";

export const Code = {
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
      case Code.version:
        this.version = text;
        break;
      case Code.state:
        this.states.push(text.slice(text.indexOf("\n") + 1));
        break;
      case Code.initialInvariant:
      case Code.initialProperty:
      case Code.initialStateFailed:
        this.states.push(text.slice(text.lastIndexOf(":\n") + 2));
        break;
      case Code.backToState:
        this.loopStart = Number(/\d+/.exec(text)?.[0]) - 1;
        break;
      case Code.stuttering:
        this.loopStart = this.states.length - 1;
        break;
      case Code.progress:
        this.distinctStates = count(text, "distinct state");
        break;
      case Code.finalCounts:
        this.distinctStates = count(text, "distinct state");
        this.queued = count(text, "states? left");
    }
  }

  has(code: number): boolean {
    return this.codes.has(code);
  }

  /** TLC can report success after an error, or when it was stopped early. */
  get passed(): boolean {
    return this.has(Code.success) && this.errors.length === 0 && this.queued === 0;
  }

  /** The search ended in an exception, and TLC does not say in which state. */
  get failedSomewhere(): boolean {
    return this.errors[0]?.code === Code.exception && this.has(Code.computingInitialStates) && this.states.length === 0;
  }

  /** Why the run failed, in TLC's words. */
  get complaint(): string {
    const first = this.errors.slice(0, 1).map(({ text }) => text);
    const searched = this.has(Code.computingInitialStates) && first.length > 0;
    return [...(searched ? [] : this.unframed), ...first].join("\n") || "It gave no reason.";
  }
}

function count(text: string, noun: string): number {
  return Number(new RegExp(`(\\d[\\d,]*) ${noun}`).exec(text)?.[1].replaceAll(",", ""));
}
