// Gives a CodeMirror editor YAML's indentation, completion, and explanations under the pointer.
// The words come from the server (files.py), and are only ever set as text.
window.editorHelp = {
  waiting: new Map(),
  asked: 0,

  answer(number, words) {
    this.waiting.get(number)?.(words);
    this.waiting.delete(number);
  },

  // Not through the element's props: those come with the server's copy of the text, which may be behind the typing.
  async mark(id, marks) {
    this.latest = { id, marks };
    const component = await this.mounted(id);
    await component?.editorPromise;
    if (this.latest.id === id) component?.setDecorations(this.latest.marks);
  },

  // Takes changes that were made elsewhere, unless something has been typed that the server didn't know of yet.
  // In that case the server merges the two, and makes a new offer.
  async offer(id, number, known, changes) {
    const CM = await import("nicegui-codemirror");
    const component = await this.mounted(id);
    const view = await component?.editorPromise;
    if (view?.state.doc.toString() !== known) return;
    component.$emit("taking", number);
    view.dispatch({ changes, annotations: CM.Transaction.addToHistory.of(false) });
  },

  // A message about a new editor can come while the browser is still loading CodeMirror.
  async mounted(id) {
    for (let tries = 0; tries < 200 && !getElement(id); tries++) await new Promise((go) => setTimeout(go, 50));
    return getElement(id);
  },

  async attach(id) {
    const CM = await import("nicegui-codemirror");
    const component = getElement(id);
    if (!component) return;
    const view = await component.editorPromise;

    const ask = (state, from, more) =>
      new Promise((resolve) => {
        this.waiting.set(++this.asked, resolve);
        component.$emit("ask", { number: this.asked, before: state.sliceDoc(Math.max(0, from - 100000), from), ...more });
      });

    const note = (text) => {
      const box = Object.assign(document.createElement("div"), { className: "explanation" });
      text.split("`").forEach((part, index) => {
        box.append(Object.assign(document.createElement(index % 2 ? "code" : "span"), { textContent: part }));
      });
      return box;
    };

    // Once a word is whole the list closes, so that Enter starts a new line.
    const complete = async (context) => {
      const typed = context.matchBefore(/[\p{L}\p{N}_]*/u);
      if (!context.explicit && !context.matchBefore(/[\p{L}_][\p{L}\p{N}_]*\.?/u)) return null;
      const words = (await ask(context.state, typed.from)).filter((word) => word.name.startsWith(typed.text));
      if (!context.explicit && words.some((word) => word.name === typed.text)) return null;
      const hasColon = context.state.sliceDoc(context.pos, context.pos + 1) === ":";
      const options = words.map((word) => ({
        label: word.name,
        detail: word.sort,
        apply: word.sort === "key" && !hasColon ? `${word.name}: ` : word.name,
        info: word.about ? () => note(word.about) : undefined,
      }));
      return { from: typed.from, options, filter: false };
    };

    const explain = async ({ state }, position) => {
      const span = state.wordAt(position);
      if (!span) return null;
      const after = state.sliceDoc(span.to, state.doc.lineAt(span.to).to);
      const [word] = await ask(state, span.from, { name: state.sliceDoc(span.from, span.to), after });
      if (!word?.about) return null;
      const create = () => ({ dom: note(`\`${word.name}\` ${word.sort}\n${word.about}`) });
      return { pos: span.from, end: span.to, above: true, create };
    };

    // Deeper after `key:`, under the key after `- key: value`, and else as this line.
    const indent = (context, position) => {
      if (context.simulatedBreak !== position) return null;
      const line = context.state.doc.lineAt(position);
      const [, margin, dash, rest] = line.text.slice(0, position - line.from).match(/^( *)((?:- +)?)(.*)/);
      const atKey = margin.length + dash.length;
      if (/^[^#]*:( +[|>]-?)? *(#.*)?$/.test(rest) || /[[{] *$/.test(rest)) return atKey + context.unit;
      return /^\w+: /.test(rest) ? atKey : margin.length;
    };

    // While the list of completions is open, Tab takes one, and does not indent.
    const take = () => {
      const lit = view.dom.querySelector(".cm-tooltip-autocomplete li[aria-selected]");
      lit?.dispatchEvent(new MouseEvent("mousedown", { bubbles: true, cancelable: true }));
      return Boolean(lit);
    };

    const extensions = [
      CM.Prec.highest(CM.keymap.of([{ key: "Tab", run: take }])),
      CM.EditorState.languageData.of(() => [{ autocomplete: complete }]),
      CM.hoverTooltip(explain, { hideOnChange: true }),
      CM.indentService.of(indent),
      CM.EditorView.editorAttributes.of({ class: "helped" }),
      CM.scrollPastEnd(),
    ];
    view.dispatch({ effects: CM.StateEffect.appendConfig.of(extensions) });

    // The list of problems rises from below, and must not cover the line being typed.
    new ResizeObserver(() => {
      if (view.hasFocus) view.dispatch({ effects: CM.EditorView.scrollIntoView(view.state.selection.main.head) });
    }).observe(view.dom);
  },
};

// With the focus elsewhere, the browser would undo in the field that was last typed in, though it is out of sight.
addEventListener(
  "beforeinput",
  (event) => {
    if (!event.inputType.startsWith("history") || event.target.contains(document.activeElement)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
