// What the page needs to know of a Python file's shape. It never judges the code.
import { pythonLanguage } from "@codemirror/lang-python";

export const parse = (source) => pythonLanguage.parser.parse(source);

// The file's own functions by name. `start` is where the code begins, past the docstring.
export function functions(source, tree = parse(source)) {
  const text = (node) => source.slice(node.from, node.to);
  const found = tree.topNode.getChildren("FunctionDefinition").map((node) => {
    const code = node.getChild("Body")?.getChildren("Statement").filter((statement) => !isDocstring(statement)) ?? [];
    const shape = { from: node.from, to: node.to, start: code[0]?.from ?? node.to, code: code.map(text).join("\n") };
    return [text(node.getChild("VariableName") ?? node), shape];
  });
  return new Map(found);
}

// Whether this file is empty, or a starting file in any language and of any edition.
export function unbegun(source, kata) {
  const [theirs, ours] = [functions(source), functions(kata.source)];
  const steps = kata.steps.filter(({ name }) => theirs.has(name));
  const untouched = ({ name }) => [ours.get(name)?.code, "raise NotImplementedError"].includes(theirs.get(name).code);
  return steps.length ? steps.every(untouched) : !source.trim();
}

// Where a line of `before` is now: the nearest with the same text. None, once it is edited.
export function follow(number, before, after) {
  const text = before.split("\n")[number - 1];
  const twins = after.split("\n").flatMap((line, n) => (line === text ? [n + 1] : []));
  return twins.sort((one, other) => Math.abs(one - number) - Math.abs(other - number))[0];
}

function isDocstring(statement) {
  return statement.name === "ExpressionStatement" && statement.firstChild.name === "String";
}
