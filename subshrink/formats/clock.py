"""Times as subtitle files spell them."""

import re


def milliseconds(stamp: str) -> int:
    """Reads `[hours:]minutes:seconds[.fraction]`, the fraction being a decimal."""
    fields = re.split("[:.,]", stamp.replace(" ", ""))
    has_fraction = len(fields) == 4 or "." in stamp or "," in stamp
    fraction = fields.pop() if has_fraction else ""
    seconds = 0
    for field in fields:
        seconds = seconds * 60 + int(field)
    return seconds * 1000 + int(fraction[:3].ljust(3, "0"))


def spell(time: int, separator: str = ".", hour_digits: int = 2) -> str:
    seconds, fraction = divmod(max(time, 0), 1000)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours:0{hour_digits}}:{minutes:02}:{seconds:02}{separator}{fraction:03}"
