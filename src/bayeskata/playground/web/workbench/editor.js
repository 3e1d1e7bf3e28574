// CodeMirror, set up for Python on a narrow screen.
import { defaultKeymap, history, historyKeymap, indentLess, indentMore, redo, undo } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, ensureSyntaxTree, indentOnInput, indentUnit } from "@codemirror/language";
import { EditorSelection, EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { decorations, markFaulty } from "./decorations.js";
import { functions } from "./syntax.js";

const COMMANDS = { indent: indentMore, dedent: indentLess, undo, redo };

export class Editor {
  #view;
  #extensions;

  // The listeners hear what the student does, and nothing of `open` or `goTo`.
  constructor(parent, { label, describedBy, onEdit, onMove }) {
    const heard = ({ docChanged, transactions }) => {
      if (docChanged) onEdit();
      if (docChanged || transactions.some((each) => each.isUserEvent("select"))) onMove();
    };
    this.#extensions = [
      lineNumbers(),
      history(),
      highlightActiveLine(),
      highlightSpecialChars({ addSpecialChars: /[\u00a0\u202f]/ }), // they come with pasted French
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      decorations,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": describedBy, tabindex: 0 }),
      EditorView.updateListener.of(heard),
      keymap.of([
        { key: "Mod-Enter", run: () => true }, // the page runs the tests
        { key: "Tab", run: indentMore, shift: indentLess },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
    ];
    this.#view = new EditorView({ parent });
    // A verdict or a phone's keyboard takes room from the editor, and must not hide the cursor.
    let height = 0;
    new ResizeObserver(([{ contentRect }]) => {
      const depth = this.#view.coordsAtPos(this.cursor)?.top - parent.getBoundingClientRect().top;
      if (0 <= depth && depth <= height) this.#reveal("nearest");
      height = contentRect.height;
    }).observe(parent);
  }

  get source() {
    return this.#view.state.doc.toString();
  }

  get cursor() {
    return this.#view.state.selection.main.head;
  }

  get functions() {
    const { state } = this.#view;
    return functions(this.source, ensureSyntaxTree(state, state.doc.length) ?? undefined);
  }

  // Another text, with no typing to undo.
  open(doc, cursor = 0) {
    const selection = { anchor: Math.min(cursor, doc.length) };
    this.#view.setState(EditorState.create({ doc, selection, extensions: this.#extensions }));
    this.#reveal("center");
  }

  command(name) {
    COMMANDS[name](this.#view);
    this.focus();
  }

  type(text) {
    this.#view.dispatch(this.#view.state.replaceSelection(text), { userEvent: "input.type", scrollIntoView: true });
    this.focus();
  }

  goToLine(number) {
    const { doc } = this.#view.state;
    const line = doc.line(Math.min(number, doc.lines));
    this.goTo(line.from + line.text.search(/\S|$/));
    this.focus();
  }

  // The text since `from` is brought into sight too, if there is room.
  goTo(anchor, from = anchor) {
    const effects = EditorView.scrollIntoView(EditorSelection.range(from, anchor), { y: "center" });
    this.#view.dispatch({ selection: { anchor }, effects });
  }

  mark(lines) {
    this.#view.dispatch({ effects: markFaulty.of(lines) });
  }

  focus() {
    this.#view.focus();
  }

  #reveal(y) {
    this.#view.dispatch({ effects: EditorView.scrollIntoView(this.cursor, { y }) });
  }
}
