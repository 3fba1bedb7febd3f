// Names an element for steps, pins and snapshots alike, so that each finds what another saw.
globalThis.lookhereNaming ??= {
  CONTROLS: 'a[href],button,input,select,textarea,summary,label,[role],[onclick],[contenteditable]',

  role(/** @type {any} */ element) {
    const kind = element.localName === 'input' ? element.type : element.localName;
    const roles = `a:link button:button submit:button reset:button summary:button select:combobox checkbox:checkbox radio:radio
      range:slider number:spinbutton search:searchbox img:img li:listitem tr:row td:cell form:form dialog:dialog option:option`;
    const isField = /^(input|textarea)$/.test(element.localName) || element.isContentEditable;
    const implied = new RegExp(`\\s${kind.replace(/\W/g, '')}:(\\w+)`).exec(` ${roles}`)?.[1];
    return element.getAttribute('role') ?? implied ?? (/^h\d$/.test(kind) ? 'heading' : isField ? 'textbox' : '');
  },

  name(/** @type {any} */ element) {
    const label = element.ariaLabelledByElements?.[0] ?? element.labels?.[0];
    const labelText =
      label && [...label.childNodes].map((node) => (node.contains(element) ? '' : node.textContent)).join('');
    const holdsInput = element.matches('input,select,textarea,form,body,html') || element.isContentEditable;
    const own =
      /submit|button|reset/.test(element.type) && holdsInput ? element.value : !holdsInput && element.innerText;
    const name = element.ariaLabel || labelText || own || element.alt || element.placeholder || element.title;
    const text = typeof name === 'string' ? name.trim().replace(/\s+/g, ' ') : '';
    // Half a secret could not be masked, so a long name is left out whole.
    return text.length > 200 ? '' : text;
  },

  selector(/** @type {any} */ element) {
    const root = element.getRootNode();
    const isGenerated = (/** @type {string} */ word) =>
      /[^\w-]|\d\d|^_|^(css|sc|svelte|radix|mui|ember|v)-?\d?\b/.test(word);
    let path = '';
    for (let node = element; node; node = node.parentElement) {
      const tag = CSS.escape(node.localName);
      const marks = ['data-testid', 'data-test', 'data-cy', 'id', 'name', 'aria-label'].flatMap((key) => {
        const value = node.getAttribute(key);
        if (key === 'id') return value && !isGenerated(value) ? `#${CSS.escape(value)}` : [];
        return value ? `${tag}[${key}=${JSON.stringify(value)}]` : [];
      });
      const classes = [...node.classList].filter((word) => !isGenerated(word)).slice(0, 1);
      const unique = [...marks, ...classes.map((word) => `${tag}.${CSS.escape(word)}`), tag].find(
        (part) => root.querySelectorAll(part + path).length === 1,
      );
      const twins = [...node.parentNode.children].filter(({ localName }) => localName === node.localName);
      path = `${unique ?? (twins[1] ? `${tag}:nth-of-type(${twins.indexOf(node) + 1})` : tag)}${path}`;
      if (unique || !node.parentElement) break;
      path = ` > ${path}`;
    }
    return root.host ? `${this.selector(root.host)} >>> ${path}` : path;
  },

  target(element) {
    const frame_path = [];
    let inner = /** @type {Window} */ (window);
    // Another origin's frame element is out of reach, and so is named by its address.
    for (let owner = frameElement; inner !== top; owner = owner.ownerDocument.defaultView?.frameElement ?? null) {
      frame_path.unshift(owner ? this.selector(owner) : `iframe[src*="${inner.location.host}"]`);
      if (!owner) break;
      inner = inner.parent;
    }
    return { selector: this.selector(element), role: this.role(element), name: this.name(element), frame_path };
  },
};
