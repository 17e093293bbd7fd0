"""Taking one's data away, and deleting the account."""

import io
import json
import zipfile

from django.apps import apps

from accounts.models import User
from doors.models import Receipt
from play.kinds import KINDS
from play.models import Log
from tests.support.clients import PASSWORD
from tests.support.jobs import run_jobs
from tests.support.oauth import App, browser_of


def use_everything(caller):
    App(caller).let_in_by(caller)
    caller.ok("POST", "/sandbox", {})
    caller.ok("POST", "/webhooks", {"url": "https://receiver.example/"})
    journal = caller.ok("POST", "/journals", {"title": "The Long Road", "deck": "digital"})["id"]
    caller.ok(
        "POST", f"/journals/{journal}/exports", {"format": "markdown"}, headers={"Idempotency-Key": "k"}
    )
    run_jobs()
    return journal


def whole_database():
    """But for receipts, which hold other people's replies for a week."""
    rows = [list(model._base_manager.values()) for model in apps.get_models() if model is not Receipt]
    return str([rows, [KINDS[log.kind].unpack(log.format, log.snapshot) for log in Log.objects.all()]])


def test_the_download_has_all_that_is_theirs_and_nothing_that_is_not(group):
    group.play_until("turn")
    me = group.players[1]
    journal = use_everything(me)
    archive = zipfile.ZipFile(io.BytesIO(me.get("/me/data").content))
    files = {name: json.loads(archive.read(name)) for name in archive.namelist()}
    for name in (
        "account",
        "devices",
        "applications",
        "authorizations",
        "webhooks",
        "characters",
        "campaigns",
    ):
        assert files[f"{name}.json"], name
    assert f"events/journal-{journal}.json" in files
    assert "The Long Road" in str(files)
    assert files[f"events/campaign-{group.id}.json"] == group.events(1) != group.events(0)
    assert files["campaigns.json"][0]["table"] == group.view(1)
    assert "whsec_" not in str(files)
    assert User.objects.get(pk=me.id).password not in str(files)


def test_when_the_host_deletes_their_account_the_others_play_on_and_the_name_is_gone(group, new_caller):
    group.players.append(group.admit(new_caller()))
    sheet = group.host.ok("GET", "/rulesets/star-moon-cross")["ready_made_characters"][3]
    group.players[3].ok(
        "PUT", f"{group.path}/seat", {"character": group.players[3].ok("POST", "/characters", sheet)["id"]}
    )
    group.play_until("turn")
    leaver, story = group.host, [(event["type"], event["words"]) for event in group.events(1)]
    group.move(0, "table_talk", text="Farewell.")
    use_everything(leaver)

    leaver.ok("POST", "/me/deletion", {"password": PASSWORD}, headers={"Idempotency-Key": "last"})
    assert leaver.refused("GET", "/me") == (401, "invalid_token")
    assert [(event["type"], event["words"]) for event in group.events(1)][: len(story)] == story
    left = whole_database()
    assert [
        trace for trace in (leaver.username, leaver.id, "The Long Road", "receiver.example") if trace in left
    ] == []
    assert [log.pk for log in Log.objects.all()] == [group.id]
    group.players[0] = group.players[1]
    for _ in range(10):
        run_jobs()
        group.step()


def test_deleting_in_the_console_takes_the_password(caller):
    browser = browser_of(caller)
    assert browser.post("/console/account/delete/", {"password": "a guess"}).status_code == 403
    assert (
        "Your account is deleted."
        in browser.post("/console/account/delete/", {"password": PASSWORD}, follow=True).text
    )
    assert not User.objects.exists()


def test_the_operator_deletes_only_an_inactive_account(caller, admin_client):
    def delete():
        admin_client.post(
            "/admin/accounts/user/", {"action": "delete_accounts", "_selected_action": caller.id}
        )
        return not User.objects.filter(pk=caller.id).exists()

    assert not delete()
    User.objects.filter(pk=caller.id).update(is_active=False)
    assert delete()
