def workspace_language() -> str | None:
    return None
