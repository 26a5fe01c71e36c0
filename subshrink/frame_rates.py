"""Frame rates as people write them, and shot changes as they are listed."""

from fractions import Fraction
from typing import NamedTuple

_SLOWEST, _FASTEST = 10, 240  # frames a second
_NTSC = Fraction(1000, 1001)
_NTSC_RATES = (24, 30, 48, 60, 120)  # each is also run a thousandth slower
_ROUNDING = Fraction(1, 200)  # 23.98 is 24000/1001


class ShotList(NamedTuple):
    """Shot changes as a list or a video gave them."""

    name: str  # of the file, for messages
    marks: tuple[float, ...]  # in order
    unit: str | None  # "seconds", "frames" or "milliseconds"; None where the file does not say
    rate: Fraction | None = None  # where the file states one


def read_rate(written: object) -> Fraction:
    """The exact rate that "25", "23.976" or "30000/1001" stands for.

    For anything else, a ValueError says what to give.
    """
    wanted = f"a rate from {_SLOWEST} to {_FASTEST}, such as 25, 23.976 or 30000/1001."
    try:
        top, _, bottom = str(written).partition("/")
        rate = Fraction(str(float(top))) / int(bottom or 1)
    except (ValueError, ZeroDivisionError) as error:
        raise ValueError(wanted) from error
    if not _SLOWEST <= rate <= _FASTEST:
        raise ValueError(wanted)
    slowed = (whole * _NTSC for whole in _NTSC_RATES)
    return next((exact for exact in slowed if abs(exact - rate) <= _ROUNDING), rate)


def spell_rate(rate: Fraction) -> str:
    """A rate as people say it: 23.976, 25."""
    return f"{round(float(rate), 3):g}"
