from types import SimpleNamespace

from avglens.ui.state.rooms import Rooms


def test_a_replica_that_kept_an_empty_room_takes_the_teachers_ballots():
    rooms, ballots = Rooms(), {"phone": SimpleNamespace(round=1, sent=2)}
    rooms.lead("key", SimpleNamespace(asked=1, revealed=0), {})
    assert rooms.lead("key", SimpleNamespace(asked=1, revealed=3), ballots).ballots == ballots
