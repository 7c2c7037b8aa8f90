"""Remarks on a submission."""

from collections.abc import Iterable

_EXAMPLES = 5


def note(remark: str, cases: Iterable[object]) -> list[str]:
    """One line that counts the cases and names the first few, or no line if there are none."""
    names = list(map(str, cases))
    more = ", …" if len(names) > _EXAMPLES else ""
    return [f"{remark} ({len(names):,}): {', '.join(names[:_EXAMPLES])}{more}"] if names else []
