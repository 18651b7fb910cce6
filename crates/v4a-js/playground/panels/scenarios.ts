/** The dialog in which scenarios are searched and chosen. */

import { element, find } from "../dom.js";
import { SCENARIOS, type Scenario, search } from "../state/scenarios.js";

export function offerScenarios(onChoose: (name: string) => void): void {
  const dialog = find<HTMLDialogElement>("#scenarios");
  const [query, list] = [find<HTMLInputElement>("input", dialog), find("ul", dialog)];
  const choose = (name: string): void => {
    dialog.close();
    onChoose(name);
  };
  const fill = (): void => {
    const found = search(query.value);
    find(".count", dialog).textContent = `${found.length} of ${SCENARIOS.size} scenarios`;
    list.replaceChildren(...found.map((scenario) => item(scenario, choose)));
  };
  find("#browse").onclick = (): void => {
    if (!list.hasChildNodes()) fill();
    dialog.showModal();
    query.select();
  };
  find(".close", dialog).onclick = (): void => dialog.close();
  query.oninput = fill;
  dialog.onkeydown = (event): void => {
    const stops = [query, ...list.querySelectorAll<HTMLElement>("button:enabled")];
    const at = stops.indexOf(event.target as HTMLElement);
    if (event.key === "ArrowDown") stops[at + 1]?.focus();
    else if (event.key === "ArrowUp") stops[at - 1]?.focus();
    else if (event.key === "Enter" && at === 0) stops[1]?.click();
    else return;
    event.preventDefault();
  };
}

function item(scenario: Scenario, choose: (name: string) => void): HTMLElement {
  const { name, description, rules, obstacle } = scenario;
  const button = element(
    "button",
    { disabled: !scenario.case, onclick: () => choose(name) },
    element("strong", {}, name),
    element("span", {}, description),
    element("small", {}, rules.join(", ")),
  );
  if (obstacle) button.append(element("em", {}, `It cannot run here: ${obstacle}.`));
  return element("li", {}, button);
}
