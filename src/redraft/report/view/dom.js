// Making elements. Strings become text nodes, so nothing from a user's file is ever read as HTML.

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} properties
 * @param {Child[]} children
 */
export function element(name, properties, ...children) {
  const made = document.createElement(name);
  Object.assign(made, properties);
  addTo(made, children);
  return made;
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren();
  addTo(parent, children);
}

/** @param {Element} parent @param {Child[]} children */
function addTo(parent, children) {
  for (const child of children) {
    if (Array.isArray(child)) addTo(parent, child);
    else if (child) parent.append(child);
  }
}

/** @param {Child} label @param {() => void} onclick @param {Partial<HTMLButtonElement>} [properties] */
export function button(label, onclick, properties = {}) {
  return element("button", { type: "button", onclick, ...properties }, label);
}

/** @param {string} kind @param {string} [label] */
export const badge = (kind, label = kind) => element("span", { className: `badge ${kind}` }, label);

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new TypeError(`The page lacks its element "${id}".`);
}

/** @param {HTMLElement} field @param {() => void} act */
export function onEnter(field, act) {
  field.onkeydown = (event) => {
    // An input method takes Enter to confirm a word. Safari tells that only by the key's code.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    act();
  };
}

/** Opens a dialog, which goes away when it is closed. @param {string} title @param {Child[]} content */
export function showDialog(title, ...content) {
  const dialog = element("dialog", { ariaLabel: title }, element("h2", {}, title), content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
