from typing import Any

from django.core.management import BaseCommand, CommandError

from config import checkup


class Command(BaseCommand):
    help = "Checks the database, broker, worker, mail, fonts and settings. Run it beside a running server."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        failures = 0
        for subject, finding in checkup.examine():
            self.stdout.write(f"{finding.verdict:5} {subject:9} {finding.detail}")
            failures += finding.verdict == "FAIL"
        if failures:
            raise CommandError(f"{failures} of the checks failed.")
