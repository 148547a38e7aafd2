// What discovery/view_data.py sends, and what the view for picking makes of it.

/** What was read. */
interface Reading {
  date: string;
  files: string[];
  pairs: Pair[];
  segments: number;
  warnings: string[];
  errors: string[];
}

interface ConsistencyData extends Reading {
  /** The renderings of each have one source. */
  terms: Finding[];
  /** The renderings of each have one target. */
  shared: Finding[];
}

/** The commonest rendering comes first. */
interface Finding {
  pair: Pair;
  renderings: Rendering[];
}

interface Rendering {
  source: string;
  target: string;
  pos: string;
  gender: string | null;
  count: number;
  /** The first of the `count`. */
  places: Place[];
  examples: Example[];
}

type Place = [file: number | null, segment: string, line: number | null];

interface Example {
  place: Place;
  source: Excerpt;
  target: Excerpt;
}

/** In its text one character stands in for each of the tags. The span is the term's. */
interface Excerpt {
  text: string;
  span: Span;
  tags: string[];
}

/** The word that a source term is to have. Its other renderings are forbidden, unless they are `allowed`. */
interface Choice {
  target: string;
  gender: string | null;
  allowed: string[];
}

/** A finding that is "fine" needs no entry. */
type Standing = "open" | "decided" | "fine";
type Verdict = "preferred" | "admitted" | "forbidden";

type PickRow = { kind: "heading"; section: Finding } | { kind: "rendering"; section: Finding; rendering: Rendering };

/** What a row's buttons and the keys can do. */
interface PickCommands {
  prefer(finding: Finding, rendering: Rendering): void;
  allow(finding: Finding, rendering: Rendering): void;
  /** Takes back what was picked for the rendering's source. */
  discard(finding: Finding, rendering: Rendering): void;
  type(finding: Finding, rendering: Rendering): void;
  toggleFine(finding: Finding): void;
  showPlaces(finding: Finding, rendering: Rendering): void;
}
