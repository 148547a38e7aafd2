"""Build the dictionaries of Spanish, French, Italian and Portuguese that redraft ships.

    python scripts/build_romance_words.py HUNSPELL LOOKUPS TREEBANKS PARALLEL [LANGUAGE...]

HUNSPELL is usr/share/hunspell of Debian's hunspell-es and hunspell-pt-pt 7.5.0 and hunspell-fr-classical 7.0. LOOKUPS
is the data folder of spacy-lookups-data 1.0.5, for Morph-it. TREEBANKS has Universal Dependencies files, and PARALLEL
has LibreOffice's help as es.jsonl and so on.

words.txt.gz comes from the dictionaries, and attested.txt.gz has what the texts add. Where the rules allow several
forms, simplemma's word list decides. A verb whose forms it contradicts is left out and printed, so run this again
after changing a language's tables.
"""

import gzip
import json
import re
import sys
from collections import Counter, defaultdict
from importlib import import_module
from pathlib import Path

from rapidfuzz.distance import Prefix
from romance_sources import DICTIONARIES, Words, treebank_words
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from redraft.languages.romance.declension import CELLS
from redraft.languages.romance.lexicon import (
    ADJECTIVE,
    ENDINGS,
    FILES,
    OTHER,
    UNCONFIRMED,
    UNSPECIFIED,
    VERB,
    Lexicon,
)
from redraft.languages.romance.paradigms import RomanceParadigms
from redraft.languages.romance.sounds import Sounds

LANGUAGES = Path(__file__).parent.parent / "src/redraft/languages"
LABELS = {"Masc": "m", "Fem": "f"}
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*'?")
# Texts decide a gender if they show it this often, and this consistently.
LEAST_COUNT, LEAST_SHARE = 3, 0.85
# Of the forms that tell conjugations apart, the share that the word list must have.
LEAST_CONFIRMED = 0.7
# What has fewer is no infinitive, but a slip in a treebank.
LEAST_FORMS = 20


