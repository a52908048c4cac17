/**
 * The checksums of the line `BEGIN TRANSLATION`. That of the algorithm is over the official translator's dump of its
 * syntax tree, so the dump is made here too, down to its spaces.
 */

import type { Name } from "../syntax/ast.js";
import { tokenize } from "../syntax/parse/tokens.js";
import type { Algorithm, Assignment, Block, Declaration, Phrase, Routine, Statement, Word } from "./ast.js";
import { beforeLabel, blocksOf, isMultiprocess, labelsIn, statementsIn } from "./ast.js";
import { Writer } from "./layout.js";
import { Leftovers } from "./leftovers.js";
import type { Names } from "./names.js";
import type { Options } from "./options.js";
import { strengthOf } from "./options.js";
import type { Setting } from "./steps.js";
import { DEFAULT_VALUE } from "./steps.js";

/** Line ends do not count. */
export function checksumOf(text: string): string {
  return crc(text.replace(/[\r\n]/g, ""));
}

export function algorithmChecksum(algorithm: Algorithm, { names, hasPc }: Setting, options: Options): string {
  // The official tools give every `--fair algorithm` the same one.
  if (algorithm.isFair) return crc("fair");
  const { name, variables, definitions } = algorithm;
  const { procedures, processes } = algorithm;
  const bodyOf = (it: Routine) =>
    new Leftovers(names, it, hasPc).steps(it.body, procedures.includes(it) ? "Error" : "Done");
  const dump = (routine?: Routine) => new Dump(names, options, routine);
  const isMany = isMultiprocess(algorithm);
  // Without processes only direct calls count, and the last procedure is given those of the algorithm's body.
  const calledBy = (it: Routine) =>
    isMany
      ? names.calledBy(it).map(({ name }) => name.name)
      : callsIn([...it.body, ...(it === procedures.at(-1) ? processes[0].body : [])]);
  const fields: Fields = [
    ["name ", `"${name}", `],
    [isMany ? "decls" : "decls ", dump().declarations(variables)],
    [isMany ? "defs " : "defs  ", dump().phrase(definitions)],
    [isMany ? "prcds" : "prcds ", list(procedures.map((it) => dump(it).procedure(it, bodyOf(it), calledBy(it))))],
    isMany
      ? ["procs", list(processes.map((it) => dump(it).process(it, bodyOf(it))))]
      : ["body ", dump(processes[0]).steps(bodyOf(processes[0]))],
  ];
  return crc(record(isMany ? 'type    |-> "multiprocess", ' : 'type     |-> "uniprocess", ', fields)(0));
}

function crc(text: string): string {
  return process.getBuiltinModule("node:zlib").crc32(text).toString(16);
}

/** Text for an indentation. A plain string is the same for all. */
type Indented = (indent: number) => string;
type Fields = readonly (readonly [name: string, value: Indented | string])[];

const newLine = (indent: number) => `\n${" ".repeat(indent)}`;

/** A value that ends in a comma and a space has its separator already. */
function record(head: string, fields: Fields, margin = " "): Indented {
  return (indent) => {
    const rows = fields.map(([name, value]) => {
      const start = `${name === "args    " && margin === "" ? "" : " "}${name} |-> `;
      return start + (typeof value === "string" ? value : value(indent + start.length));
    });
    return `[${[head, ...rows].reduce((text, row) => `${text}${text.endsWith(", ") ? "" : ","}${newLine(indent)}${row}`)}]`;
  };
}

function list(items: readonly (Indented | string)[], [open, close] = ["<<", ">>"]): Indented {
  return (outer) => {
    const indent = outer + open.length;
    return open + items.map((it) => (typeof it === "string" ? it : it(indent))).join(`, ${newLine(indent)}`) + close;
  };
}

const endingLine =
  (text: Indented): Indented =>
  (indent) =>
    text(indent) + newLine(indent);
const quoted = (names: readonly string[]) => `<<${names.map((it) => `"${it}"`).join(", ")}>>`;
const relation = ({ isMember }: Declaration) => (isMember ? '"\\\\in"' : '"="');

