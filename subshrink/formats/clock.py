"""Times as subtitle files spell them."""

import re


def milliseconds(stamp: str) -> int:
    """Reads `[hours:]minutes:seconds[.fraction]`, the fraction being a decimal.

    A minus on any field makes the whole time negative: sync tools write `00:00:-01,-500`.
    """
    fields = re.split("[:.,]", stamp.replace(" ", "").replace("-", ""))
    has_fraction = len(fields) == 4 or "." in stamp or "," in stamp
    fraction = fields.pop() if has_fraction else ""
    seconds = 0
    for field in fields:
        seconds = seconds * 60 + int(field)
    time = seconds * 1000 + int(fraction[:3].ljust(3, "0"))
    return -time if "-" in stamp else time


def spell(time: int, separator: str = ".", hour_digits: int = 2) -> str:
    """Writes `hours:minutes:seconds.milliseconds`; a negative time is written as zero."""
    seconds, fraction = divmod(max(time, 0), 1000)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours:0{hour_digits}}:{minutes:02}:{seconds:02}{separator}{fraction:03}"
