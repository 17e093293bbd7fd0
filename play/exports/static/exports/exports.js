// The export panel asks for a file without leaving the page, and watches until the file is ready.
const FIRST_LOOK_MS = 100;
const SLOWEST_LOOK_MS = 4000;

const say = (text) => (document.getElementById("connection").textContent = text);
let timer;

async function load(options, wait) {
  const form = document.querySelector("#exports form");
  if (!form) return;
  try {
    const response = await fetch(form.action, options);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const [list, news] = [document, page].map((each) => each.getElementById("export-list"));
    if (news && list.innerHTML !== news.innerHTML) list.replaceChildren(...news.childNodes);
    say(news ? "" : (page.getElementById("problem")?.textContent ?? "That did not work. Load the page again."));
  } catch {
    say("No connection. Try again in a moment.");
  }
  watch(wait);
}

function watch(wait) {
  clearTimeout(timer);
  if (document.querySelector("#exports progress")) timer = setTimeout(load, wait, {}, Math.min(wait * 1.5, SLOWEST_LOOK_MS));
}

document.addEventListener("submit", (event) => {
  if (!event.target.closest("#exports")) return;
  event.preventDefault();
  load({ method: "POST", body: new URLSearchParams(new FormData(event.target, event.submitter)) }, FIRST_LOOK_MS);
});
watch(FIRST_LOOK_MS);
