// Making elements. Strings only ever become text nodes, so no learner's text is taken for markup.

type Child = Node | string | false | null | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...(children.filter(Boolean) as (Node | string)[]));
  return parent;
}

export const byId = <Found = HTMLElement>(id: string) => document.getElementById(id) as Found;

export const button = (label: string, onclick: () => void) =>
  element("button", { type: "button", onclick }, label);

/** Words, in which backticks mark code. */
export const prose = (text: string) =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? element("code", {}, part) : part));

export const paragraph = (text: string, className = "") =>
  text && element("p", { className }, ...prose(text));

/** It may scroll sideways, so the keyboard must be able to reach it. */
export const fixed = (...children: Child[]) => element("pre", { tabIndex: 0 }, ...children);

/** Tell the learner what has just been done, until they move on. */
export function tell(...lines: string[]): void {
  const dismiss = lines.length > 0 && button("Dismiss", () => tell());
  fill(byId("notice"), dismiss && element("div", {}, ...lines.map((x) => paragraph(x))), dismiss);
}
