import codecs

import pytest
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command

from journals.packs import the_pack
from journals.rules import pack
from tests.journals.quests import PACK
from tests.support.journals import Diary

TEXT = pack.OWN_PACK.read_text("utf-8")


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "pack.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "pack.toml"

    return save


@pytest.fixture
def install(settings, saved):
    def use(text):
        settings.CHALICE_PACK = str(saved(text))
        the_pack.cache_clear()

    yield use
    the_pack.cache_clear()


def test_a_bom_and_crlf_change_nothing(saved):
    assert pack.read(saved(codecs.BOM_UTF8 + TEXT.replace("\n", "\r\n").encode())) == PACK


BROKEN = {
    r"not TOML.*line \d+": TEXT.replace('title = "The Stray"', "title = The Stray"),
    r"prompts\.fool\.steps\.0": TEXT.replace('"create", a = ["binding"], about = "your squire"', '"explode"'),
    "missing: fool": TEXT.replace("[prompts.fool]", "[prompts.shadow-cups-2]"),
    r"prompts\.cups-king.*ending": TEXT.replace('lasting = "king"', "", 1),
    "format 2.*Upgrade": TEXT.replace("format = 1", "format = 2\nnovelty = true"),
    "over the limit": TEXT + "#" * pack.MOST_BYTES,
    "not UTF-8": TEXT.encode("utf-16"),
    "too many digits": "format = " + "9" * 5_000,
    "too deeply": "a = " + "[" * 5_000,
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_bad_pack_is_refused_with_its_place_and_cause(saved, cause):
    with pytest.raises(pack.BadPack, match=cause):
        pack.read(saved(BROKEN[cause]))


def test_a_bad_pack_stops_the_start(install):
    install("format = 2")
    with pytest.raises(ImproperlyConfigured, match="TRIONFI_CHALICE_PACK"):
        apps.get_app_config("journals").ready()


def test_an_operators_pack_gives_the_next_cards_and_rewrites_no_old_one(caller, install):
    diary = Diary(caller, "physical").with_knight().move("draw", card="fool").until("draw")
    install(TEXT.replace("The Stray", "Le Vagabond").replace("The Goose Girl", "La Gardeuse"))
    deeds = diary.move("draw", card="hermit").view["years"][0]["deeds"]
    assert [deed["title"] for deed in deeds] == ["The Stray", "La Gardeuse"]


def test_the_command_prints_our_pack_and_checks_a_copy(saved, capsys):
    call_command("check_pack")
    call_command("check_pack", saved(capsys.readouterr().out))
    assert "fool: The Stray. Create a Binding: your squire." in capsys.readouterr().out
