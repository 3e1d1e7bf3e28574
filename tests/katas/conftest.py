import pytest

QUICK = {"joint_table", "bayes_theorem", "odds_form", "sequential_update", "decisions"}


@pytest.fixture
def seeds(name):
    """The seeds on which to judge the kata of that name: two, if its tests are quick."""
    return (1, 2) if name in QUICK else (0,)
