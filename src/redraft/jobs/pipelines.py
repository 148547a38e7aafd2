"""Which pipeline edits which language pair."""

from redraft.core.language_tags import Languages
from redraft.core.options import Device
from redraft.editing.loading import load_pipeline
from redraft.editing.pipeline import Pipeline
from redraft.formats.language_choice import Wanted
from redraft.jobs.models import NamedModel


class Pipelines:
    """A model covers one pair. `wanted` is that pair, so a file in another is refused when it is opened."""

    def __init__(self, model: str | None, asked: Wanted, device: Device, on_cluster: bool = False) -> None:
        self._model = NamedModel(load_pipeline, model, *asked, device.value)
        # With a cluster, only its workers need the device.
        self.default_pair = (load_pipeline(model, *asked) if on_cluster else self._model.loaded).languages
        self.wanted = Wanted(asked.source or self.default_pair.source, asked.target or self.default_pair.target)

    def of(self, pair: Languages) -> NamedModel[Pipeline]:
        return self._model
