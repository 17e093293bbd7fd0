from members.console import access, account, applications, recovery, webhooks

__all__ = ["access", "account", "applications", "recovery", "webhooks"]
