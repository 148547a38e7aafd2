from functools import cache

import pytest

from redraft import Editor


@pytest.fixture(scope="session")
def editor_for():
    return cache(lambda language: Editor.load(target_lang=language))
