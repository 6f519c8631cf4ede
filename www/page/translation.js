// Keeps the page alive under a browser's translation, which swaps text nodes for <font> elements of its own. Yew would
// go on changing the nodes that were taken out, and leave an old verdict on show. So before Yew touches a translated
// element, that gets its own children back, and the browser translates them anew.

/** @type {WeakMap<Node, Node[]>} */
const ownChildren = new WeakMap();
/** @type {WeakMap<Node, Node>} */
const ownParent = new WeakMap();

const isTranslation = (/** @type {Node} */ node) => node.nodeName === "FONT";

/**
 * The children that `parent` had before these changes.
 * @param {Node} parent
 * @param {MutationRecord[]} records
 */
function childrenBefore(parent, records) {
  /** @type {Node[]} */
  let children = [...parent.childNodes];
  for (const { addedNodes, removedNodes, previousSibling } of records.filter((it) => it.target === parent).reverse()) {
    children = children.filter((child) => ![...addedNodes].includes(child));
    children.splice(previousSibling ? children.indexOf(previousSibling) + 1 : 0, 0, ...removedNodes);
  }
  return children;
}

/** @param {Node | null | undefined} parent */
function untranslate(parent) {
  const children = parent && ownChildren.get(parent);
  if (!children) return;
  ownChildren.delete(parent);
  for (const child of [...parent.childNodes]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    ownParent.delete(child);
    if (parent.childNodes[index] !== child) parent.insertBefore(child, parent.childNodes[index] ?? null);
  });
}

function interceptChanges() {
  for (const name of /** @type {const} */ (["appendChild", "insertBefore", "removeChild"])) {
    const change = /** @type {(...nodes: Node[]) => Node} */ (Node.prototype[name]);
    /** @type {(this: Node, ...nodes: Node[]) => Node} */
    function intercepted(...nodes) {
      if (!isTranslation(nodes[0])) untranslate(this);
      return change.apply(this, nodes);
    }
    Object.assign(Node.prototype, { [name]: intercepted });
  }
  const { get, set } = Object.getOwnPropertyDescriptor(Node.prototype, "nodeValue") ?? {};
  Object.defineProperty(Node.prototype, "nodeValue", {
    get,
    set(value) {
      untranslate(ownParent.get(this));
      set?.call(this, value);
    },
  });
}

export function surviveTranslation() {
  let isIntercepting = false;
  const observer = new MutationObserver((records) => {
    const translated = records.filter(({ addedNodes }) => [...addedNodes].some(isTranslation));
    for (const { target } of translated) {
      if (ownChildren.has(target) || isTranslation(target)) continue;
      const children = childrenBefore(target, records);
      ownChildren.set(target, children);
      for (const child of children) ownParent.set(child, target);
      if (!isIntercepting) interceptChanges();
      isIntercepting = true;
    }
  });
  observer.observe(document.body, { childList: true, subtree: true });
}
