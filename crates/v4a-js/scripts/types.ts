/** Writes `js/generated` from the JSON schemas, with names in camel case. */

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

import { type JSONSchema, compile } from "json-schema-to-typescript";

import { camelCase } from "../js/keys.js";

function adapted(key: string, value: unknown): unknown {
  if (key === "required") return (value as string[]).map(camelCase);
  if (key === "properties") {
    return Object.fromEntries(
      Object.entries(value as object).map(([name, it]) => [camelCase(name), it]),
    );
  }
  // The compiler knows tuples only as the older drafts write them.
  const { prefixItems } = Object(value) as { prefixItems?: unknown };
  return prefixItems ? { ...(value as object), items: prefixItems } : value;
}

mkdirSync("js/generated", { recursive: true });
for (const name of ["apply", "parse"]) {
  const schema = JSON.parse(
    readFileSync(`../../docs/${name}.schema.json`, "utf8"),
    adapted,
  ) as JSONSchema;
  const bannerComment = `// Generated from ${name}.schema.json.`;
  const types = await compile(schema, name, { additionalProperties: false, bannerComment });
  writeFileSync(`js/generated/${name}.ts`, types);
}
