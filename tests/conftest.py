import pytest
from hypothesis import settings

import segexplore as sx
from tests.samples import fit

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _leave_the_users_kept_work_alone(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SEGEXPLORE_KEPT", str(tmp_path_factory.mktemp("kept")))
        yield


@pytest.fixture(scope="session")
def bible():
    return sx.datasets.bible()


@pytest.fixture(scope="session")
def genesis(bible):
    return fit(bible.between("Genesis"))
