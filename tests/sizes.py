"""A long test has a short case in the ordinary check, and its whole size in `scripts/check --full`."""

import pytest
from hypothesis import given, settings


def in_full(*values):
    return [pytest.param(value, marks=pytest.mark.full) for value in values]


def for_all(*strategies, examples, full):
    """This is Hypothesis's `given`, with a number of examples for each check."""

    def decorate(check):
        @pytest.mark.parametrize("size", [examples, *in_full(full)])
        def test(size):
            settings(derandomize=True, deadline=None, max_examples=size)(given(*strategies)(check))()

        return test

    return decorate
