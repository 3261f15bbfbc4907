// The types of the scripts that tsconfig.json excludes, as far as typed scripts use them.
// A script that gets its own JSDoc types leaves both this file and that list.

declare module "*/api.js" {
  import { Part } from "*/message.js";
  /** A failed request, as a sentence. `status` is 0 when no reply came. */
  export class ApiError extends Error {
    constructor(text: string, status: number, parts?: Part[] | null);
    status: number;
    text: string;
    parts: Part[];
  }
  export function failure(error: unknown): ApiError;
  export function get<Reply>(path: string, parameters?: object, options?: { signal?: AbortSignal }): Promise<Reply>;
  export function post<Reply>(path: string, body?: object, options?: { signal?: AbortSignal }): Promise<Reply>;
}

declare module "*/board.js" {
  import { Board, Row } from "*/pegs.js";
  import { Answer, Clue } from "#answers";
  export interface Rows {
    clues: Clue[];
    sent?: Row[];
    current?: { holes?: Element; locks?: Element; guess?: string | null } | null;
    length?: number;
    secret?: { holes?: Element; code?: string | Row | null } | null;
  }
  export class BoardView {
    constructor(board: Board, options: { label: string });
    element: HTMLElement;
    onrow: ((index: number) => void) | null;
    draw(rows: Rows): void;
    mark(numbers: number[]): void;
    score(answer: Answer): void;
    shake(): void;
    reveal(dock: HTMLElement): void;
  }
  export function boardSizes(board: Board): Record<string, number>;
}

declare module "*/chart.js" {
  export type Bar = { label: string | number; value: number; strong?: boolean };
  export function barChart(title: string, bars: Bar[]): HTMLElement;
}

declare module "*/chooser.js" {
  export class GameChooser {
    constructor(options: { chosen: unknown; onchange(): void; terms?: boolean; byLevel?: boolean });
    element: HTMLElement;
    problem: HTMLElement;
    chosen: { strict: boolean; hard: boolean };
    allowed: { strict?: boolean; hard?: boolean };
    title: string;
    request: object;
    fault: string | null;
    suggestLimit(limit: number | null): void;
  }
}

declare module "*/dom.js" {
  export type Child = Node | string | number | false | null | undefined | Child[];
  export type Attributes = Record<string, unknown> & {
    [Name in keyof HTMLElementEventMap as `on${Name}`]?: ((event: HTMLElementEventMap[Name]) => unknown) | null;
  };
  type Tag<Spec> = Spec extends `${infer Name}.${string}` ? Name : Spec;
  export function el<Spec extends string>(
    spec: Spec,
    attributes?: Attributes,
    ...children: Child[]
  ): Tag<Spec> extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag<Spec>] : HTMLElement;
  export function fill<Parent extends Element>(node: Parent, ...children: Child[]): Parent;
  export function icon(name: string): SVGElement;
  export function button(label: string, onclick: (() => unknown) | null, options?: Attributes): HTMLButtonElement;
  export function segmented(
    legend: string,
    options: Record<string, string>,
    chosen: string,
    onchange: (value: string) => unknown,
  ): HTMLFieldSetElement;
  export function openDialog(title: string, ...content: Child[]): HTMLDialogElement;
  export function askFirst(wording: string[], act: () => unknown): void;
  export function definitions(entries: [string, Child][]): HTMLElement[];
  export function closeDialogs(): void;
  export function announce(text: string): void;
  export function counted(number: number, noun: string, plural?: string): string;
  export function capitalized(text: string): string;
  export function range(length: number): number[];
}

declare module "*/editor.js" {
  import { KeyPress } from "*/keys.js";
  import { Board, Row } from "*/pegs.js";
  import { Clue } from "#answers";
  export type EntryEvents = { onchange?(): void; onconfirm?(): void; onrefuse?(text: string): void };
  export class RowEditor {
    constructor(board: Board, events: EntryEvents);
    row: Row;
    held: boolean[];
    holes: HTMLElement;
    locks: HTMLElement;
    tray: HTMLElement;
    tools: HTMLElement[];
    progress: string | null;
    fault: string | null;
    set(row: Row): void;
    next(): void;
    randomize(): void;
    showKnown(clues: Clue[]): void;
    press(event: KeyPress): boolean;
  }
}

