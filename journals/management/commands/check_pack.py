from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from journals.rules import pack
from journals.rules.steps import instruction


class Command(BaseCommand):
    help = (
        "Checks a pack of Chalice Prompts, and lists what each card asks. With no file, prints our own pack."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, nargs="?")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if file is None:
            self.stdout.write(pack.OWN_PACK.read_text("utf-8"))
            return
        try:
            prompts = pack.read(file).prompts
        except pack.BadPack as cause:
            raise CommandError(cause) from None
        for card, prompt in prompts.items():
            self.stdout.write(" ".join((f"{card}: {prompt.title}.", *map(instruction, prompt.steps))))
