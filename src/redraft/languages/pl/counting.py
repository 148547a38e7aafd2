"""Two to four agree with their noun. Five and more take the genitive plural, and a verb in the neuter singular."""

from redraft.languages.agreement.paradigms import Features, Form, only
from redraft.languages.slavic.lexicon.forms import AGREEING, is_attribute
from redraft.languages.slavic.reading.counting import COUNTED, DIRECT_CASES, Counting, Size, in_genitive
from redraft.languages.slavic.reading.sentence import Sentence
from redraft.languages.slavic.reading.words import Word


def _is_virile(features: Features) -> bool:
    return features.get("Animacy") == "Hum"


class PolishCounting(Counting):
    def size(self, sentence: Sentence, numeral: Word) -> Size:
        size = super().size(sentence, numeral)
        return Size.MANY if size is Size.ONE and numeral.text != "1" else size

    def genitives(self, sentence: Sentence, numeral: Word, features: Features) -> list[str | None]:
        size = self.size(sentence, numeral)
        if size is Size.MANY:
            return ["Plur"]
        # Of men, both "dwaj użytkownicy" and "dwóch użytkowników" are said, but only "22 użytkowników".
        if size is Size.FEW and _is_virile(features) and not self.is_simple(sentence, numeral):
            return ["Plur", None]
        return [None, "Plur"]

    def recounted(self, sentence: Sentence, noun: Word, old: Features, new: Features) -> Features:
        new, numeral = super().recounted(sentence, noun, old, new), sentence.numeral(noun)
        is_plural_subject = new["Case"] == "Nom" and new["Number"] == "Plur"
        # A placeholder before a plural is any number that ends in two to four.
        if numeral and self.size(sentence, numeral) is Size.UNKNOWN and is_plural_subject and _is_virile(new):
            return new if _is_virile(old) else {**new, COUNTED: "Plur"}
        return new

    def of_attribute(self, features: Features, after_numeral: bool) -> list[Features]:
        if COUNTED not in features:
            return [only(features, AGREEING)]
        if after_numeral or _is_virile(features):
            return [in_genitive(features)]
        return [only(features, AGREEING), in_genitive(features)]

    def of_numeral(self, features: Features) -> Features:
        if features["Case"] not in DIRECT_CASES or (features["Case"] == "Acc" and _is_virile(features)):
            return only(features, AGREEING)
        return {**only(features, AGREEING), "NumGov": "Yes" if COUNTED in features else "No"}

    def of_predicate(self, features: Features, form: Form) -> Features:
        if COUNTED not in features or is_attribute(form):
            return super().of_predicate(features, form)
        return {"Number": "Sing", "Gender": "Neut", "Person": "3"}
