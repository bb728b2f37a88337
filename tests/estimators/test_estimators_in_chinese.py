"""Errors follow the language, into a worker too. A checkpoint does not."""

import numpy as np
import pytest

from housekit import recipe
from housekit.estimators.parallel import in_parallel
from housekit.language import LANGUAGES, speaking

X = np.linspace(0, 1, 20)[:, None]
Y = 2 * X[:, 0] + 1


def test_a_checkpoint_is_the_same_bytes_in_either_language_and_resumes_in_both(tmp_path):
    def fit(language, name, **settings):
        with speaking(language):
            return recipe("bp", hidden=2, checkpoint=tmp_path / name, **settings).fit(X, Y)

    for language in LANGUAGES:
        fit(language, language, random_state=0)
    assert (tmp_path / "en").read_bytes() == (tmp_path / "zh").read_bytes()
    # With no seed, only the file can make two fits agree.
    for first, second in LANGUAGES, reversed(LANGUAGES):
        begun, resumed = (fit(language, f"from-{first}") for language in (first, second))
        assert np.array_equal(begun.weights_, resumed.weights_)


def test_a_requirement_made_at_import_is_worded_when_it_is_broken():
    with speaking("zh"), pytest.raises(ValueError, match=r"^epochs 必须是不小于 0 的整数，或 None"):
        recipe("bp", epochs=-1).fit(X, Y)


@pytest.mark.slow
def test_a_worker_speaks_the_language_of_its_caller():
    with speaking("zh"), pytest.raises(ValueError, match="没有名为 'pb' 的预设方法"):
        in_parallel(recipe, [("pb",), ("pb",)], workers=2)
