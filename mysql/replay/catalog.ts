import type { DatabaseFacts, ForeignKeyFacts, TableFacts } from "../../model/facts/schema";
import type { MigrationOptions } from "../../model/migration";
import { fold } from "./columns";
import { generatedNumber } from "./keys";

type CaseRule = MigrationOptions["lowerCaseTableNames"];

export const lists = { view: "views", procedure: "procedures", function: "functions", event: "events" } as const;
export type List = (typeof lists)[keyof typeof lists] | "tables" | "triggers";
export const allLists: List[] = ["tables", "triggers", ...Object.values(lists)];

/** Databases or tables by name, under a server's `lower_case_table_names`. */
class Names<Value extends { name: string }> {
  private readonly exact = new Map<string, Value>();
  private readonly folded = new Map<string, Value>();

  constructor(private readonly rule: CaseRule) {}

  get(name: string): Value | undefined {
    return this.rule ? this.folded.get(fold(name)) : this.exact.get(name);
  }

  /** For a name that must exist. If the rule is unknown, another spelling will do: the SQL could not run otherwise. */
  find(name: string): Value | undefined {
    return this.get(name) ?? (this.rule === undefined ? this.folded.get(fold(name)) : undefined);
  }

  /** How the server would store a new name. */
  spell(name: string): string {
    return this.rule === 1 ? fold(name) : name;
  }

  add(value: Value): Value {
    this.delete(value.name);
    this.exact.set(value.name, value);
    this.folded.set(fold(value.name), value);
    return value;
  }

  delete(name: string): void {
    const value = this.get(name);
    if (value) this.exact.delete(value.name);
    if (this.folded.get(fold(name)) === value) this.folded.delete(fold(name));
  }

  values(): Value[] {
    return [...this.exact.values()];
  }
}

/** A table through its renames. Triggers and foreign keys point here, so that a rename need not search for them. */
export interface Table {
  database: Database;
  name: string;
  /** Absent for a table that is only mentioned. */
  facts?: TableFacts;
  isNew?: boolean;
  dropped?: boolean;
}

export class Database {
  charset: string | undefined;
  /** The lists that are complete. The others hold only what the statements showed, and are not reported. */
  readonly known = new Set<List>();
  /** Whether the database is known to exist. */
  exists = false;
  readonly tables: Names<Table>;
  /** The tables that were dropped or renamed, by the name that they left free. */
  readonly vacated: Names<{ name: string; table: Table }>;
  readonly triggers = new Map<string, { name: string; table: Table }>();
  readonly objects = {
    views: new Map<string, string>(),
    procedures: new Map<string, string>(),
    functions: new Map<string, string>(),
    events: new Map<string, string>(),
  };

  constructor(
    readonly name: string,
    rule: CaseRule,
  ) {
    this.tables = new Names(rule);
    this.vacated = new Names(rule);
  }

  /** The table of that name, whether or not anything is known of it. */
  table(name: string): Table {
    return this.tables.find(name) ?? this.tables.add({ database: this, name: this.tables.spell(name) });
  }

  /** Views are named like tables; routines and events match in any case. */
  objectKey(list: keyof Database["objects"], name: string): string {
    return list === "views" ? this.tables.spell(name) : fold(name);
  }
}

/** A server's databases while statements are replayed on them. */
export class Catalog {
  readonly databases: Names<Database>;
  private readonly parents = new WeakMap<ForeignKeyFacts["references"], Table>();

  constructor(
    before: DatabaseFacts[],
    private readonly rule: CaseRule,
  ) {
    this.databases = new Names(rule);
    for (const facts of before) this.load(facts);
    for (const table of before.flatMap(({ tables }) => tables ?? [])) {
      for (const { references } of table.foreignKeys ?? []) this.link(references);
    }
  }

  /** The database of that name, whether or not anything is known of it. */
  database(name: string): Database {
    return this.databases.find(name) ?? this.add(name);
  }

  add(name: string): Database {
    return this.databases.add(new Database(this.databases.spell(name), this.rule));
  }

  /** Makes a reference follow its table through renames. */
  link(references: ForeignKeyFacts["references"]): ForeignKeyFacts["references"] {
    const parent = this.databases.find(references.database)?.tables.find(references.table);
    if (parent) this.parents.set(references, parent);
    return references;
  }

  rename(table: Table, database: Database, name: string): void {
    const oldName = table.name;
    table.database.tables.delete(oldName);
    database.tables.add(Object.assign(table, { database, name: database.tables.spell(name) }));
    if (!table.facts) return;
    const foreignKeys = table.facts.foreignKeys?.map((key) =>
      generatedNumber(oldName, key) ? { ...key, name: table.name + key.name.slice(oldName.length) } : key,
    );
    table.facts = { ...table.facts, name: table.name, ...(foreignKeys && { foreignKeys }) };
  }

  facts(): DatabaseFacts[] {
    return this.databases.values().flatMap((database) => (database.exists ? this.factsOf(database) : []));
  }

  private load(facts: DatabaseFacts): void {
    const database = this.databases.add(new Database(facts.name, this.rule));
    Object.assign(database, { exists: true, charset: facts.charset });
    for (const list of allLists) if (facts[list]) database.known.add(list);
    for (const table of facts.tables ?? []) database.tables.add({ database, name: table.name, facts: table });
    for (const { name, table } of facts.triggers ?? []) {
      database.triggers.set(fold(name), { name, table: database.table(table) });
    }
    for (const list of Object.values(lists)) {
      for (const name of facts[list] ?? []) database.objects[list].set(database.objectKey(list, name), name);
    }
  }

  private factsOf(database: Database): DatabaseFacts {
    const { name, charset, known, objects } = database;
    const facts: DatabaseFacts = { name, ...(charset && { charset }) };
    if (known.has("tables")) facts.tables = database.tables.values().flatMap((table) => this.tableFacts(table) ?? []);
    if (known.has("triggers")) {
      facts.triggers = [...database.triggers.values()]
        .filter(({ table }) => !table.dropped)
        .map((trigger) => ({ name: trigger.name, table: trigger.table.name }));
    }
    for (const list of Object.values(lists)) if (known.has(list)) facts[list] = [...objects[list].values()];
    return facts;
  }

  private tableFacts({ facts }: Table): TableFacts | undefined {
    if (!facts?.foreignKeys?.length) return facts;
    const foreignKeys = facts.foreignKeys.map((key) => {
      const parent = this.parents.get(key.references);
      return parent ? { ...key, references: { database: parent.database.name, table: parent.name } } : key;
    });
    return { ...facts, foreignKeys };
  }
}
