from contextlib import closing

import pytest
from games import Player

from keypeg.game.storage.store import Store


@pytest.fixture
def referee(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield Player(store)
