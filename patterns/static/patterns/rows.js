// Adds and removes the builder's rows, and shows the parts that each type of Annex has.

const form = document.getElementById("sheet");
let unusedNumber = Date.now();

form.addEventListener("click", ({ target }) => {
  const list = target.closest("[data-rows]");
  if (target.matches("[data-add]")) {
    const template = list.querySelector(":scope > template");
    template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll(template.dataset.mark, unusedNumber++));
    template.previousElementSibling.querySelector("input:not([type=hidden])").focus();
  } else if (target.matches("[data-remove]")) {
    target.closest("[data-row]").remove();
    list.querySelector(":scope > [data-add]").focus();
  } else {
    return;
  }
  form.dispatchEvent(new Event("change"));
});

form.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-type]")) return;
  for (const part of target.closest("[data-annex]").querySelectorAll("[data-types]")) {
    // A disabled part is not sent, but keeps what was typed in case the type is changed back.
    part.hidden = part.disabled = !part.dataset.types.split(" ").includes(target.value);
  }
});
