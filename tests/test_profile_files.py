import pytest

from subshrink import ProfileError, Shrinker
from subshrink.profile_files import builtin_profiles, load_profile


@pytest.mark.parametrize("name", builtin_profiles())
def test_each_built_in_profile_loads_and_names_its_source(name):
    assert load_profile(name).description
    assert builtin_profiles()[name].read_text("utf-8").startswith("# ")


def test_a_profile_extends_another_and_options_override_both(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text('extends = "netflix"\nmax_cps = 15\nmin_gap_ms = false\nprotect = ["Acme"]\n')
    profile = load_profile(path, max_lines=3, protect=["Zenith"])
    assert (profile.name, profile.max_line_chars, profile.max_cps) == ("house", 42, 15)
    assert (profile.min_gap_ms, profile.max_lines, profile.protect) == (None, 3, ("Acme", "Zenith"))


def test_a_profile_adds_wordy_phrases(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text('extends = "text"\n[phrases]\n"motor vehicle" = "car"\n')
    assert Shrinker(path, max_chars=14).shrink_text("A motor vehicle sank.").text == "A car sank."


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ("max_cp = 17", "Did you mean 'max_cps'"),
        ("max_cps = -1", "a number above 0"),
        ('cut = "detail"', "Did you mean 'details'"),
        ('extends = "netflx"', "Did you mean 'netflix'"),
        ('extends = "bad.toml"', "leads back"),
        ("min_words = 9\nmax_words = 3", "lower it"),
        ("version = 2", "upgrade subshrink"),
        ("max_cps = ", "line 1"),
    ],
)
def test_a_bad_profile_is_named_with_its_remedy(tmp_path, content, advice):
    path = tmp_path / "bad.toml"
    path.write_text(content + "\n")
    with pytest.raises(ProfileError, match=advice) as caught:
        load_profile(path)
    assert "bad.toml" in str(caught.value)
