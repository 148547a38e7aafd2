"""One sentence in each language with repairs. Editing it loads what a first request would wait for."""

from typing import NamedTuple


class Sample(NamedTuple):
    """`term` can take the place of `word`. Where it has another gender, the repair needs ranking too."""

    sentence: str
    word: str
    term: str


_SAMPLES = {
    "de": Sample("Öffnen Sie die Tür, wenn sie geschlossen ist.", "Tür", "Eingang"),
    "en": Sample("Open the door if it is closed.", "door", "entrance"),
    "es": Sample("Abra la puerta si está cerrada.", "puerta", "portal"),
    "fr": Sample("Ouvrez la porte si elle est fermée.", "porte", "portail"),
    "it": Sample("Aprire la porta se è chiusa.", "porta", "portone"),
    "ja": Sample("ドアが閉まっている場合は開けてください。", "ドア", "扉"),
    "nl": Sample("Open de deur als die gesloten is.", "deur", "portier"),
    "pl": Sample("Otwórz drzwi, jeśli są zamknięte.", "drzwi", "brama"),
    "pt": Sample("Abra a porta se estiver fechada.", "porta", "portão"),
    "ru": Sample("Откройте дверь, если она закрыта.", "дверь", "вход"),
    "zh": Sample("如果房门关着，请打开。", "房门", "入口"),
}


def sample_in(code: str) -> Sample:
    """The English one loads any other language well enough."""
    return _SAMPLES.get(code, _SAMPLES["en"])
