import os

import pytest

from tests.net.raw import Venue, play


def stopped_game(venue, moves="a1 b1 a2"):
    stop = venue.serve()
    pair = venue.pair()
    play(pair, moves)
    stop()
    (path,) = venue.home.rglob("*.jsonl")
    return pair, path


def test_a_line_cut_short_is_dropped_and_harms_no_later_one(venue):
    pair, path = stopped_game(venue)
    assert pair[0].token not in path.read_text()
    path.write_bytes(path.read_bytes() + b'{"type":"step","tr')
    stop = venue.serve()
    play(list(map(venue.rejoin, pair)), "b2", 3)
    stop()
    venue.serve()
    assert venue.rejoin(pair[0]).room["moves"] == ["a1", "b1", "a2", "b2"]
    assert not venue.notices


def test_a_winning_move_ends_the_game_though_the_server_died_right_after_it(venue):
    pair, path = stopped_game(venue, "a1 b1 a2 b2 a3")
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:-1]))
    venue.serve()
    assert venue.rejoin(pair[1]).room["outcome"] == "1-0"


@pytest.mark.parametrize(
    ("old", "new", "notice"),
    [
        (b'"move":"b1"', b'"move":"a1"', "set aside"),
        (b'"step"', b'"\xff', "set aside"),
        (b"tictactoe", b"go", "set aside"),
        (b'"version":1', b'"version":99', "left alone"),
    ],
)
def test_a_file_that_cannot_be_resumed_is_kept_and_reported(venue, old, new, notice):
    _, path = stopped_game(venue)
    path.write_bytes(content := path.read_bytes().replace(old, new))
    venue.serve()
    assert not venue.lobby.rooms
    assert [notice in str(one) for one in venue.notices] == [True]
    assert [kept.read_bytes() for kept in path.parent.glob(f"{path.name}*")] == [content]


def test_old_rooms_are_deleted_whichever_port_they_had(venue):
    _, path = stopped_game(venue)
    os.utime(path, (0, 0))
    venue.port = 0
    venue.serve()
    assert not path.exists() and not venue.lobby.rooms


def test_two_servers_on_one_home_keep_their_own_rooms(venue, home):
    venue.serve()
    ann = venue.create()
    with Venue(home) as other:
        other.spawn()
        stranger = other.connect()
        stranger.send("join", code=ann.room["code"], token=ann.token)
        assert stranger.problem() == "no_room"
        other.create()
    assert len({path.parent for path in home.rglob("*.jsonl")}) == 2


def test_play_goes_on_where_nothing_can_be_saved(venue, home):
    home.write_text("a file in the folder's place")
    venue.serve()
    play(venue.pair(), "a1 b1 a2")
    assert sum("Cannot save" in str(notice) for notice in venue.notices) == 1
