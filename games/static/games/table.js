// Tapping a card on the table picks it in the first move that takes it, or says what it means and why none does.

const element = (tag, textContent, className = "") => Object.assign(document.createElement(tag), { textContent, className });
const choicesOf = (card) => [...document.querySelectorAll(`#offers [data-card][value="${card.value}"]`)];

function pick(card) {
  const choices = choicesOf(card).filter((choice) => !choice.disabled);
  const inSight = choices.filter((choice) => choice.closest("details")?.open);
  const among = inSight.length ? inSight : choices;
  const choice = among.find(({ form, checked }) => form === among[0].form && !checked) ?? among[0];
  const fold = choice.closest("details");
  if (fold) fold.open = true;
  if (!choice.checked || choice.type === "checkbox") choice.click();
  if (choice.type === "checkbox") return choice.focus();
  (choice.form.querySelector("textarea") ?? choice.form.querySelector(".actions button")).focus({ preventScroll: true });
  choice.form.scrollIntoView({ block: "nearest" });
}

function whyNot(card) {
  const barred = choicesOf(card).find((choice) => choice.disabled)?.parentElement.querySelector("small")?.textContent;
  if (barred) return barred;
  const prompt = document.getElementById("prompt").textContent;
  return document.querySelector("#moves.accent") ? `No move takes this card now. ${prompt}` : `It is not your move. ${prompt}`;
}

function explain(card) {
  const note = document.getElementById("card-note");
  const face = card.querySelector("img").cloneNode();
  const name = element("h3", face.alt);
  face.alt = "";
  note.showPopover();
  note.replaceChildren(face, name, element("p", card.dataset.meaning), element("p", whyNot(card), "muted"));
}

document.addEventListener("click", ({ target }) => {
  const card = target.closest(".felt .card");
  if (!card) return;
  if (card.matches(".playable") && choicesOf(card).some((choice) => !choice.disabled)) pick(card);
  else explain(card);
});

// Enter sends table talk, as in any chat. Ctrl+Enter sends any move.
document.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, shiftKey, isComposing } = event;
  if (key !== "Enter" || isComposing || !target.matches("textarea")) return;
  if (ctrlKey || metaKey || (target.closest("#talk") && !shiftKey)) {
    event.preventDefault();
    target.form.requestSubmit();
  }
});

// A fold, and the drawer, close once their move is made.
document.addEventListener("sent", ({ detail: { id, accepted } }) => {
  const tools = document.getElementById("tools");
  const fold = document.getElementById(`offer-${id}`);
  if (accepted && fold) fold.open = false;
  if (accepted && tools?.matches(":popover-open")) tools.hidePopover();
});
