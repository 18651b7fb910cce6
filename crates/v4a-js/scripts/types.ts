/** Writes `js/generated` from the JSON schemas, with the names that users see in camel case. */

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

import { type JSONSchema, compile } from "json-schema-to-typescript";

import { camelCase } from "../js/keys.js";

function camelCased(key: string, value: unknown): unknown {
  if (key === "required") return (value as string[]).map(camelCase);
  if (key === "properties") {
    return Object.fromEntries(
      Object.entries(value as object).map(([name, it]) => [camelCase(name), it]),
    );
  }
  return withTuples(key, value);
}

/** The compiler knows tuples only as the older drafts write them. */
function withTuples(_key: string, value: unknown): unknown {
  const { prefixItems } = Object(value) as { prefixItems?: unknown };
  return prefixItems ? { ...(value as object), items: prefixItems } : value;
}

// A session's requests go to Rust as they are, so they keep their names.
const revivers = { apply: camelCased, parse: camelCased, session: withTuples };

mkdirSync("js/generated", { recursive: true });
for (const [name, reviver] of Object.entries(revivers)) {
  const text = readFileSync(`../../docs/${name}.schema.json`, "utf8");
  const schema = JSON.parse(text, reviver) as JSONSchema;
  const bannerComment = `// Generated from ${name}.schema.json.`;
  const types = await compile(schema, name, { additionalProperties: false, bannerComment });
  writeFileSync(`js/generated/${name}.ts`, types);
}
