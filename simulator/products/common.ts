import * as z from "zod";
import { optionalText, pageOf, positive } from "../action";
import type { Database, DatabaseKind, DatabaseOf } from "../cloud";
import { Refusal } from "../errors";
import type { World } from "../world";

export const GB = 1024 ** 3;

export const paging = {
  PageNumber: positive.default(1),
  PageSize: z.enum(["30", "50", "100"]).transform(Number).default(30),
};

export const databaseListParams = { ...paging, DBName: optionalText };

/** Makes a product's way to find one of its instances. Each product has its own code for a missing one. */
export function finder<Kind extends DatabaseKind>(kind: Kind, notFoundCode: string) {
  return (world: World, id: string): DatabaseOf<Kind> => {
    const database = world.databases.find(id, kind);
    if (!database) throw new Refusal(notFoundCode, `The instance ${id} does not exist.`, 404);
    return database;
  };
}

/** The reply of DescribeDatabases, which PolarDB and RDS share. */
export function databaseList(
  { databases }: Database,
  params: z.output<z.ZodObject<typeof databaseListParams>>,
): object {
  const matching = databases.filter(({ name }) => !params.DBName || name === params.DBName);
  const page = pageOf(matching, params.PageNumber, params.PageSize);
  return {
    Databases: {
      Database: page.map(({ name, charset }) => ({ DBName: name, CharacterSetName: charset, DBStatus: "Running" })),
    },
  };
}