declare module "*/help.js" {
  import { Board } from "*/pegs.js";
  export function setHelp(show: (() => void) | null): void;
  export function showHelp(): void;
  export function showRules(board?: Board): void;
}

declare module "*/hints.js" {
  import { RowEditor } from "*/editor.js";
  import { Board } from "*/pegs.js";
  import { Clue } from "#answers";
  export class Hints {
    constructor(options: {
      board: Board;
      editor: RowEditor;
      clues(): Clue[];
      ask(wanted: object): Promise<unknown>;
      onrows(rows: number[] | null): void;
    });
    element: HTMLElement;
    button: HTMLButtonElement;
    next(): void;
    reset(): void;
    edited(): void;
  }
}

declare module "*/keys.js" {
  export type KeyPress = Pick<KeyboardEvent, "key" | "target" | "preventDefault"> & { repeat?: boolean };
  export function isPlainKey(event: KeyPress): boolean;
  export function isOnControl(event: KeyPress): boolean;
  export function isWritten(key: string): boolean;
  export function keepFocus(event: Event): void;
}

declare module "*/memory.js" {
  export function recall(name: string, fallback?: unknown): unknown;
  export function remember(name: string, value: unknown): void;
}

declare module "*/message.js" {
  import { Child } from "*/dom.js";
  import { Board } from "*/pegs.js";
  export type Part = { kind: string; text: string; value?: unknown };
  export type Sentence = { text: string; parts?: Part[] };
  export function message(sentence: Sentence, board: Board): Child[];
}

declare module "*/notes.js" {
  import { Board } from "*/pegs.js";
  import { Clue } from "#answers";
  export class Notes {
    constructor(options: {
      board: Board;
      name: string;
      clues(): Clue[];
      deduce: (() => Promise<unknown>) | null;
      signal: AbortSignal;
    });
    element: HTMLElement;
    toggle: HTMLButtonElement;
    update(canDeduce: boolean): void;
    forget(): void;
  }
}

declare module "*/options.js" {
  export type Kind = "modes" | "ways" | "levels" | "hints" | "rules" | "editions";
  export type Option = { name: string; title: string; summary: string };
  export const options: Record<Kind, Option[]>;
  export function loadOptions(): Promise<typeof options>;
  export function option(kind: Kind, name: unknown): Option | undefined;
  export function titles(kind: Kind): Record<string, string>;
}

declare module "*/pegs.js" {
  export interface Board {
    pegs: number;
    colors: number;
    repeats: boolean;
    symbols: string[];
    rule?: string;
    shape?: "counts" | "marks" | "exact" | "total";
    secrets?: "any" | "distinct";
    leading_zero?: boolean;
    words?: string | boolean;
    names?: string[];
  }
  export type Row = (number | null)[];
  export type Mark = "exact" | "near" | "miss";
  export const WORD_BOARD: Board;
  export function plainBoard(pegs: number, colors: number): Board;
  export function shownName(title: string): string;
  export function boardName(board: Board): string;
  export function nouns(board: Board): { code: string; color: string; peg: string };
  export function emptyRow(board: Board): Row;
  export function toRow(code: string, board: Board): number[];
  export function toCode(row: Row, board: Board): string;
  export function describePeg(color: number | null, board: Board): string;
  export function describeRow(row: Row, board: Board): string;
  export function peg(color: number, board: Board): HTMLElement;
  export function keyPeg(kind: string): HTMLElement;
  export function hole(color: number | null, board: Board, mark?: string | null): HTMLElement;
  export function pegRow(row: string | Row, board: Board, marks?: Mark[] | null): HTMLElement;
}

declare module "*/review.js" {
  import { Board } from "*/pegs.js";
  export function showReview(
    place: HTMLElement,
    options: {
      board: Board;
      sides: Record<string, string>;
      load(side: string): Promise<unknown>;
      mark(side: string, rows: number[]): void;
    },
  ): void;
}
