// What forms do in the browser: rows that come and go, a chosen card's meaning, copying a link.

/** Brings everything that depends on a form's values into line with them. */
export function settle(root) {
  for (const group of root.querySelectorAll(".optional")) {
    // A disabled part is neither checked nor sent.
    group.querySelector(":scope > .parts").disabled = !group.querySelector(":scope > legend :checked");
  }
  for (const list of root.querySelectorAll(".list[data-most]")) {
    const rows = list.querySelectorAll(":scope > .row");
    for (const add of list.querySelectorAll(":scope > [data-add-row]")) add.hidden = rows.length >= list.dataset.most;
    for (const row of rows) row.lastElementChild.hidden = rows.length <= list.dataset.least;
  }
  for (const meaning of root.querySelectorAll(".field > .meaning")) {
    const chosen = [...meaning.parentElement.querySelectorAll("[data-card]:checked")].map(explain);
    if (meaning.textContent !== chosen.map((line) => line.textContent).join("")) meaning.replaceChildren(...chosen);
  }
}

function explain({ dataset }) {
  const line = document.createElement("p");
  const name = line.appendChild(document.createElement("strong"));
  name.textContent = dataset.card;
  if (dataset.meaning) line.append(`. ${dataset.meaning}`);
  return line;
}

export function addRow(list, number) {
  const template = list.querySelector(":scope > template");
  const taken = [...list.querySelectorAll(":scope > .row > input")].map((marker) => Number(marker.value));
  const row = template.content.firstElementChild.cloneNode(true);
  renumber([row, ...row.querySelectorAll("*")], number ?? Math.max(-1, ...taken) + 1);
  row.firstElementChild.value = number ?? Math.max(-1, ...taken) + 1;
  template.before(row);
  return row;
}

function renumber(elements, number) {
  for (const element of elements) {
    for (const name of ["id", "name", "for", "aria-describedby"]) {
      if (element.hasAttribute(name)) element.setAttribute(name, element.getAttribute(name).replace("__row__", number));
    }
    if (element.content) renumber(element.content.querySelectorAll("*"), number);
  }
}

document.addEventListener("click", async ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
  const button = target.closest("[data-add-row], [data-remove-row], [data-copy], [data-print]");
  if (!button) return;
  const list = button.closest(".list");
  if ("print" in button.dataset) return print();
  if ("copy" in button.dataset) {
    const source = document.getElementById(button.dataset.copy);
    source.select();
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(source.value);
    button.textContent = "Copied";
    return;
  }
  if ("addRow" in button.dataset) addRow(list).querySelector("input:not([type=hidden]), select, textarea")?.focus();
  else button.closest(".row").remove();
  list.dispatchEvent(new Event("change", { bubbles: true }));
  if ("removeRow" in button.dataset) list.querySelector(":scope > [data-add-row]").focus();
});

document.addEventListener("change", ({ target }) => target.form && settle(target.form));
settle(document);
document.querySelector("[aria-invalid], .notice[role=alert]")?.focus();
