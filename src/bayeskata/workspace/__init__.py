"""A student's folder of katas, with its settings, its hidden copies and its progress."""

from bayeskata.workspace.folder import Workspace, find_workspace, workspace_language

__all__ = ["Workspace", "find_workspace", "workspace_language"]
