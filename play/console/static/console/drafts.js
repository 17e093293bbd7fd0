// What was typed into a form and not yet sent. It lasts as long as the tab, through updates and reloads.
import { addRow, settle } from "./forms.js";

const keyOf = (form) => `draft ${document.querySelector(".menu bdi")?.textContent} ${location.pathname} ${form.id}`;
const isText = (control) => control.type === "text" || control.type === "textarea";

export function keep(form) {
  const entries = [...new FormData(form)].filter(([name]) => name !== "csrfmiddlewaretoken");
  sessionStorage.setItem(keyOf(form), JSON.stringify({ offer: form.dataset.keep, entries }));
}

export function forget(form) {
  sessionStorage.removeItem(keyOf(form));
}

export function typedInto(form) {
  return [...form.elements].filter((control) => isText(control) && control.value.trim()).map(({ value }) => value);
}

/** Words always come back. Choices and the idempotency key do only if the form offers what it did then. */
export function restore(form) {
  const draft = JSON.parse(sessionStorage.getItem(keyOf(form)));
  if (draft) {
    const sameOffer = draft.offer === form.dataset.keep;
    const saved = (name) => draft.entries.filter(([key]) => key === name).map(([, value]) => value);
    restoreRows(form, saved);
    const unclaimed = new Map();
    for (const control of form.elements) {
      const values = unclaimed.get(control.name) ?? unclaimed.set(control.name, saved(control.name)).get(control.name);
      if (control.type === "radio" || control.type === "checkbox") {
        const place = values.indexOf(control.value);
        if (sameOffer || (place >= 0 && control.type === "radio")) control.checked = place >= 0;
        if (place >= 0) values.splice(place, 1);
      } else if (values.length && (isText(control) || (sameOffer && (control.type !== "hidden" || control.name === ":key")))) {
        control.value = values[0];
      }
    }
  }
  settle(form);
}

function restoreRows(form, saved) {
  for (const list of form.querySelectorAll(".list:has(> template)")) {
    const name = list.querySelector(":scope > input").name.replace(/:on$/, ":row");
    const rows = saved(name);
    if (!rows.length) continue;
    for (const row of list.querySelectorAll(":scope > .row")) row.remove();
    for (const number of rows) addRow(list, number);
  }
}
