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

/** A field with a label before it, which unlike a placeholder is still there once it is filled. */
export function labelled(words: string, input: HTMLInputElement): HTMLElement {
  return element("label", { className: "field" }, words, input);
}

/** A double click runs the action once, even if its first click moves another button into place. */
export function onSingleClick(selector: string, action: () => void): void {
  find(selector).onclick = ({ detail: clickCount }): void => {
    if (clickCount <= 1) action();
  };
}
