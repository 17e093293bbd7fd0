// Shows each <local-time> in the reader's zone. Its own text stays in UTC, so a live update sees no change.
const format = new Intl.DateTimeFormat("en-GB", {
  day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short",
});

customElements.define("local-time", class extends HTMLElement {
  static observedAttributes = ["datetime"];

  attributeChangedCallback(name, old, moment) {
    (this.shadowRoot ?? this.attachShadow({ mode: "open" })).textContent = format.format(new Date(moment));
  }
});
