"""What redraft can do in each language."""

from enum import StrEnum
from typing import NamedTuple

from redraft.core.language_tags import Languages, language_code, language_name, language_names
from redraft.languages.lemmas import Morphology
from redraft.languages.lookup import WITH_FOLDER
from redraft.models.encoder.model import ALIGNED_LANGUAGES


class Support(StrEnum):
    """Each includes those below it."""

    REPAIRS = "repairs"
    LOCATING = "locating"
    CHECKING = "checking"


class Covered(NamedTuple):
    code: str
    name: str
    support: Support


def covered_languages(sole_pair: Languages | None = None) -> list[Covered]:
    """The best served first, and then by name. A model that was trained for a `sole_pair` repairs its target."""
    if sole_pair:
        return [Covered(sole_pair.target, language_name(sole_pair.codes.target), Support.REPAIRS)]
    codes = {language_code(code) for code in language_names().values()}
    support = {code: Support.CHECKING for code in codes if Morphology(code).is_covered}
    support |= dict.fromkeys(ALIGNED_LANGUAGES, Support.LOCATING)
    support |= dict.fromkeys(WITH_FOLDER, Support.REPAIRS)
    covered = (Covered(code, language_name(code), level) for code, level in support.items())
    return sorted(covered, key=lambda one: (list(Support).index(one.support), one.name))
