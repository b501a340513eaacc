from tests.web import conftest

room, empty_room = conftest.room, conftest.empty_room
