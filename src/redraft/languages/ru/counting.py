"""Two to four take the genitive singular, and five and more the genitive plural."""

from redraft.languages.agreement.paradigms import Features, only
from redraft.languages.slavic.lexicon.forms import AGREEING
from redraft.languages.slavic.reading.counting import COUNTED, Counting, Size, in_genitive
from redraft.languages.slavic.reading.sentence import Sentence
from redraft.languages.slavic.reading.words import Word


class RussianCounting(Counting):
    def genitives(self, sentence: Sentence, numeral: Word, features: Features) -> list[str | None]:
        size = self.size(sentence, numeral)
        is_animate_object = features["Case"] == "Acc" and features.get("Animacy") == "Anim"
        if size is Size.UNKNOWN:
            return ["Sing", "Plur", None]
        if size is Size.ONE or (size is Size.FEW and is_animate_object and self.is_simple(sentence, numeral)):
            return [None]
        if is_animate_object and numeral.best.lemma == "несколько":
            return [None]
        return ["Sing" if size is Size.FEW else "Plur"]

    def of_attribute(self, features: Features, after_numeral: bool) -> list[Features]:
        if COUNTED not in features:
            return [only(features, AGREEING)]
        agreeing = {**only(features, AGREEING), "Animacy": "Inan"}
        # "две новые папки", but "два новых файла".
        if not after_numeral or (features[COUNTED] == "Sing" and features.get("Gender") == "Fem"):
            return [agreeing, in_genitive(features)]
        return [in_genitive(features)]

    def of_numeral(self, features: Features) -> Features:
        return {**only(features, AGREEING), **({"Animacy": "Inan"} if COUNTED in features else {})}
