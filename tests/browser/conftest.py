import pytest

from tests.browser.lab import chromium, jupyter_lab


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(tmp_path_factory, browser):
    with jupyter_lab(tmp_path_factory.mktemp("lab"), browser) as lab:
        yield lab
