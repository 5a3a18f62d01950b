import type { Copy, Operation, Replication } from "../../model/migration";
import type { Clause } from "../sql/clause";
import type { Command } from "../sql/command";
import type { Name } from "../sql/cursor";

/** Rewrites one file's commands, written for a source, into those that a job runs at its destination. */
export class Replicator {
  private current: string | undefined;

  constructor(
    private readonly replication: Replication,
    private readonly options: { database?: string; scratchDatabase?: string },
  ) {
    this.current = options.database;
  }

  /** `undefined` for a command that does not reach the destination's tables. */
  rewrite(command: Command): Command | undefined {
    switch (command.kind) {
      case "use":
        this.current = command.database;
        return undefined;
      case "write":
      case "object":
      case "stop-logging":
      case "unreadable":
        return undefined;
      case "database": {
        const copy = this.copyOf({ database: command.name }, command.action);
        return copy && { ...command, name: copy.database };
      }
      case "rename-table": {
        const [table, to] = [this.nameOf(command.table, "rename"), this.nameOf(command.to, "rename")];
        return table && to && { ...command, table, to };
      }
      case "create-table":
      case "alter-table": {
        const operation = command.kind === "create-table" ? "create" : "alter";
        const table = this.nameOf(command.table, operation);
        if (!table) return undefined;
        const column = this.copyOf(command.table, operation)?.column ?? ((name) => name);
        const clauses = command.clauses.flatMap((clause) => this.clauseOf(clause, column) ?? []);
        const like = "like" in command && command.like && { like: this.nameOf(command.like, "create") ?? command.like };
        return { ...command, table, clauses, ...like };
      }
      default: {
        const table = this.nameOf(command.table, command.kind === "drop-table" ? "drop" : "truncate");
        return table && { ...command, table };
      }
    }
  }

  private copyOf({ database: written = this.current, name }: Partial<Name>, operation: Operation): Copy | undefined {
    const { scratchDatabase, database: start } = this.options;
    const database = written === scratchDatabase ? (start ?? written) : written;
    return database === undefined ? undefined : this.replication({ database, table: name }, operation);
  }

  private nameOf(table: Name, operation: Operation): Name | undefined {
    const copy = this.copyOf(table, operation);
    return copy && { database: copy.database, name: copy.table ?? table.name };
  }

  private clauseOf(clause: Clause, column: NonNullable<Copy["column"]>): Clause | undefined {
    const all = (names: string[]): boolean => names.every((name) => column(name) !== undefined);
    const copied = (name: string): string => column(name) ?? name;
    switch (clause.kind) {
      case "column": {
        const { name, replaces, position } = clause;
        if (!all([replaces ?? name])) return undefined;
        const after = typeof position === "object" ? column(position.after) : undefined;
        const place = typeof position === "object" ? after && { after } : position;
        return { ...clause, name: copied(name), replaces: replaces && copied(replaces), position: place || undefined };
      }
      case "drop-column":
      case "column-default":
      case "column-visibility":
        return all([clause.name]) ? { ...clause, name: copied(clause.name) } : undefined;
      case "rename-column":
        return all([clause.name]) ? { ...clause, name: copied(clause.name), to: copied(clause.to) } : undefined;
      case "index": {
        if (!all(clause.index.parts.flatMap((part) => ("column" in part ? part.column : [])))) return undefined;
        const parts = clause.index.parts.map((part) =>
          "column" in part ? { ...part, column: copied(part.column) } : { expressionOn: part.expressionOn.map(copied) },
        );
        return { ...clause, index: { ...clause.index, parts } };
      }
      case "foreign-key": {
        const references = this.nameOf(clause.references, "alter") ?? clause.references;
        return all(clause.columns) ? { ...clause, columns: clause.columns.map(copied), references } : undefined;
      }
      case "rename-table": {
        const to = this.nameOf(clause.to, "rename");
        return to && { ...clause, to };
      }
      default:
        return clause;
    }
  }
}
