import pytest

from gridhouse.storage.store import Store


@pytest.fixture
def notices():
    return []


@pytest.fixture
def open_store(home, notices):
    """Each call stands for another running copy of the program."""
    return lambda: Store(home, lambda message: notices.append(str(message)))
