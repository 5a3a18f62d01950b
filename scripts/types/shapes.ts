import ts from "typescript";

/** Whether a type is written as `z.infer<typeof schema>` or the like. */
export function isInferred(node: ts.Node): node is ts.TypeReferenceNode {
  return ts.isTypeReferenceNode(node) && /^z\.(infer|input|output)<typeof \w+>$/.test(node.getText());
}

const pascalCase = (text: string): string => text.replace(/(?:^|\W)(\w)/g, (_, first: string) => first.toUpperCase());

/** Writes inferred types out as plain ones, with the doc comments of their schemas' fields. Each shape is named once. */
export class Shapes {
  private readonly names = new Map<string, string>();

  constructor(
    private readonly checker: ts.TypeChecker,
    /** How the declarations refer to a source file. */
    private readonly moduleOf: (file: ts.SourceFile) => string,
  ) {}

  /** Every shape and type so far, as a module. */
  declarations(): string {
    return [...this.names].map(([body, name]) => `export type ${name} = ${body};\n`).join("");
  }

  /** The name under which `declarations` has this type. */
  nameOf(type: ts.Type, hint: string): string {
    const text = this.textOf(type, hint);
    return [...this.names.values()].includes(text) ? text : this.named(text, hint);
  }

  private textOf(type: ts.Type, hint: string): string {
    const { checker } = this;
    const alias = type.aliasSymbol?.declarations?.find(ts.isTypeAliasDeclaration);
    // A hand-written type may be recursive, as Json is.
    if (alias && !alias.typeParameters && !isInferred(alias.type)) {
      return `import("${this.moduleOf(alias.getSourceFile())}").${alias.name.text}`;
    }
    if (type.isUnion()) {
      const members = type.types.map((member) => this.textOf(member, hint));
      return members.join(" | ").replace("false | true", "boolean");
    }
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return checker.typeToString(type);
    const item = type.getNumberIndexType();
    if (item && checker.isArrayType(type)) return `Array<${this.textOf(item, hint)}>`;
    const value = type.getStringIndexType();
    if (value) return `{ [key: string]: ${this.textOf(value, hint)} }`;
    const fields = type.getProperties().map((property) => this.fieldOf(property));
    return this.named(`{\n${fields.join("")}}`, `${this.tagOf(type)} ${hint}`);
  }

  private fieldOf(property: ts.Symbol): string {
    const comment = ts.displayPartsToString(property.getDocumentationComment(this.checker));
    const optional = property.flags & ts.SymbolFlags.Optional ? "?" : "";
    const type = this.textOf(this.checker.getTypeOfSymbol(property), property.name);
    return `${comment && `  /** ${comment} */\n`}  ${property.name}${optional}: ${type};\n`;
  }

  /** What tells a member of a union from the others, such as `kafka`. */
  private tagOf(type: ts.Type): string {
    const types = type.getProperties().map((property) => this.checker.getTypeOfSymbol(property));
    return types.find((each) => each.isStringLiteral())?.value ?? "";
  }

  private named(body: string, hint: string): string {
    const known = this.names.get(body);
    if (known) return known;
    const stem = `${pascalCase(hint).replace(/(Spec|Schema)$/, "")}Spec`;
    const taken = new Set(this.names.values());
    let name = stem;
    for (let count = 2; taken.has(name); count++) name = `${stem}${count}`;
    this.names.set(body, name);
    return name;
  }
}
