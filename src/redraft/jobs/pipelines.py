"""Which pipeline serves which language pair."""

from redraft.core.language_tags import Languages
from redraft.core.options import Device, Scope, Settings
from redraft.editing.loading import PipelineLoader
from redraft.editing.pipeline import Pipeline
from redraft.formats.language_choice import Wanted, assumed
from redraft.jobs.models import NamedModel


class Pipelines:
    """An encoder serves every pair. A trained model has `sole_pair`, so a file in another is refused on opening."""

    def __init__(self, model: str | None, asked: Wanted, device: Device, on_cluster: bool = False) -> None:
        self.model = NamedModel(PipelineLoader, model, device.value)
        # With a cluster, only its workers need the device.
        self._here = PipelineLoader(model) if on_cluster else self.model.loaded
        self._on_cluster, self._loads_ahead = on_cluster, False
        self.sole_pair, self.wanted = self._here.sole_pair, asked
        if self.sole_pair:
            self.wanted = Wanted(asked.source or self.sole_pair.source, asked.target or self.sole_pair.target)
            self._here.require_pair(assumed(self.wanted))

    def expect_batches(self) -> None:
        """From now on, models are loaded as soon as it is known which will be needed."""
        self._loads_ahead = not self._on_cluster
        if self._loads_ahead:
            self._here.load_encoder_ahead()

    def of(self, pair: Languages) -> Pipeline:
        return self._here.pipeline(pair)

    def require(self, settings: Settings, pair: Languages) -> None:
        """Refuse what cannot be done, before any work is sent off."""
        self._here.require_pair(pair)
        if settings.scope == Scope.FULL:
            self.of(pair).require_scope(settings)
        if self._loads_ahead:
            self.of(pair).expect_many()
