import pytest

from speech.recognition.first_sign import FirstSign

QUIET = [1e-6] * 300
# Each scrap is too little above the last to count as a sign.
RISING = [0.0005, 0.0015, 0.01, 0.05]


@pytest.mark.parametrize("was_speech", [True, False])
def test_scraps_raise_the_bar_only_if_no_speech_followed_them(was_speech):
    sign = FirstSign()
    for share in QUIET + RISING:
        sign.step(share, 1.0, in_speech=False)
        assert not sign.seen
    sign.step(1e-6, 1.0, in_speech=was_speech)
    sign.step(0.01, 1.0, in_speech=False)
    assert sign.seen == was_speech
