// Asks the server to review the form as it changes, and keeps typed work from being lost.
import { morph } from "../console/morph.js";

const PAUSE_MS = 200;
const form = document.getElementById("sheet");
const toast = document.getElementById("connection");
let timer;
let latest = 0;
let unsaved = Boolean(document.querySelector(".notice[role=alert]"));

/** Says whether the server answered. */
async function review() {
  clearTimeout(timer);
  const mine = ++latest;
  const body = new URLSearchParams([...new FormData(form), [":review", ""]]);
  try {
    const reply = await fetch(location.href, { method: "POST", body, redirect: "error" });
    if (!reply.ok) throw new Error(reply.statusText);
    const parts = new DOMParser().parseFromString(await reply.text(), "text/html").body.children;
    for (const fresh of mine === latest ? [...parts] : []) {
      const old = document.getElementById(fresh.id);
      if (old) morph(old, fresh);
    }
    toast.textContent = "";
    return true;
  } catch {
    toast.textContent = "The server cannot be reached, or you are logged out. Nothing here is saved yet, so keep this page open.";
    return false;
  }
}

function changed() {
  unsaved = true;
  clearTimeout(timer);
  timer = setTimeout(review, PAUSE_MS);
}

form.addEventListener("input", changed);
form.addEventListener("change", changed);
form.addEventListener("click", ({ target }) => {
  if (!target.dataset.step) return;
  target.parentElement.querySelector("input").stepUp(Number(target.dataset.step));
  changed();
});
form.addEventListener("submit", async (event) => {
  // Leaving for a server that is not there would lose the page, and all that is typed on it.
  event.preventDefault();
  if (!(await review())) return;
  unsaved = false;
  form.submit();
});
addEventListener("online", review);
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
