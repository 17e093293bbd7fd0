// A page that keeps itself up to date. Load it as a module.
//
// With <main data-stream="…" data-version="…">, the page is fetched again whenever that stream has news.
// A <form data-send id="…"> is sent without leaving the page, and what is typed into it is never lost.
// [data-focus] takes any focus that a change drops.
// After a form is answered the document gets `sent`, with the form's `id` and whether it was `accepted`.
import { forget, keep, restore, typedInto } from "./drafts.js";
import { settle } from "./forms.js";
import { morph } from "./morph.js";

const DOUBLE_TAP_MS = 400;
const RETRY_MS = 3000;
const HIDDEN_POLL_MS = 30000;
const PATIENCE_MS = 20000;

const main = document.querySelector("main");
const forms = () => [...main.querySelectorAll("form[data-send]")];
const say = (text) => (document.getElementById("connection").textContent = text);

// One request at a time, so that an older page never replaces a newer one.
let queue = Promise.resolve();
const inTurn = (work) => (queue = queue.then(work, work));

async function load(address, options) {
  const response = await fetch(address, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return { response, page, moved: new URL(response.url).pathname !== location.pathname };
}

function show(page, sent) {
  const before = forms();
  const focused = document.activeElement;
  const { id, selectionStart, selectionEnd } = focused;
  document.title = page.title;
  morph(main, page.querySelector("main"));
  for (const form of forms().filter((form) => !before.includes(form))) {
    if (form.id === sent?.id) settle(form);
    else restore(form);
    document.getElementById(`rescued-${form.id}`)?.remove();
  }
  for (const form of before) if (form !== sent && !document.getElementById(form.id)) rescue(form);
  if (!focused.isConnected) {
    const again = (id && document.getElementById(id)) || main.querySelector("[data-focus]");
    again?.focus({ preventScroll: !sent });
    if (selectionStart != null && again?.id === id) again.setSelectionRange?.(selectionStart, selectionEnd);
  }
}

/** The table moved on, and took away a form that had words in it. */
function rescue(form) {
  const words = typedInto(form);
  if (!words.length) return;
  const notice = Object.assign(document.createElement("div"), { className: "notice warning", role: "status" });
  notice.id = `rescued-${form.id}`;
  notice.dataset.stay = "";
  notice.textContent = `“${form.ariaLabel}” is no longer open. You had written:`;
  for (const textContent of words) {
    notice.append(Object.assign(document.createElement("blockquote"), { className: "prose", textContent }));
  }
  const dismiss = Object.assign(document.createElement("button"), { className: "button small", textContent: "Discard" });
  dismiss.onclick = () => (forget(form), notice.remove());
  notice.append(dismiss);
  document.getElementById(notice.id)?.remove();
  main.prepend(notice);
}

// The version that the page must reach. News that comes while a fetch waits its turn shares that fetch.
let wanted = 0;
let retry;
function refresh(version = Infinity) {
  const isWaiting = wanted > 0;
  wanted = Math.max(wanted, version);
  if (!isWaiting) inTurn(fetchAgain);
}

async function fetchAgain() {
  const version = wanted;
  wanted = 0;
  if (version <= Number(main.dataset.version)) return;
  clearTimeout(retry);
  try {
    const { response, page, moved } = await load(location.href);
    if (moved || response.status === 404) return location.reload();
    if (!response.ok) throw new Error(response.statusText);
    show(page);
  } catch {
    retry = setTimeout(refresh, RETRY_MS, version);
  }
}

async function send(form, body) {
  const { response, page, moved } = await load(form.getAttribute("action") ?? location.href, { method: "POST", body });
  if (response.ok && !page.querySelector("main.entrance")) forget(form);
  if (moved && response.ok) return location.assign(response.url);
  if (!response.ok && !page.querySelector(".notice[role=alert]")) {
    return say(page.getElementById("problem")?.textContent ?? "That was not sent. Load the page again: your words are kept.");
  }
  say("");
  document.getElementById("unsent")?.remove();
  form.dataset.keep = "sent";
  show(page, form);
  document.dispatchEvent(new CustomEvent("sent", { detail: { id: form.id, accepted: response.ok } }));
  if (!response.ok) main.querySelector("[aria-invalid], .notice[role=alert]")?.focus();
}

/** Words typed while a form is on its way would be neither sent nor kept. */
function hold(form, held) {
  form.ariaBusy = held ? "true" : null;
  for (const text of form.querySelectorAll("textarea, [type=text]")) text.readOnly = held;
}

// The reply can come between the two taps of a double tap, and put the next move's button under the second.
let lastTap = -Infinity;
main.addEventListener("click", (event) => {
  const button = event.target.closest("form[data-send] button");
  if (button?.type !== "submit" || !event.detail) return;
  if (event.timeStamp - lastTap < DOUBLE_TAP_MS) event.preventDefault();
  else if (button.form.checkValidity()) lastTap = event.timeStamp;
});

main.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("send" in form.dataset)) return;
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  hold(form, true);
  keep(form);
  const body = new URLSearchParams(new FormData(form, event.submitter));
  inTurn(() =>
    send(document.getElementById(form.id) ?? form, body)
      .catch(() => say("No connection. What you wrote is kept: send it again in a moment."))
      .finally(() => hold(form, false)),
  );
});

for (const type of ["input", "change"]) {
  main.addEventListener(type, ({ target }) => target.form?.matches("[data-send]") && keep(target.form));
}

function announce({ text, words }) {
  const announcer = document.getElementById("announcer");
  announcer.append(Object.assign(document.createElement("p"), { textContent: `${text} ${words}` }));
  while (announcer.children.length > 10) announcer.firstChild.remove();
}

// A browser allows six connections to a host, so a hidden tab gives up its stream and looks in now and then.
let stream, timer;
function listen() {
  stream?.close();
  clearTimeout(timer);
  if (document.hidden) {
    timer = setTimeout(() => (refresh(), listen()), HIDDEN_POLL_MS);
    return;
  }
  stream = new EventSource(`${main.dataset.stream}?after_version=${main.dataset.version}`);
  stream.onopen = () => say("");
  stream.onmessage = ({ data }) => {
    const event = JSON.parse(data);
    announce(event);
    refresh(event.version);
  };
  stream.onerror = () => {
    stream.close();
    timer = setTimeout(() => (say("Reconnecting… What you write is kept."), refresh(), listen()), RETRY_MS);
  };
}

for (const form of forms()) if (!form.querySelector("[role=alert]")) restore(form);
if (main.dataset.stream) {
  listen();
  document.addEventListener("visibilitychange", listen);
  addEventListener("online", listen);
}
