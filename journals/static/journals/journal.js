// Drafts go to the server as one types. A [data-draft] element names its text area, and tells how it went.
const QUIET_MS = 700;
const RETRY_MS = 5000;
const KEEPALIVE_BYTES = 60000;

const unsaved = new Map();
let timer;
let saving = Promise.resolve();

async function save(note, area) {
  const { address, revision, number } = note.dataset;
  const csrfmiddlewaretoken = area.form.elements.csrfmiddlewaretoken.value;
  const body = new URLSearchParams({ csrfmiddlewaretoken, text: area.value, revision, replaces: number });
  try {
    const response = await fetch(address, { method: "POST", body, keepalive: `${body}`.length < KEEPALIVE_BYTES });
    if (response.ok) {
      note.dataset.number = (await response.json()).number;
      if (!unsaved.has(note)) note.textContent = "Draft saved";
    } else if (response.status < 429) {
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      note.textContent = page.getElementById("problem")?.textContent ?? "Not saved. Load the page again.";
    } else throw new Error(response.statusText);
  } catch {
    note.textContent = "Not saved yet. Trying again…";
    if (note.isConnected) later(note, area, RETRY_MS);
  }
}

function flush() {
  clearTimeout(timer);
  timer = null;
  for (const [note, area] of unsaved) saving = saving.then(() => save(note, area));
  unsaved.clear();
}

// The timer is not put off by more typing, so that a writer who never pauses is saved too.
function later(note, area, wait) {
  unsaved.set(note, area);
  timer ??= setTimeout(flush, wait);
}

const noteOf = (area) => area.id && document.querySelector(`[data-draft="${area.id}"]`);

// This tab may have put back words of its own. Then the writer has not seen the server's draft.
document.addEventListener("beforeinput", ({ target }) => {
  const note = noteOf(target);
  if (!note || "begun" in note.dataset) return;
  note.dataset.begun = "";
  if (target.value.trim() !== target.defaultValue.trim()) note.dataset.number = 0;
});
document.addEventListener("input", ({ target }) => {
  const note = noteOf(target);
  if (!note) return;
  note.textContent = "Saving…";
  later(note, target, QUIET_MS);
});
document.addEventListener("visibilitychange", flush);
addEventListener("pagehide", flush);
document.addEventListener("submit", ({ target }) => {
  for (const note of unsaved.keys()) if (target.contains(note)) unsaved.delete(note);
  flush();
}, true);

// A new card is read from its top. After any other move, the next task must be in sight.
document.addEventListener("sent", ({ detail }) => {
  if (!detail.accepted) return;
  const turned = detail.id === "move-draw" && !document.getElementById("origins");
  (turned ? document.getElementById("cloth") : document.getElementById("task"))?.scrollIntoView({ block: turned ? "start" : "nearest" });
});
