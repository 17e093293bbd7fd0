"""A user's own settings."""

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse

from accounts import services
from accounts.api import my_quotas
from accounts.models import User
from doors.rates import address_of
from members import download, emails, recovery
from members.api import account as api
from play.console.forms import ShapeForm
from play.console.site import Visit, console

REMINDERS = {
    "1": "After an hour",
    "6": "After 6 hours",
    "24": "After a day",
    "72": "After 3 days",
    "": "Never",
}
CURRENT = {"password": "current-password"}

console.link("My account", "account", order=10, account=True)


@console.panel(order=90)
def ask_for_an_address(request: Visit) -> str:
    if request.user.email or not settings.SENDS_MAIL:
        return ""
    return render_to_string("members/home_panel.html", request=request)


def confirmed(request: Visit, password: str) -> User:
    return services.confirm_password(request.user, password, address_of(request))


@console.page("account/", "account")
def account(request: Visit) -> HttpResponse:
    def change_email(given: api.EmailChange) -> None:
        emails.claim(confirmed(request, given.password), given.email)
        messages.success(
            request, "Look in your mail for a link." if given.email else "Your address is removed."
        )

    def change_password(given: api.PasswordChange) -> None:
        user = confirmed(request, given.password)
        recovery.change_password(user, given.new_password)
        auth.update_session_auth_hash(request, user)
        messages.success(request, "Your password is changed, and everything else is signed out.")

    def set_reminders(given: api.Reminders) -> None:
        api.set_reminders(request.user, given)
        messages.success(request, "Reminders are on." if given.after_hours else "Reminders are off.")

    details = api.account_details(request.user)
    email = ShapeForm(
        api.EmailChange,
        request,
        name="email",
        initial={"email": details.unconfirmed_email or details.email},
        labels={"email": "Email address", "password": "Your password"},
        autocomplete=CURRENT,
    )
    password = ShapeForm(
        api.PasswordChange,
        request,
        name="password",
        labels={"password": "Current password"},
        autocomplete=CURRENT,
    )
    reminders = ShapeForm(api.Reminders, request, name="reminders")
    hours = str(details.remind_after_hours or "")
    context = {
        "details": details,
        "email": email,
        "password": password,
        "reminders": reminders,
        "delays": {hours: f"After {hours} hours"} | REMINDERS if hours not in REMINDERS else REMINDERS,
        "hours": hours,
        "quotas": my_quotas(request.user),
    }
    return (
        email.submit(change_email, once=False)
        or password.submit(change_password, once=False)
        or reminders.submit(set_reminders)
        or render(
            request,
            "members/account.html",
            context,
            status=max(email.status, password.status, reminders.status),
        )
    )


@console.page("account/data/", "my_data")
def my_data(request: Visit) -> HttpResponseBase:
    return download.of(request.user)


@console.page("account/delete/", "delete_account")
def delete_account(request: Visit) -> HttpResponse:
    def delete(given: api.Confirmation) -> str:
        services.delete_account(confirmed(request, given.password))
        auth.logout(request)
        messages.success(request, "Your account is deleted.")
        return reverse("console:login")

    form = ShapeForm(api.Confirmation, request, labels={"password": "Your password"}, autocomplete=CURRENT)
    return form.submit(delete, once=False) or render(
        request, "members/delete.html", {"form": form}, status=form.status
    )
