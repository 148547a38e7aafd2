// What the page and its server tell each other.

interface Setup {
  source_lang: string;
  target_lang: string;
  glossaries: Record<string, number>;
  languages: { code: string; name: string; support: string }[];
  max_body: number;
}

/** The top of a table, as previews.py gives it. */
interface Preview {
  sheet: string;
  rows: string[][];
}

/** A file that the user has given, and where in it the texts are if it is a table. */
interface Chosen {
  file: File;
  columns: string;
  sheet: string;
  /** Of an app's resource file: the same in the source language. */
  source?: File;
}

/** A file's edit. It can be sent again with decisions, even if the file has changed on disk since. */
interface Job {
  name: string;
  form: FormData;
}

interface Edited {
  run: RunData;
  content: Uint8Array<ArrayBuffer>;
}

/** How far the server is with a file. */
interface News {
  done: number;
  total: number | null;
  name: string;
}

/** What each command gives. Files are in Base64. */
interface Results {
  edit: { run: RunData; file: string };
  consistency: ConsistencyData;
  extract: Extracted;
}

interface Extracted extends Reading {
  terms: ExtractedTerm[];
  /** The file for each suffix. */
  glossaries: Record<string, string>;
}

interface ExtractedTerm extends Omit<Rendering, "places" | "examples"> {
  pair: Pair;
  others: string[];
  forbidden: string[];
  example: Example;
}
