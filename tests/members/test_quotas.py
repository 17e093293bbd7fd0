import pytest

from accounts.models import QuotaSetting
from tests.support.clients import PASSWORD

HOOK = {"url": "https://receiver.example/"}


def test_the_operator_sets_a_quota_for_everyone_and_for_one_user(new_caller, admin_client):
    ada, bo = new_caller(), new_caller()
    for user, most in (("", 0), (ada.id, 1)):
        form = {"name": "webhooks", "user": user, "most": most}
        assert admin_client.post("/admin/accounts/quotasetting/add/", form).status_code == 302
        assert admin_client.post("/admin/accounts/quotasetting/add/", form).status_code == 200
    hook = ada.ok("POST", "/webhooks", HOOK)
    assert {"name": "webhooks", "used": 1, "limit": 1} in ada.ok("GET", "/me/quotas")
    assert (
        ada.refused("POST", "/webhooks", HOOK)
        == bo.refused("POST", "/webhooks", HOOK)
        == (409, "too_many_webhooks")
    )
    ada.ok("DELETE", f"/webhooks/{hook['id']}")
    ada.ok("POST", "/webhooks", HOOK)


@pytest.mark.parametrize(
    ("name", "path", "body"),
    [
        ("applications", "/applications", {"name": "x", "redirect_uris": ["https://a.example/"]}),
        ("devices", "/tokens", {"password": PASSWORD}),
        ("characters", "/sandbox", {}),
    ],
)
def test_a_refused_write_leaves_nothing_behind(caller, name, path, body):
    before = [quota["used"] for quota in caller.ok("GET", "/me/quotas")]
    QuotaSetting.objects.create(name=name, most=0)
    body = body | ({"username": caller.username} if name == "devices" else {})
    assert caller.refused("POST", path, body) == (409, f"too_many_{name}")
    assert [quota["used"] for quota in caller.ok("GET", "/me/quotas")] == before
    assert caller.ok("GET", "/campaigns")["results"] == []


def test_patterns_have_a_quota(caller):
    QuotaSetting.objects.create(name="patterns", most=1)
    lore = {"name": "A rumour", "kind": "descendant", "master_annex": {"name": "Gossip", "type": "skill"}}
    caller.ok("POST", "/t13/patterns", lore)
    assert caller.refused("POST", "/t13/patterns", lore) == (409, "too_many_patterns")
