import pytest
from django.core.management import call_command

from accounts.models import Token, User
from tests.support.clients import PASSWORD, Caller


def test_a_token_is_stored_only_as_a_hash(caller):
    secret = caller.token["token"]
    assert secret.removeprefix("trionfi_") not in str(list(Token.objects.values()))
    assert caller.ok("GET", "/me")["username"] == caller.username


def test_a_revoked_token_fails_at_once_and_other_devices_stay(caller):
    phone = Caller().sign_in(caller.username)
    caller.ok("DELETE", f"/tokens/{phone.token['id']}")
    assert phone.refused("GET", "/me") == (401, "invalid_token")
    assert [device["id"] for device in caller.ok("GET", "/tokens")["results"]] == [caller.token["id"]]


def test_a_deactivated_users_token_fails(caller):
    User.objects.filter(pk=caller.id).update(is_active=False)
    assert caller.refused("GET", "/me") == (401, "invalid_token")


def test_a_name_is_the_same_in_any_letter_case(caller):
    shouted = {"username": caller.username.upper(), "password": PASSWORD}
    assert Caller().refused("POST", "/users", shouted) == (409, "username_taken")
    assert Caller().sign_in(shouted["username"]).ok("GET", "/me")["id"] == caller.id


@pytest.mark.parametrize(
    ("username", "password", "field"),
    [
        ("a b", PASSWORD, "username"),
        ("a\x00", PASSWORD, "username"),
        ("ab", "short", "password"),
        ("ab", "password1", "password"),
    ],
)
def test_a_bad_sign_up_names_its_field(db, username, password, field):
    response = Caller().post("/users", json={"username": username, "password": password})
    assert (response.status_code, response.json()["errors"][0]["field"]) == (400, field)
    assert not User.objects.exists()


def test_a_name_is_measured_as_it_is_stored(db):
    assert Caller().refused("POST", "/users", {"username": "㌖" * 40, "password": PASSWORD})[0] == 400
    assert (
        Caller().ok("POST", "/users", {"username": "㌖", "password": PASSWORD})["username"] == "キロメートル"
    )


def test_a_password_set_at_the_command_line_signs_every_device_out(caller, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: "a-new-long-password")
    call_command("changepassword", caller.ok("GET", "/me")["username"])
    assert caller.get("/me").status_code == 401
