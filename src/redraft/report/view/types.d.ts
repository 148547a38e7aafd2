// What view_data.py sends, and what the view makes of it.

type Pair = [source: string, target: string];
/** Offsets count code points. */
type Span = [start: number, end: number];
/** The source of a term, or null for the further corrections of the scope "full". */
type Cause = string | null;
type Change = [start: number, end: number, text: string, cause: Cause];
type Status = "compliant" | "fixed" | "unresolved" | "skipped";
type Ruling = "accept" | "reject";

interface RunData {
  command: "edit" | "check";
  date: string;
  decisionsVersion: number;
  files: { name: string; languages: Pair }[];
  glossaries: string[];
  errors: string[];
  warnings: string[];
  segments: Segment[];
}

/** In its texts one character stands in for each of the file's tags. */
interface Segment {
  file: number;
  id: string;
  line?: number;
  languages?: Pair;
  source: string;
  draft: string;
  sourceTags?: string[];
  draftTags?: string[];
  /** The draft's tags, placeholders and the like. */
  markup?: Span[];
  protections?: string[];
  terms: Term[];
  /** Names a correction in the browser's storage. A segment without it cannot be changed. */
  key?: string;
  bundles?: Bundle[];
  /** How many characters the draft may gain. */
  room?: number;
  /** The correction that the run has applied. */
  correction?: string;
  /** What the run found for one wording: each term's status and reason, and why the file could not take it. */
  checked?: { text: string; terms: [Status, string | null][]; objection?: string };
}

/** A term as redraft left it, before any decision. */
interface Term {
  source: Cause;
  target: string;
  status: Status;
  reason?: string;
  confidence?: number;
  doubtful?: boolean;
  forbidden?: boolean;
  inSource?: Span[];
  inDraft?: Span[];
  /** The draft's word for it, and what that has in common with its other forms. */
  old?: string;
  stem?: string;
  /** The entry's further fields. */
  entry?: Record<string, string | boolean>;
  suggestion?: string;
  /** Names a decision in the browser's storage. */
  key?: string;
  /** The words that its edit brings. An edit that is not `made` is a suggestion. */
  new?: string;
  made?: boolean;
  /** The decision that the run has applied. */
  ruling?: Ruling;
}

/** Edits that depend on each other. A key of `changes` has a 1 for each term whose edit is made, and a 0 otherwise. */
interface Bundle {
  terms: Cause[];
  changes: Record<string, Change[] | undefined>;
  inseparable?: boolean;
}

/** A term with the decisions so far. Only redraft can check a correction, so its terms may be "unchecked". */
interface TermState {
  term: Term;
  status: Status | "unchecked";
  reason?: string | null;
  ruling?: Ruling;
  /** Whether the decision was for its whole group. */
  inGroup: boolean;
  /** Whether it still awaits a decision. */
  isOpen: boolean;
}

interface SegmentState {
  terms: TermState[];
  chosen: Set<Cause>;
  correction?: string;
  /** The wording that the decisions ask for. It is the `output` unless there is an `objection`. */
  text: string;
  objection?: string;
  output: string;
  /** Whether the decisions differ from those that the run has applied. */
  isPending: boolean;
}

/** A segment's term that the draft broke. `index` is its place among the segment's terms. */
interface Item {
  segment: Segment;
  index: number;
  term: Term;
}

/** The items in which the same old word stood for the same term. */
interface Group {
  old: string;
  term: Term;
  pair: Pair;
  items: Item[];
}

/** The part of a group that the filters let through. The segments without any such item come last, in no `group`. */
interface Section {
  group?: Group;
  members: { segment: Segment; item?: Item }[];
}

type Row =
  | { kind: "heading" | "more"; section: Section }
  | { kind: "segment"; segment: Segment; item?: Item; section?: Section };

interface Filter<Layout extends string = "terms" | "segments"> {
  layout: Layout;
  status: string;
  term: string | null;
  /** The number of a file, or of a language pair. */
  part: number | null;
  search: string;
}

/** What a row's buttons and the keys can do. */
interface Commands {
  rule(items: Item[], ruling: Ruling | undefined): void;
  ruleGroup(section: Section, ruling: Ruling): void;
  edit(segment: Segment, text?: string): void;
  discard(segment: Segment): void;
  copy(segment: Segment): void;
  expand(section: Section): void;
}

/** An entry that would have prevented a group's edits: it admits the old word, or prefers the reviewer's. */
interface Lesson {
  group: Group;
  kind: "admitted" | "preferred";
  target: string;
}

type Child = Node | string | false | null | undefined | Child[];
