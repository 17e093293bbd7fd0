// Makes one element like another with as few changes as it can, so that focus, scroll and typing carry on.
//
// Children are paired by id, or else by position. An element whose `data-keep` is unchanged is left alone,
// and is replaced whole when it changes. One marked `data-stay` is never removed.

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if ("keep" in fresh.dataset) {
    if (old.dataset.keep !== fresh.dataset.keep) old.replaceWith(fresh);
  } else if (!old.isEqualNode(fresh)) {
    copyAttributes(old, fresh);
    morphChildren(old, fresh);
  }
}

function copyAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

const idOf = (node) => node.getAttribute?.("id");

function morphChildren(old, fresh) {
  const unpaired = [...old.childNodes];
  const pairs = [...fresh.childNodes].map((child) => {
    const place = unpaired.findIndex((node) => node.nodeName === child.nodeName && idOf(node) === idOf(child));
    return [place < 0 ? null : unpaired.splice(place, 1)[0], child];
  });
  for (const node of unpaired) if (!node.hasAttribute?.("data-stay")) node.remove();
  // Moving an element drops its focus, so the others move around the one that holds it.
  let next = old.firstChild;
  for (const [kept, child] of pairs) {
    while (next && unpaired.includes(next)) next = next.nextSibling;
    if (kept && (kept === next || kept.contains(document.activeElement))) next = kept.nextSibling;
    else old.insertBefore(kept ?? child, next);
    if (kept) morph(kept, child);
  }
}