function callsIn(block: Block): string[] {
  return [...new Set(statementsIn(block).flatMap((it) => (it.kind === "call" ? it.name.name : [])))];
}

class Dump {
  constructor(
    private readonly names: Names,
    private readonly options: Options,
    private readonly routine?: Routine,
  ) {}

  procedure(routine: Routine, body: Block, called: readonly string[]): Indented {
    const fields: Fields = [
      ["params", this.declarations(routine.params)],
      ["decls ", this.declarations(routine.variables)],
      ["body  ", this.steps(body)],
    ];
    const name = `name   |-> "${this.names.declared(routine)}", `;
    return (indent) =>
      record(
        this.options.version < 1.5 ? name : `${name}${newLine(indent)}${this.marks(routine, called)}`,
        fields,
      )(indent);
  }

  process(routine: Routine, body: Block): Indented {
    const id = routine.id as Declaration;
    const direct = callsIn(routine.body);
    const called = new Set([
      ...direct,
      ...direct.flatMap((name) =>
        this.names.calledBy(this.names.procedure({ ...id.name, name })).map((it) => it.name.name),
      ),
    ]);
    const fairness = `"${strengthOf(routine, this.options)?.toLowerCase() ?? "unfair"}", ${this.marks(routine, [...called])}`;
    const isOld = this.options.version < 1.5;
    return record(`name   |-> "${this.names.declared(routine)}"${isOld ? ", " : ""}`, [
      ...(isOld ? [] : [["fairness", fairness] as const]),
      ["eqOrIn", relation(id)],
      ["id    ", this.phrase(id.value)],
      ["decls ", this.declarations(routine.variables)],
      ["body  ", this.steps(body)],
    ]);
  }

  declarations(all: readonly Declaration[]): Indented {
    const value = (it: Declaration) => (it.value ? this.phrase(it.value) : `<< "${DEFAULT_VALUE}" >>`);
    return list(
      all.map((it) => `[var |-> "${this.names.declared(it)}", eqOrIn |-> ${relation(it)}, val |-> ${value(it)}]`),
    );
  }

  steps(block: Block): Indented {
    return list(
      block.flatMap((first, i) => {
        const own = first.label && [first, ...beforeLabel(block.slice(i + 1))[0]];
        return own ? record(`label |-> "${this.label(first.label as Name)}"`, [["stmts", this.statements(own)]]) : [];
      }),
    );
  }

  /** The tokens, line by line. A bullet has its column. */
  phrase(phrase?: Phrase): string {
    const spell = ({ text, isName }: Word) => (isName ? this.names.variable(text, this.routine)?.name : undefined);
    const out = new Writer();
    if (phrase?.words.length) out.phrase(phrase, spell);
    const { text } = out;
    const tokens = tokenize({ source: { file: "", text }, start: 0, end: text.length }).slice(0, -1);
    const words = tokens.map(({ start, end, column }, i) => {
      const word = text.slice(start, end);
      const before = text.slice(tokens[i - 1]?.end ?? start, start).replace(/[^\n]/g, "") + (i > 0 ? ", " : "");
      if (word.startsWith('"')) return `${before}"\\"", ${word}, "\\""`;
      if (word === "/\\" || word === "\\/") return `${before}"(col${column}) ${word.replace("\\", "\\\\")}"`;
      return `${before}"${word.startsWith("\\") ? "\\" : ""}${word}"`;
    });
    return `<< ${words.join("")} >>`;
  }

  private marks({ body }: Routine, called: readonly string[]): string {
    const marked = (modifier: string) =>
      quoted(labelsIn(body).flatMap((it) => (it.modifier === modifier ? this.label(it) : [])));
    return `minusLabels |-> ${marked("-")}, plusLabels |->${marked("+")}, proceduresCalled |->${quoted(called)}`;
  }

  private label(name: Name): string {
    return this.names.label(name, this.routine as Routine);
  }

  private statements(block: Block): Indented {
    return list(block.map((it) => this.statement(it)));
  }