class Builder:
    def __init__(self, code, listed, attested, text):
        self.code, self.listed, self.attested = code, listed, attested
        self.package = f"redraft.languages.{code}"
        self.enclitics = import_module(self.package).LANGUAGE.enclitics
        self.rules = RomanceParadigms(self.package, self.enclitics, Lexicon([]))
        self.lemma_of = dict(DefaultDictionaryFactory().get_dictionary(code).items())
        self.forms_of = defaultdict(set)
        for form, lemma in self.lemma_of.items():
            self.forms_of[lemma].add(form)
        self.tokens = re.findall(rf"{WORD.pattern}|\S", text.replace("’", "'"))
        self.seen = Counter(token for token in self.tokens if token.islower())
        self.rejected = []

    def exists(self, form):
        return form in self.lemma_of or form in self.listed.forms or self.seen[form] > 1

    def chosen(self, candidates, lemma):
        """The first that is known as a form of the lemma. A word that is spelled like it may be another word."""
        for form in candidates:
            if form != lemma and (self.lemma_of.get(form) == lemma or lemma in self.listed.forms.get(form, ())):
                return form
        if candidates[0] == lemma:
            return lemma
        return next((form for form in candidates if form != lemma and self.exists(form)), None)

    def noun(self, lemma, label):
        declension = self.rules.declension
        gender = {"m": "Masc", "f": "Fem"}.get(label) or declension.gender(lemma).value
        plurals = declension.plurals(lemma, gender)
        plural = self.listed.plurals.get(lemma) or self.chosen(plurals, lemma)
        if plural is None:
            plural = plurals[0] if len(plurals) == 1 and lemma in self.listed.nouns else UNCONFIRMED
        return lemma if plural == plurals[0] and "-" not in lemma else f"{lemma}/{plural}"

    def adjective(self, lemma):
        declension = self.rules.declension
        usual = declension.agreeing(lemma)
        feminine = self.chosen(declension.feminines(lemma), lemma) or usual[1]
        plurals = [declension.plurals(lemma, "Masc"), declension.plurals(feminine, "Fem")]
        forms = [feminine, *(self.chosen(candidates, lemma) or candidates[0] for candidates in plurals)]
        if "-" in lemma or not (any(map(self.exists, forms)) or lemma in self.listed.adjectives):
            return f"{lemma}/{UNCONFIRMED}"
        return lemma if forms == usual[1:] else "/".join([lemma, *forms])

    def verb_label(self, lemma):
        """With the stem change whose forms the word list has. None if it has the verb, and other forms."""
        conjugation = self.rules.conjugation
        usual = conjugation.usual_stem_change(lemma)
        if len(list(conjugation.forms(lemma, usual))) < LEAST_FORMS:
            return None

        def telling(stem_change):
            return [
                text
                for text, features in conjugation.forms(lemma, stem_change)
                if "Variant" not in features and "Voice" not in features
                if features.get("Person", "3") == "3" and features.get("Tense") in ("Pres", "Fut", None)
            ]

        def share(stem_change):
            forms = telling(stem_change)
            own = (self.lemma_of.get(form) == lemma or lemma in self.listed.forms.get(form, ()) for form in forms)
            return (sum(map(self.exists, forms)) + sum(own) / 100) / len(forms)

        best = max(dict.fromkeys([usual, "", *conjugation.stem_changes]), key=share)
        if not best and lemma in self.listed.irregular_verbs:
            # The word list has the regular forms too of many Spanish verbs that change their stem.
            changes = [change for change in conjugation.stem_changes if telling(change) != telling("")]
            best = max((change for change in changes if share(change) >= 1), key=share, default="")
        missing = [form for form in telling(best) if not self.exists(form)]
        is_regular = lemma.endswith(tuple(self.rules.tables.words("new verbs")))
        if missing and self.seen[lemma] and not is_regular:
            self.rejected.append(f"{lemma}({' '.join(missing[:3])})")
        if share(best) < LEAST_CONFIRMED:
            made = {text for text, _ in conjugation.forms(lemma, usual)}
            is_contradicted = not is_regular and len(self.forms_of[lemma] - made) > len(CELLS)
            return f"{VERB} {usual}".strip() if lemma in self.listed.verbs and not is_contradicted else None
        return f"{VERB} {best}".strip()

    def genders_in_text(self):
        """For each word, how often it follows a singular article of each gender, and ends the phrase."""
        sounds, tables, counts = Sounds(self.rules), self.rules.tables, defaultdict(Counter)
        closers = tables.words("prepositions") | tables.words("function") | set(".,:;)")
        for before, word, after in zip(self.tokens, self.tokens[1:], self.tokens[2:], strict=False):
            if (
                after in closers
                and word.islower()
                and word not in closers
                and before.lower() not in tables.words("clitics") - {"la", "le"}
            ):
                forms = sounds.attribute_readings(before.lower(), word)
                cells = {(form.features["Gender"], form.features["Number"]) for form in forms}
                is_article = all(
                    form.pos == "DET" and form.lemma.split()[-1] in tables.words("articles") for form in forms
                )
                if len(cells) == 1 and is_article and (cell := cells.pop())[1] == "Sing":
                    counts[word][LABELS[cell[0]]] += 1
        return counts

    def from_dictionary(self):
        lines = defaultdict(list)
        for lemma, label in self.listed.nouns.items():
            lines[label].append(self.noun(lemma, label))
        for lemma in self.listed.adjectives:
            is_only_noun = self.attested.genders[lemma].total() >= LEAST_COUNT and lemma not in self.attested.adjectives
            if not (is_only_noun and lemma in self.listed.doubtful_adjectives):
                lines[ADJECTIVE].append(self.adjective(lemma))
        for lemma in self.listed.verbs:
            lines[self.verb_label(lemma)].append(lemma)
        return lines

    def is_new_noun(self, word):
        """Whether a word that the dictionary lacks, and that follows singular articles, is a noun."""
        if word in self.listed.adjectives or word in self.listed.verbs or word in self.attested.others or len(word) < 3:
            return False
        lemma = self.lemma_of.get(word, word)
        # The word list takes "convalida" for a form of its verb.
        is_from_verb = lemma in self.listed.verbs and word[-1] in "aeo" and abs(len(lemma) - len(word)) <= 2
        return lemma == word or (is_from_verb and lemma.endswith(tuple(self.rules.tables.words("new verbs"))))

    def from_texts(self):
        lines, genders, listed = defaultdict(list), self.genders_in_text(), self.listed
        for lemma, counts in self.attested.genders.items():
            genders[lemma] += counts
        for lemma, counts in genders.items():
            known, is_tagged = listed.nouns.get(lemma), bool(self.attested.genders[lemma])
            is_confirmed = counts.total() > 1 or (is_tagged and self.lemma_of.get(lemma) == lemma)
            if not (counts and (known or (is_confirmed and (is_tagged or self.is_new_noun(lemma))))):
                continue
            label, count = counts.most_common(1)[0]
            is_open = known in (None, UNSPECIFIED) and self.rules.declension.gender_by_ending(lemma).doubt > 0.1
            is_clear = count >= LEAST_SHARE * counts.total() and (count >= LEAST_COUNT or is_open)
            if is_clear and label != known and (known not in LABELS.values() or count > 2 * LEAST_COUNT):
                lines[label].append(self.noun(lemma, label))
            elif known is None:
                lines[UNSPECIFIED].append(self.noun(lemma, UNSPECIFIED))
        feminines = {self.rules.declension.feminines(lemma)[0] for lemma in listed.adjectives}
        new_adjectives = self.attested.adjectives - listed.adjectives - feminines
        lines[ADJECTIVE] += [self.adjective(lemma) for lemma in new_adjectives if self.lemma_of.get(lemma) == lemma]
        in_text = {self.lemma_of.get(word, word) for word in self.seen}
        for lemma in (
            self.attested.verbs & set(self.forms_of) | set(filter(self.rules.may_be_verb, in_text))
        ) - listed.verbs:
            lines[self.verb_label(lemma)].append(lemma)
        lines[OTHER] += self.attested.others
        return lines

    def endings(self, lines):
        """From the end of each form to the end of its lemma."""
        paradigms = RomanceParadigms(self.package, self.enclitics, Lexicon(lines))
        lexicon, declension, tables = paradigms.lexicon, paradigms.declension, paradigms.tables
        nouns = {*lexicon.nouns, *tables.words("masculine"), *tables.words("feminine"), *tables.words("persons")}
        pairs = [
            (form.text, lemma) for lemma in nouns for form in declension.noun(lemma, declension.gender(lemma).value)
        ]
        pairs += [(text, lemma) for lemma in lexicon.adjectives for text in declension.agreeing(lemma)]
        found = {ending_pair(*pair) for pair in pairs}
        # Verbs that end alike have the same endings, but for the short and irregular ones.
        models = {
            (lemma[-7:], change, len(lemma) > 9 or lemma): lemma
            for lemma, change in sorted(lexicon.stem_changes.items())
        }
        found |= {ending_pair(form.text, lemma) for lemma in models.values() for form in paradigms.verb(lemma)}
        return found - {"/"}


def ending_pair(form, lemma):
    shared = Prefix.similarity(form, lemma)
    # With the letter before, few endings fit a word.
    shared -= shared > 0 and form != lemma
    return f"{form[shared:]}/{lemma[shared:]}"


def as_lines(words):
    return [f"{label}: {' '.join(sorted(items))}" for label, items in sorted(item for item in words.items() if item[0])]


def main(hunspell, lookups, treebanks, parallel, *codes):
    for code in codes or DICTIONARIES:
        listed: Words = DICTIONARIES[code](Path(lookups if code == "it" else hunspell))
        with (Path(parallel) / f"{code}.jsonl").open(encoding="utf-8") as rows:
            text = "\n".join(json.loads(row)["reference"] for row in rows)
        builder = Builder(code, listed, treebank_words(Path(treebanks), code), text)
        own, added = as_lines(builder.from_dictionary()), as_lines(builder.from_texts())
        own += as_lines({ENDINGS: builder.endings(own + added)})
        for name, lines in zip(FILES, (own, added), strict=True):
            (LANGUAGES / code / name).write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
        print(f"{code}: forms that no word list has:", *sorted(builder.rejected))


if __name__ == "__main__":
    main(*sys.argv[1:])
