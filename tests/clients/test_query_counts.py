"""What a user's lists cost does not depend on how many campaigns they have."""

import copy

from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from doors.ids import new_id
from doors.operations import Call, Credential
from games.models import Campaign
from members.reminders import find_players_to_remind
from play.models import Log, Reader
from play.streams.everything import Everything
from tests.support.oauth import App, browser_of
from webhooks.tasks import look_for_deliveries

NESTED = """{
  campaigns(limit: 500) { results { name members { username seat } } }
  inbox(limit: 500) { results { title prompt } }
}"""


def multiply(campaign_id, times):
    ids = [new_id() for _ in range(times)]

    def copies(row, **keys):
        for log_id in ids:
            twin = copy.copy(row)
            vars(twin).update({name: key(log_id) for name, key in keys.items()})
            yield twin

    Log.objects.bulk_create(copies(Log.objects.get(pk=campaign_id), id=str))
    Campaign.objects.bulk_create(copies(Campaign.objects.get(pk=campaign_id), log_id=str))
    for reader in Reader.objects.filter(log=campaign_id):
        Reader.objects.bulk_create(copies(reader, id=lambda _: new_id(), log_id=str))


def test_from_1_to_500_campaigns(group, settings):
    settings.SENDS_MAIL = True
    host, browser = group.host, browser_of(group.host)
    call = Call(Credential(User.objects.get(pk=host.id), f"token:{host.token['id']}"), "")
    work = {
        "campaigns": lambda: len(host.ok("GET", "/campaigns?limit=500")["results"]),
        "inbox": lambda: len(host.ok("GET", "/inbox?limit=500")["results"]),
        "nested": lambda: len(host.graphql(NESTED)["data"]["inbox"]["results"]),
        "stream": lambda: len(Everything(call)._read()[1]),
        "quotas": lambda: host.ok("GET", "/me/quotas"),
        "home": lambda: browser.get("/console/"),
        "webhook form": lambda: browser.get("/console/account/webhooks/"),
        "webhooks": look_for_deliveries,
        "reminders": find_players_to_remind.run,
    }

    def counts(campaigns):
        hook = host.ok("POST", "/webhooks", {"url": "https://receiver.example/"})
        counted = {}
        for name, do in work.items():
            with CaptureQueriesContext(connection) as queries:
                found = do()
            assert not isinstance(found, int) or found == campaigns
            counted[name] = len(queries)
        host.ok("DELETE", f"/webhooks/{hook['id']}")
        return counted

    with_one = counts(1)
    multiply(group.id, 499)
    assert counts(500) == with_one
    assert (with_one["campaigns"], with_one["inbox"], with_one["webhooks"]) == (3, 3, 3)


def test_an_applications_token_costs_what_a_devices_does(caller, django_assert_num_queries):
    for bearer in (caller, App(caller).let_in_by(caller).api):
        with django_assert_num_queries(1):
            bearer.ok("GET", "/me")
