// CodeMirror, set up for Python on a narrow screen.
import { defaultKeymap, history, historyKeymap, indentLess, indentMore, redo, undo } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const HANG = 2; // a wrapped line goes on this far past its own indentation
const DEEPEST_HANG = 14;

export const COMMANDS = { indent: indentMore, dedent: indentLess, undoEdit: undo, redoEdit: redo };

// The colours of the lesson's own code, in light and in dark.
const colours = HighlightStyle.define(
  [
    ["keyword", tags.keyword],
    ["string", tags.string],
    ["number", tags.number],
    ["comment", tags.comment],
    ["constant", [tags.bool, tags.null]],
    ["function", tags.function(tags.definition(tags.variableName))],
  ].map(([name, tag]) => ({ tag, color: `var(--md-code-hl-${name}-color)` })),
);

const hangingLines = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = [];
  for (let number = 1; number <= doc.lines; number++) {
    const { from, text } = doc.line(number);
    const depth = Math.min(text.search(/[^ ]|$/) + HANG, DEEPEST_HANG);
    lines.push(Decoration.line({ attributes: { style: `--hang: ${depth}ch` } }).range(from));
  }
  return Decoration.set(lines);
});

export class Editor {
  #view;
  #extensions;

  constructor(parent, { label, describedBy, onEdit, onRun }) {
    const run = () => (onRun(), true);
    this.#extensions = [
      lineNumbers(),
      history(),
      highlightSpecialChars({ addSpecialChars: /[\u00a0\u202f]/ }), // they come with pasted French
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(colours),
      hangingLines,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": describedBy, tabindex: 0 }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit()),
      keymap.of([
        { key: "Mod-Enter", run },
        { key: "Mod-s", run },
        { key: "Tab", run: indentMore, shift: indentLess },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
    ];
    this.#view = new EditorView({ parent });
    this.#reset("");
  }

  get source() {
    return this.#view.state.doc.toString();
  }

  // This is not an edit: `onEdit` does not hear of it.
  set source(source) {
    if (source !== this.source) this.#reset(source);
  }

  command(name) {
    COMMANDS[name](this.#view);
    this.focus();
  }

  type(text) {
    this.#view.dispatch(this.#view.state.replaceSelection(text), { userEvent: "input.type", scrollIntoView: true });
    this.focus();
  }

  goTo(number) {
    const { doc } = this.#view.state;
    const line = doc.line(Math.min(number, doc.lines));
    const anchor = line.from + line.text.search(/\S|$/);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.focus();
  }

  focus() {
    this.#view.focus();
  }

  #reset(doc) {
    this.#view.setState(EditorState.create({ doc, extensions: this.#extensions }));
  }
}