  private statement(statement: Statement): Indented | string {
    const blocks = blocksOf(statement);
    const [first, second] = blocks.map(beforeLabel);
    const hasLabels = labelsIn(blocks.flat()).length > 0;
    const value = "value" in statement ? this.phrase(statement.value) : "";
    switch (statement.kind) {
      case "assign": {
        const nameOf = ({
          target: {
            words: [{ text }],
          },
        }: Assignment) => this.names.variable(text, this.routine)?.name ?? text;
        const pairs = statement.assignments
          .toSorted((a, b) => Number(nameOf(a) > nameOf(b)) - Number(nameOf(a) < nameOf(b)))
          .map((assignment) => {
            const { target, value: assigned } = assignment;
            const [variable, words] = [nameOf(assignment), target.words.slice(1)];
            return record(`lhs |-> [var |-> "${variable}", sub |-> ${this.phrase({ ...target, words })}]`, [
              ["rhs", this.phrase(assigned)],
            ]);
          });
        return record('type |-> "assignment"', [["ass ", list(pairs)]]);
      }
      case "while":
        return record('type    |-> "while", ', [
          ["test   ", value],
          ["labDo  ", this.steps(first[1])],
          ["unlabDo", this.statements(first[0])],
        ]);
      case "if": {
        if (!hasLabels)
          return record('type    |-> "if", ', [
            ["test   ", value],
            ["then", this.statements(blocks[0])],
            ["else", this.statements(blocks[1])],
          ]);
        const branch = (name: string, [before, rest]: readonly Block[]): Fields => [
          [`unlab${name}`, this.statements(before)],
          [`lab${name}  `, this.steps(rest)],
        ];
        return endingLine(
          record('type      |-> "labelIf"', [
            ["test     ", value],
            ...branch("Then", first),
            ...branch("Else", second),
          ]),
        );
      }
      case "either": {
        if (!hasLabels)
          return record('type |-> "either", ', [
            [
              "ors ",
              list(
                blocks.map((it) => this.statements(it)),
                ["<< ", " >>"],
              ),
            ],
          ]);
        const head = "unlabOr |-> ";
        const clauses = blocks
          .map(beforeLabel)
          .map(([before, rest]) =>
            endingLine((indent) =>
              record(head + this.statements(before)(indent + head.length + 1), [["labOr  ", this.steps(rest)]])(indent),
            ),
          );
        return endingLine(record('type    |-> "labelEither"', [["clauses", list(clauses)]]));
      }
      case "with": {
        const { bound } = statement;
        return record('type   |-> "with", ', [
          ["var   ", `"${bound.name.name}"`],
          ["eqOrIn", relation(bound)],
          ["exp   ", this.phrase(bound.value)],
          ["do    ", this.statements(blocks[0])],
        ]);
      }
      case "call":
        return this.call(statement);
      case "goto":
        return `[type |-> "goto",  to |-> "${this.label(statement.to)}"]`;
      case "return":
        return `[type |-> "return", from |-> "${this.names.declared(this.routine as Routine)}"]`;
      case "skip":
        return '[type |-> "skip"]';
      default:
        return record(`type |-> "${statement.kind === "await" ? "when" : statement.kind}", `, [["exp", value]]);
    }
  }

  private call({ name, args, after }: Statement & { kind: "call" }): Indented {
    const rest: Fields = [
      ["to      ", `"${this.names.declared(this.names.procedure(name))}"`],
      ["args    ", list(args.map((it) => this.phrase(it)))],
    ];
    if (after === undefined) return record('type     |-> "call"', [["returnTo", '""'], ...rest]);
    const [type, field] =
      after === "return"
        ? ["callReturn", ["from    ", `"${this.names.declared(this.routine as Routine)}"`] as const]
        : ["callGoto", ["after   ", `"${this.label(after)}"`] as const];
    return (indent) =>
      record(`type     |-> "${type}"`, [field, ...rest], "")(indent) + newLine(indent + "args     |-> ".length);
  }
}
