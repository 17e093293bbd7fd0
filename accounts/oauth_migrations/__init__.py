"""The OAuth toolkit's own migrations, and a squash of its first 22, which would take most of a first start."""

from oauth2_provider import migrations

__path__.extend(migrations.__path__)
