from members.api import account, applications

__all__ = ["account", "applications"]
