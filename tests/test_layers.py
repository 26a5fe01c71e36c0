import re
import subprocess
import sys
from pathlib import Path

from helpers import SAMPLES

import subshrink

PACKAGE = Path(subshrink.__file__).parent
TOP_DOWN = (
    *("__main__", "cli", "learning", "batch", "reports", "__init__", "shrinker", "review"),
    *(
        "audit",
        "planning",
        "assistant",
        "shortening",
        "timing",
        "results",
        "models",
        "storage",
        "formats",
    ),
    *(
        "languages",
        "program",
        "text",
        "profile_files",
        "profile",
        "frame_rates",
        "prices",
        "memo",
        "errors",
    ),
)


def test_imports_run_one_way():
    upward = [
        (str(path), part)
        for path in PACKAGE.rglob("*.py")
        for part in re.findall(r"from subshrink(?:\.| import )([a-z_]+)", path.read_text("utf-8"))
        if TOP_DOWN.index(part) < TOP_DOWN.index(Path(path.relative_to(PACKAGE).parts[0]).stem)
    ]
    assert upward == []


def test_the_lossless_remedies_load_no_model():
    program = (
        "import sys, subshrink;"
        "result = subshrink.Shrinker(cut='none').shrink_file(sys.argv[1]);"
        "print(bool(result.changes), {'spacy', 'onnxruntime', 'ortools'} & set(sys.modules))"
    )
    said = subprocess.check_output([sys.executable, "-c", program, SAMPLES / "movie.srt"])
    assert said.split() == [b"True", b"set()"]
