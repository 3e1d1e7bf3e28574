// What the editor draws besides the text: colours, hanging lines, and marks on faulty lines.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const HANG = 2; // a wrapped line goes on this far past its own indentation
const DEEPEST_HANG = 14;

const colours = HighlightStyle.define(
  [
    ["keyword", tags.keyword],
    ["string", tags.string],
    ["number", tags.number],
    ["soft", tags.comment],
    ["constant", [tags.bool, tags.null]],
    ["function", tags.function(tags.definition(tags.variableName))],
  ].map(([name, tag]) => ({ tag, color: `var(--${name})` })),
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

// Its value is the numbers of the lines to mark.
export const markFaulty = StateEffect.define();

const faultyLines = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    const numbers = effects.find((effect) => effect.is(markFaulty))?.value;
    if (!numbers) return marks.map(changes);
    const mark = (number) => Decoration.line({ class: "faulty" }).range(newDoc.line(number).from);
    return Decoration.set(numbers.map(mark), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export const decorations = [syntaxHighlighting(colours), hangingLines, faultyLines];
