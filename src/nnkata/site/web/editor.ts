// CodeMirror, set up for Python, with marks where a verdict points.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  codeFolding,
  ensureSyntaxTree,
  foldEffect,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Mark } from "./course";

const setMarks = StateEffect.define<DecorationSet>();
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (value, change) =>
    change.effects.find((effect) => effect.is(setMarks))?.value ?? value.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

function create(code: string, attributes: Record<string, string>, own: Extension): EditorState {
  const state = EditorState.create({
    doc: code,
    extensions: [
      own,
      python(),
      lineNumbers(),
      EditorView.lineWrapping,
      syntaxHighlighting(classHighlighter),
      codeFolding({ placeholderText: '"""The lesson"""' }),
      EditorView.contentAttributes.of({ ...attributes, tabindex: "0" }),
    ],
  });
  // The file is the same as on a disk, so it begins with the lesson that stands beside it.
  const first = ensureSyntaxTree(state, code.length, 200)?.topNode.firstChild?.getChild("String");
  const isLesson = first && /^""".*\n[\s\S]*"""$/.test(state.sliceDoc(first.from, first.to));
  const effects = isLesson ? foldEffect.of({ from: first.from, to: first.to }) : [];
  return state.update({ effects }).state;
}

export function readOnly(code: string, label: string): HTMLElement {
  const state = create(code, { "aria-label": label }, EditorState.readOnly.of(true));
  return new EditorView({ state }).dom;
}

export class Editor {
  private view: EditorView;
  private name = "";
  private left = new Map<string, EditorState>(); // so that undo still works on coming back

  constructor(
    parent: HTMLElement,
    private onEdit: (code: string, before: string) => void,
  ) {
    this.view = new EditorView({ parent });
  }

  get code(): string {
    return this.view.state.doc.toString();
  }

  open(name: string, code: string): void {
    this.left.set(
      this.name,
      this.view.state.update({ effects: setMarks.of(Decoration.none) }).state,
    );
    this.name = name;
    const known = this.left.get(name);
    this.view.setState(known?.doc.toString() === code ? known : this.stateOf(code));
  }

  private stateOf(code: string): EditorState {
    const keys = [...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap];
    const attributes = { "aria-label": "Your code", "aria-describedby": "keys" };
    return create(code, attributes, [
      [marks, history(), closeBrackets(), bracketMatching(), indentOnInput()],
      indentUnit.of("    "),
      keymap.of([...keys.filter((each) => each.key !== "Mod-Enter"), indentWithTab]),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) this.onEdit(this.code, update.startState.doc.toString());
      }),
    ]);
  }

  mark(found: Mark[]): void {
    const ranges = found.flatMap(({ line, pieces: [before, marked] }) => {
      const { from } = this.view.state.doc.line(line);
      const start = from + before.length;
      const whole = Decoration.line({ class: "suspect" }).range(from);
      const part =
        marked && Decoration.mark({ tagName: "mark" }).range(start, start + marked.length);
      return part ? [whole, part] : [whole];
    });
    // A verdict takes room from the editor. Where the whole page scrolls, it stays on the verdict.
    const { scrollDOM, state } = this.view;
    const place = ranges[0]?.from ?? state.selection.main.head;
    const isCramped = scrollDOM.scrollHeight > scrollDOM.clientHeight;
    const scrolls = isCramped ? [EditorView.scrollIntoView(place, { yMargin: 60 })] : [];
    this.view.dispatch({ effects: [setMarks.of(Decoration.set(ranges, true)), ...scrolls] });
  }

  goTo(line: number): void {
    const { doc } = this.view.state;
    const anchor = doc.line(Math.min(line, doc.lines)).to;
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }
}
