"""Programs, diagrams and drafts of a list."""

from pathlib import Path

import pytest

import caracole


def test_a_list_goes_through_to_a_draft(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> None:
    listing = caracole.listing("knight zebra", "army:2")
    exec(listing.program(50), {})
    assert listing.check(capsys.readouterr().out).terms == 50
    assert "1[2]" in listing.diagram(1)
    draft = listing.draft(200)
    assert (draft.count, draft.confirmed, draft.keywords) == (200, 200, ["nonn"])
    draft.save(tmp_path / "zebra")
    assert listing.check(tmp_path / "zebra" / "b000000.txt").terms == 200
    with pytest.raises(FileExistsError):
        draft.save(tmp_path / "zebra")
    with pytest.raises(ValueError, match="a rider"):
        caracole.listing("queen", "army:1").program(5, "gp")
