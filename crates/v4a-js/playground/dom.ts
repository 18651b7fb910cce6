/** Finds and makes elements. All text goes in as text. */

export function find<T extends HTMLElement>(selector: string, within: ParentNode = document): T {
  return within.querySelector(selector) as T;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
