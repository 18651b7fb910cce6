/** Rust's JSON has `move_to` where JavaScript has `moveTo`. */

export function camelCase(key: string): string {
  return key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

export function camelCased<T>(value: unknown): T {
  return rekeyed(value, camelCase) as T;
}

export function snakeCased(value: unknown): unknown {
  return rekeyed(value, (key) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));
}

function rekeyed(value: unknown, rename: (key: string) => string): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => rekeyed(item, rename));
  const entries = Object.entries(value);
  return Object.fromEntries(entries.map(([key, item]) => [rename(key), rekeyed(item, rename)]));
}
