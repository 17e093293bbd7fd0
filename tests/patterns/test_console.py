import json
import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import User
from patterns.rules.kinds import KINDS
from patterns.rules.pattern import Pattern
from patterns.samples import SAMPLES, SWORD
from patterns.services import keeping
from tests.characters.test_console import Filled
from tests.patterns.builds import MIXER, built

HOME = "/console/patterns/"


@pytest.fixture
def user(db, client):
    user = User.objects.create(username="ada")
    client.force_login(user)
    return user


def keep(user, pattern):
    return f"{HOME}{keeping.create(user, [pattern])[0].pk}/"


def untouched(client, address):
    """What a browser would post. It sends nothing from a disabled part."""
    page = client.get(address)
    enabled = page.text
    while (nested := re.sub(r"<template((?!<template).)*?</template>", "", enabled, flags=re.S)) != enabled:
        enabled = nested
    page.text = re.sub(r"<fieldset[^>]* disabled>.*?</fieldset>", "", enabled, flags=re.S).replace(
        "<input ", '<input type="text" '
    )
    return Filled(page).data


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda each: each.name)
def test_saving_an_untouched_form_changes_nothing(client, user, sample):
    page = keep(user, sample)
    saved = client.post(f"{page}edit/", untouched(client, f"{page}edit/"), follow=True)
    assert saved.redirect_chain == [(page, 302)]
    assert (user.patterns.get().parsed.model_dump(), user.patterns.get().version) == (sample.model_dump(), 2)


@pytest.mark.parametrize("kind", KINDS)
def test_a_blank_form_with_a_name_is_a_draft(client, user, kind):
    address = f"{HOME}new/{kind}/"
    saved = client.post(address, untouched(client, address) | {"name": "<b>New</b>"}, follow=True)
    assert "This is a draft" in saved.text
    assert "<b>New" not in saved.text + client.get(HOME).text + client.get("/console/").text


def test_what_cannot_be_saved_is_kept_and_explained(client, user):
    address = f"{keep(user, SAMPLES[-1])}edit/"
    typed = untouched(client, address) | {"description": "Long work"}
    refused = client.post(address, typed | {"annexes.0.proficiencies.0.boon": "5000"})
    assert refused.status_code == 400
    assert "Long work" in refused.text
    assert "Salute, Boon: Input should be less than or equal to 1000" in refused.text
    client.post(address, typed | {"description": "From elsewhere"})
    stale = client.post(address, typed)
    assert (stale.status_code, "Long work" in stale.text) == (412, True)
    assert user.patterns.get().parsed.description == "From elsewhere"


def test_a_form_sent_twice_spends_once(client, user):
    page = keep(user, built(*MIXER, stored_chi=20))
    spend = {"do": "spend", "amount": "5", "unit": "chi", "by": "grunt", ":version": "1"}
    assert [client.post(page, spend).status_code for _ in range(2)] == [302, 412]
    assert user.patterns.get().parsed.stored_chi == 15


def test_a_host_sets_house_rules_and_builds_for_the_campaign(client, group):
    host, player = (User.objects.get(pk=each.id) for each in group.players[:2])
    there = f"?campaign={group.id}"
    rules = {"skill_cap": "none", "nimbed_allowance": "two", "modifiers": ["state"], "cost.talent": "15"}
    client.force_login(host)
    assert client.post(f"{HOME}house-rules/{there}", rules).status_code == 302
    address = f"{keep(host, SAMPLES[-1])}copy/{there}"
    page = client.post(address, untouched(client, address)).url
    client.force_login(player)
    assert "44 Chi" in client.get(HOME + there).text
    assert "Delete this Pattern" not in client.get(page).text
    assert client.post(f"{HOME}house-rules/{there}", rules).status_code == 403
    assert client.post(page, {"do": "store", "amount": "1"}).status_code == 403
    client.force_login(host)
    client.post(page, {"do": "give", "character": player.characters.get().pk})
    client.force_login(player)
    assert "Given to your characters" in client.get(HOME).text


def test_files_go_out_and_come_back(client, user):
    def upload(content):
        return client.post(f"{HOME}import/", {"file": SimpleUploadedFile("patterns.json", content)})

    exported = client.get(f"{keep(user, SAMPLES[8])}export/").content
    assert upload(b"\xef\xbb\xbf" + exported.replace(b"\n", b"\r\n")).status_code == 302
    assert "patterns.0.kind" in upload(json.dumps(SWORD | {"kind": "sword"}).encode()).text
    assert [each.parsed.model_dump() for each in user.patterns.all()] == [SAMPLES[8].model_dump()] * 2


def test_a_large_library_is_exported_in_several_files(client, user, monkeypatch):
    monkeypatch.setattr("patterns.files.MOST_IN_A_FILE", 5)
    keeping.create(user, SAMPLES)
    links = re.findall(r'href="(/console/patterns/export/[^"]*)', client.get(f"{HOME}import/").text)
    files = [client.get(link).json()["patterns"] for link in reversed(links)]
    assert [each["name"] for file in files for each in file] == [each.name for each in SAMPLES]


def test_the_catalogue_is_open_to_all(client):
    assert "Numinous" in client.get(f"{HOME}catalogue/").text


def test_the_manuals_example_has_the_price_that_it_says(caller):
    manual = (Path(__file__).parents[2] / "docs/t13.md").read_text()
    sent, reply = map(json.loads, re.findall(r"```json\n(.*?)```", manual, re.DOTALL))
    quote = caller.ok("POST", "/t13/quote", sent)
    assert {field: quote[field] for field in reply} == reply
    assert all(f"`{field}`" in manual for field in Pattern.model_fields)
